//go:build cgo

package sdlaudio_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// C writes to the process's own standard error, so the test runs itself.
func TestALSAFailsWithoutPrinting(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	const child = "COLONNADE_TEST_ALSA"
	if os.Getenv(child) != "" {
		g := newGame(t)
		t.Setenv("SDL_AUDIODRIVER", "alsa")
		g.must(g.Frame(0))
		if g.device.Err() == nil {
			t.Error("a device opened")
		}
		return
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), child+"=1", "ALSA_CONFIG_PATH="+t.TempDir()+"/none.conf")
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "ALSA lib") {
		t.Errorf("%v:\n%s", err, out)
	}
}
