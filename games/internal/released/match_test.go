//go:build linux && dist

package released

import (
	"bufio"
	"encoding/json"
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/games/internal/wine"
)

// peer is a running program of a match.
type peer struct {
	name   string
	cmd    *exec.Cmd
	stdout strings.Builder
	stderr *bufio.Reader
}

func startPeer(t *testing.T, name string, cmd *exec.Cmd) *peer {
	t.Helper()
	stderr, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	p := &peer{name: name, cmd: cmd, stderr: bufio.NewReader(stderr)}
	cmd.Stdout = &p.stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *peer) joinCode(t *testing.T) string {
	t.Helper()
	for said := ""; ; {
		line, err := p.stderr.ReadString('\n')
		said += line
		if code, ok := strings.CutPrefix(line, "join code: "); ok {
			return strings.TrimSpace(code)
		}
		if err != nil {
			t.Fatalf("%s gave no join code:\n%s", p.name, said)
		}
	}
}

// ending is what a peer prints at the end of a match.
type ending struct {
	Ticks  int
	Hash   string
	Result struct{ Reason string }
}

func (p *peer) wait(t *testing.T) (end ending) {
	t.Helper()
	said, _ := io.ReadAll(p.stderr) // Wait reports a failure
	if err := p.cmd.Wait(); err != nil {
		t.Fatalf("%s: %v\n%s", p.name, err, said)
	}
	if err := json.Unmarshal([]byte(p.stdout.String()), &end); err != nil {
		t.Fatalf("%s printed %q: %v", p.name, &p.stdout, err)
	}
	t.Logf("%s: %+v\n%s", p.name, end, said)
	return end
}

func TestLinuxWindowsAndARM64FinishAMatchOnOneHash(t *testing.T) {
	const game = "bountyhunter"
	linux := program.WithoutCgo(t, game)
	windows := program.For(t, program.Windows, game)
	arm64 := program.For(t, program.ARM64, game)
	fusing := program.For(t, program.ARM64FusedInBox2D, game)
	prefix := wine.Start(t, "")

	host := startPeer(t, "Linux", exec.CommandContext(t.Context(), linux, "-headless", "-json", "-seed", "1", "-host", "127.0.0.1:0", "-peers", "2"))
	join := []string{"-headless", "-json", "-join", host.joinCode(t)}
	said, err := program.OnARM64(t, fusing, join...).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "build the guest with -gcflags=all=-d=fmahash=qn") {
		t.Fatalf("a guest that fuses was not refused with the cure: %v\n%s", err, said)
	}

	guests := []*peer{
		startPeer(t, "Windows", prefix.Command(t, windows, join...)),
		startPeer(t, "arm64", program.OnARM64(t, arm64, join...)),
	}
	var ends []ending
	for _, guest := range guests { // first, because a host would wait for ever for a guest that has failed to join
		ends = append(ends, guest.wait(t))
	}
	want := host.wait(t)
	if want.Result.Reason == "running" {
		t.Errorf("the match did not finish: %+v", want)
	}
	for i, got := range ends {
		if got.Hash != want.Hash || got.Ticks != want.Ticks {
			t.Errorf("%s ended with %+v, and the host with %+v", guests[i].name, got, want)
		}
	}
}
