//go:build linux

package docs_test

import (
	"os/exec"
	"strings"
	"testing"
)

// runScript runs a script of .ci with cgo on or off, and returns all that it prints.
func runScript(t *testing.T, cgo, name string, args ...string) (string, error) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	cmd := exec.CommandContext(t.Context(), "../.ci/"+name, args...)
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED="+cgo)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestARunWithoutCgoSaysWhatItLeftOut(t *testing.T) {
	said, err := runScript(t, "0", "left-out")
	if err != nil || !strings.Contains(said, "\n  render/sdlaudio: card_test.go") || strings.Contains(said, "archetype") {
		t.Errorf("without cgo: %v: %s", err, said)
	}
	said, err = runScript(t, "1", "left-out")
	if err != nil || said != "" {
		t.Errorf("with cgo: %v: %s", err, said)
	}
}

func TestTheGuardFailsATestThatOversteps(t *testing.T) {
	for _, c := range []struct {
		args []string
		want string // empty for success
	}{
		{[]string{"/bin/sh", "-c", `[ "$GOPROXY" = off ] && ls`}, ""},
		{[]string{"/bin/sh", "-c", `echo broken; exit 1`}, "broken"},
		{[]string{"/bin/sh", "-c", `mkdir "$XDG_CONFIG_HOME/colonnade"`}, "wrote to the user's configuration folder"},
		{[]string{"--alone", "/bin/sh", "-c", "ls"}, "not found"},
	} {
		said, err := runScript(t, "1", "guard", c.args...)
		if (err == nil) != (c.want == "") || !strings.Contains(said, c.want) {
			t.Errorf("%q: %v: %s", c.args, err, said)
		}
	}
}
