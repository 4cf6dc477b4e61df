//go:build dist

package wine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/colonnade-engine/colonnade/games/internal/wine"
)

func TestAGoProgramListensAndWritesToDriveC(t *testing.T) {
	const source = `package main
import ("crypto/rand"; "net"; "os"; "runtime")
func main() {
	if _, err := net.ListenPacket("udp", "127.0.0.1:0"); err != nil {
		panic(err)
	}
	os.WriteFile("C:\\é.txt", []byte(rand.Text()), 0o666)
	os.Stdout.WriteString(runtime.GOOS)
}`
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "hello.go"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "hello.go")
	build.Dir = folder
	build.Env = append(build.Environ(), "CGO_ENABLED=0", "GOOS=windows", "GOARCH=amd64")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}

	prefix := wine.Start(t, "")
	if got := prefix.Run(t, filepath.Join(folder, "hello.exe")); got != "windows" {
		t.Errorf("it printed %q", got)
	}
	if text, err := os.ReadFile(filepath.Join(prefix.DriveC(), "é.txt")); len(text) != 26 {
		t.Errorf("it wrote %q: %v", text, err)
	}
}
