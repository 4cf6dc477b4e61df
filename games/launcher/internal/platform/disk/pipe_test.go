//go:build unix

package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func makeFIFO(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.toml")
	must(t, unix.Mkfifo(path, 0o600))
	return path
}

func TestAFIFOWithNoWriterIsReported(t *testing.T) {
	waitAtMost(t, 10*time.Millisecond)
	if _, err := load(makeFIFO(t), new(sample)); !strings.Contains(fmt.Sprint(err), "a named pipe that nothing writes to") {
		t.Errorf("got %v", err)
	}
}

func TestAFIFOIsReadFromAWriterThatComesLater(t *testing.T) {
	path := makeFIFO(t)
	written := make(chan error)
	go func() { written <- os.WriteFile(path, []byte("lives = 9"), 0o600) }() // waits for the reader
	var got sample
	_, err := load(path, &got)
	must(t, err)
	must(t, <-written)
	if got.Lives != 9 {
		t.Errorf("got %d lives", got.Lives)
	}
}

// A shell passes <(command) as /dev/fd/N, and /dev/stdin is the same for descriptor 0.
func TestAShellsPipeIsReadAfterItsCommandHasEnded(t *testing.T) {
	for text, want := range map[string]uint8{"lives = 9": 9, "": 3} {
		reader, writer, err := os.Pipe()
		must(t, err)
		_, err = writer.WriteString(text)
		must(t, err)
		must(t, writer.Close())
		got := sample{Lives: 3}
		_, err = load(fmt.Sprint("/dev/fd/", reader.Fd()), &got)
		if err != nil || got.Lives != want {
			t.Errorf("%q: got %d lives, %v", text, got.Lives, err)
		}
		must(t, reader.Close())
	}
}

func TestAKeptFileThatIsAFIFOIsReportedAndLeftAlone(t *testing.T) {
	path := makeFIFO(t)
	k, value, err := openKept(t, path)
	value.Lives = 1
	for _, err := range []error{err, k.Write(value)} {
		if fmt.Sprint(err) != path+" is not a regular file" {
			t.Errorf("got %v", err)
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Type() != os.ModeNamedPipe {
		t.Errorf("the FIFO was replaced: %v", err)
	}
}
