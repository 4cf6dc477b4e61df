package webpage_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/games/internal/webpage/internal/lz"
	"github.com/colonnade-engine/colonnade/games/internal/webpage/internal/streams"
)

// underNode runs BountyHunter's build for the browser, and fails unless it exits with a status. It returns the standard
// output after a success, and the standard error otherwise.
func underNode(t *testing.T, status int, args ...string) string {
	t.Helper()
	cmd := program.UnderNode(t, program.ForBrowser(t, "bountyhunter"), args...)
	var stdout, stderr strings.Builder
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	err := cmd.Run()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%q: %v, want status %d\n%s", args, err, status, &stderr)
	}
	if status != 0 {
		return stderr.String()
	}
	return stdout.String()
}

func TestNodeAndADesktopExchangeSavesAndReplays(t *testing.T) {
	folder := t.TempDir()
	database := filepath.Join(folder, "desktop.db")
	plain := filepath.Join(folder, "node.db")
	recording := filepath.Join(folder, "node.replay")
	config := filepath.Join(folder, "settings.toml")
	must(t, os.WriteFile(config, []byte("players = 3\nmatch.countdown = 0.1"), 0o666))
	same := func(what string, got, want summary) {
		t.Helper()
		if got.Hash != want.Hash || got.Ticks != want.Ticks {
			t.Errorf("%s gives %+v, want %+v", what, got, want)
		}
	}

	natively(t, "-seed", "2", "-config", config, "-ticks", "50", "-save", database)
	want := natively(t, "-seed", "2", "-config", config, "-ticks", "100")
	same("-config", parseSummary(t, underNode(t, 0, "-headless", "-json", "-seed", "2", "-config", config, "-ticks", "100")), want)
	out := underNode(t, 0, "-headless", "-json", "-load", database, "-ticks", "100", "-save", plain, "-record", recording)
	same("a desktop's save", parseSummary(t, out), want)
	same("Node's save", natively(t, "-load", plain, "-ticks", "100"), want)
	same("Node's replay", natively(t, "-replay", recording), want)

	for _, c := range []struct {
		status int
		args   []string
		want   string
	}{
		{2, []string{"-headless", "-save", database}, "this build can only read"},
		{2, []string{"-host", "127.0.0.1:0"}, "network play is left out"},
		{1, nil, "-headless runs without one"},
	} {
		if got := underNode(t, c.status, c.args...); !strings.Contains(got, c.want) {
			t.Errorf("%q printed %q, want %q", c.args, got, c.want)
		}
	}
}

func TestABuildForTheBrowserLeavesOutWhatItCannotUse(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "../../bountyhunter")
	list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	must(t, err)
	for _, path := range []string{"net/http", "crypto/tls", "modernc.org/sqlite", "github.com/quic-go/quic-go", "github.com/google/pprof/profile"} {
		if slices.Contains(strings.Fields(string(out)), path) {
			t.Errorf("%s is imported", path)
		}
	}
}

func TestThePagesScriptUnpacksEveryByte(t *testing.T) {
	wasm, err := os.ReadFile(program.ForBrowser(t, "bountyhunter"))
	must(t, err)
	split, err := streams.Split(wasm)
	must(t, err)
	noise := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	runs := slices.Concat(noise[:999], make([]byte, 70_000), noise[:999], bytes.Repeat([]byte{255}, 70_000))

	script, err := os.ReadFile("page/unpack.js")
	must(t, err)
	const filter = `const fs = require("fs"); process.stdout.write(unpack(new Uint8Array(fs.readFileSync(0))))`
	for name, c := range map[string]struct{ packed, want []byte }{
		"streams": {split, wasm},
		"code":    {lz.Compress(wasm[:1<<20]), wasm[:1<<20]},
		"nothing": {lz.Compress(nil), nil},
		"noise":   {lz.Compress(noise), noise},
		"runs":    {lz.Compress(runs), runs},
	} {
		cmd := exec.CommandContext(t.Context(), "node", "-e", string(script)+filter)
		cmd.Stdin = bytes.NewReader(c.packed)
		got, err := cmd.Output()
		if err != nil || !bytes.Equal(got, c.want) {
			t.Errorf("%s: got %d bytes that differ from the %d wanted (%v)", name, len(got), len(c.want), err)
		}
	}

	for _, length := range []int{0, 9, 100, len(wasm) / 4, len(wasm) - 1} {
		if _, err := streams.Split(wasm[:length]); err == nil {
			t.Errorf("the first %d bytes were taken for a program", length)
		}
	}
}
