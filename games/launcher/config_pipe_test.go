//go:build cgo && linux

package launcher

import (
	"fmt"
	"os"
	"testing"
)

// A shell passes <(command) as /dev/fd/N. The settings are applied twice: over the defaults, and over the kept file.
func TestAConfigFromAPipeCountsBesideKeptSettings(t *testing.T) {
	p := newPlayer(t)
	p.write("settings.toml", "keys.quit = ['x']")
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = reader.Close() })
	if _, err := writer.WriteString("players = 4"); err != nil {
		t.Fatal(err)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	p.play("visits 0, players 4, keys [X]", "-config", fmt.Sprint("/dev/fd/", reader.Fd())).succeeded()
}
