package program

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// OnARM64 prepares a program for linux/arm64, under qemu unless this machine can run it. It is killed when the test ends.
func OnARM64(t testing.TB, path string, args ...string) *exec.Cmd {
	if runtime.GOARCH == "arm64" {
		return exec.CommandContext(t.Context(), path, args...)
	}
	return exec.CommandContext(t.Context(), "qemu-aarch64", append([]string{path}, args...)...)
}

var goRoot = sync.OnceValues(exec.Command("go", "env", "GOROOT").Output)

// UnderNode is [OnARM64] for a program from [ForBrowser].
func UnderNode(t testing.TB, path string, args ...string) *exec.Cmd {
	t.Helper()
	root, err := goRoot()
	if err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")
	cmd := exec.CommandContext(t.Context(), "node", append([]string{runner, path}, args...)...)
	cmd.Env = []string{} // wasm has little room for it
	return cmd
}
