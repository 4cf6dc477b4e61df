// Package xvfb gives a test an X server of its own.
package xvfb

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Start runs Xvfb, with any further arguments, until the test ends. It returns the name of the display.
func Start(t testing.TB, width, height int, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a window")
	}
	usual := []string{"-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height), "-nolisten", "tcp", "-noreset"}
	server := exec.CommandContext(t.Context(), "Xvfb", append(usual, args...)...)
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) } // so that it removes its socket
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("start Xvfb, which `make test` installs: %v", err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it reports being stopped

	number, err := bufio.NewReader(out).ReadString('\n') // written once it is ready
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}
