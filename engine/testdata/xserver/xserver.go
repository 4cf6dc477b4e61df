// Package xserver gives a test an X server of its own.
package xserver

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
	server := exec.Command("Xvfb", append(usual, args...)...)
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("start Xvfb, which `make test` installs: %v", err)
	}
	// The test's context would stop the server too early: before the clean-ups that close its windows.
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // so that it removes its socket
		_ = server.Wait()                       // it reports being stopped
	})

	number, err := bufio.NewReader(out).ReadString('\n') // written once it is ready
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}
