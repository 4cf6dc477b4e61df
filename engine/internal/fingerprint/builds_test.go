//go:build linux && !race

package fingerprint

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

// onARM64 returns the fingerprint of a real build with some flags.
func onARM64(t *testing.T, flags ...string) Fingerprint {
	t.Helper()
	path := filepath.Join(t.TempDir(), "print")
	build := exec.CommandContext(t.Context(), "go", slices.Concat([]string{"build", "-ldflags=-s -w", "-o", path}, flags, []string{"./testdata/print"})...)
	build.Env = append(build.Environ(), "CGO_ENABLED=0", "GOARCH=arm64", "GOFLAGS=-buildvcs=false")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	out, err := program.OnARM64(t, path).Output()
	if err != nil {
		t.Fatal(err)
	}
	return Fingerprint(out)
}

func TestRealBuildsForARM64(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	if got := onARM64(t, flag); got != Portable {
		t.Errorf("with fusing off, the fingerprint is %q", got)
	}
	if got := onARM64(t); !got.Fuses() || strings.HasPrefix(string(got), string(Portable)) {
		t.Errorf("a plain build has the fingerprint %q", got)
	}
	for fusing, flags := range map[string][]string{
		"the standard library": {"-gcflags=github.com/colonnade-engine/...=-d=fmahash=qn"},
		"the main package":     {flag, "-gcflags=-l"},
	} {
		if got := onARM64(t, flags...); !got.Fuses() {
			t.Errorf("when only %s fuses, the fingerprint is %q", fusing, got)
		}
	}
}
