package xvfb

import (
	"bufio"
	"os/exec"
	"testing"
)

// StartManaged is [Start] for a display with a window manager, which gives windows title bars and decides the focus.
func StartManaged(t testing.TB, width, height int) string {
	t.Helper()
	display := Start(t, width, height)
	manager := exec.Command("openbox", "--sm-disable", "--startup", "echo ready")
	home := t.TempDir() // it keeps a log, and must not read the user's settings
	manager.Env = append(manager.Environ(), "DISPLAY="+display, "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home)
	out, err := manager.StdoutPipe()
	if err == nil {
		err = manager.Start()
	}
	if err != nil {
		t.Fatalf("start openbox, which `make test` installs: %v", err)
	}
	t.Cleanup(func() {
		_ = manager.Process.Kill()
		_ = manager.Wait() // it reports being killed
	})

	for lines := bufio.NewScanner(out); lines.Scan(); {
		if lines.Text() == "ready" {
			return display
		}
	}
	t.Fatal("openbox did not start")
	return ""
}
