//go:build !race

// The programs that these tests start are not instrumented, so the race detector would only make them play again.

package netplay_test

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/relay"
	"github.com/colonnade-engine/colonnade/engine/testdata/program"
)

var full = flag.Bool("full", false, "play whole matches, and measure the bandwidth of eight players too")

var foul = relay.Weather{RoundTrip: 150 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05, Straggle: 0.02}

type summary struct {
	Ticks   uint64
	Hash    string
	Result  struct{ Reason string }
	Network struct{ Seat, Rollbacks, Repeated, Stalls int }
}

// process is a headless BountyHunter.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	stdout strings.Builder
	ended  chan struct{}

	mu     sync.Mutex
	stderr string
}

func start(t *testing.T, binary string, args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	p := &process{t: t, cmd: exec.CommandContext(ctx, binary, append(args, "-headless", "-json", "-workers", "1")...), ended: make(chan struct{})}
	p.cmd.Stdout = &p.stdout
	stderr, err := p.cmd.StderrPipe()
	must(t, err)
	must(t, p.cmd.Start())
	go func() {
		defer close(p.ended)
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			p.mu.Lock()
			p.stderr += lines.Text() + "\n"
			p.mu.Unlock()
		}
		_ = p.cmd.Wait() // the status tells
	}()
	t.Cleanup(func() {
		cancel()
		<-p.ended
	})
	return p
}

func (p *process) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stderr
}

// await returns the rest of the line of standard error in which some text is.
func (p *process) await(text string) string {
	p.t.Helper()
	for ended := false; ; {
		if _, rest, found := strings.Cut(p.said(), text); found {
			line, _, _ := strings.Cut(rest, "\n")
			return line
		} else if ended {
			p.t.Fatalf("the program never said %q:\n%s", text, p.said())
		}
		select {
		case <-p.ended:
			ended = true
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (p *process) summary() (s summary) {
	p.t.Helper()
	<-p.ended
	if !p.cmd.ProcessState.Success() {
		p.t.Fatalf("%v:\n%s", p.cmd.ProcessState, p.said())
	}
	must(p.t, json.Unmarshal([]byte(p.stdout.String()), &s))
	return s
}

// match is a host, and guests that each reach it through a relay.
type match struct {
	t      *testing.T
	binary string
	code   string
	peers  []*process // the host first
	relays []*relay.Relay
}

// newMatch plays for so many seconds, unless matches are to be whole.
func newMatch(t *testing.T, binary string, players, seconds int, weather relay.Weather, args ...string) *match {
	args = append(args, "-host", "127.0.0.1:0", "-peers", fmt.Sprint(players-1), "-seed", "1")
	if !*full {
		settings := filepath.Join(t.TempDir(), "short.toml")
		must(t, os.WriteFile(settings, fmt.Appendf(nil, "[match]\ncountdown = 1\ntime = %d\nstash = 5000\n", seconds), 0o600))
		args = append(args, "-config", settings)
	}
	m := &match{t: t, binary: binary, peers: []*process{start(t, binary, args...)}}
	m.code = m.peers[0].await("join code: ")
	for range players - 1 {
		m.peers = append(m.peers, m.join(weather))
	}
	return m
}

func (m *match) join(weather relay.Weather, args ...string) *process {
	address, key, _ := strings.Cut(m.code, "/")
	r, err := relay.Start(address, weather, uint64(len(m.relays)))
	must(m.t, err)
	m.t.Cleanup(r.Close)
	m.relays = append(m.relays, r)
	return start(m.t, m.binary, append(args, "-join", r.Address()+"/"+key)...)
}

// awaitPlay waits until a guest has sent more packets than it could in any wait before the match.
func (m *match) awaitPlay(guest int) {
	m.t.Helper()
	for p := m.peers[guest]; !strings.Contains(p.said(), "bountyhunter: tick "); {
		if up, _ := m.relays[guest-1].Traffic(); up.Packets > 150 && strings.Count(m.peers[0].said(), "has joined") == len(m.relays) {
			return
		}
		select {
		case <-p.ended:
			m.t.Fatalf("the guest has ended:\n%s", p.said())
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// agree waits for the end of the match.
func (m *match) agree() summary {
	m.t.Helper()
	want := m.peers[0].summary()
	seats := map[int]bool{}
	for _, p := range m.peers {
		got := p.summary()
		m.t.Logf("%+v", got)
		if got.Hash != want.Hash || got.Ticks != want.Ticks || got.Result.Reason == "running" || got.Network.Rollbacks == 0 || seats[got.Network.Seat] {
			m.t.Errorf("got %+v, and the host %+v:\n%s", got, want, m.peers[0].said())
		}
		seats[got.Network.Seat] = true
	}
	return want
}

func (m *match) measure(ticks uint64) {
	for _, r := range m.relays {
		up, down := r.Traffic()
		const headers = 28 // of IPv4 and UDP
		rate := func(t relay.Traffic) string {
			seconds := float64(ticks) / 60
			return fmt.Sprintf("%.1f kB/s in %.0f packets/s", float64(t.Bytes+headers*t.Packets)/1000/seconds, float64(t.Packets)/seconds)
		}
		m.t.Logf("up %s, down %s; %d of %d lost, %d reordered", rate(up), rate(down), up.Lost+down.Lost, up.Packets+down.Packets, up.Reordered+down.Reordered)
		if up.Lost == 0 || down.Lost == 0 || up.Reordered == 0 || down.Reordered == 0 {
			m.t.Errorf("the relay was too kind: %+v and %+v", up, down)
		}
	}
}

func TestBountyHunter(t *testing.T) {
	binary := program.WithoutCgo(t, "bountyhunter")

	// The matches keep to real time and mostly wait, so they all run at once. t.Parallel would allow only one to a core.
	var matches sync.WaitGroup
	defer matches.Wait()
	play := func(name string, test func(*testing.T)) { matches.Go(func() { t.Run(name, test) }) }

	play("four players", func(t *testing.T) {
		recording := filepath.Join(t.TempDir(), "match.replay")
		m := newMatch(t, binary, 4, 8, foul, "-record", recording)
		end := m.agree()
		m.measure(end.Ticks)
		if again := start(t, binary, "-replay", recording).summary(); again.Hash != end.Hash {
			t.Errorf("the replay ends with %+v, and the match with %+v", again, end)
		}
	})

	play("one is killed and rejoins", func(t *testing.T) {
		m := newMatch(t, binary, 4, 15, foul)
		host := m.peers[0]
		victim := m.peers[2]
		m.awaitPlay(2)
		must(t, victim.cmd.Process.Kill())
		m.peers[2] = start(t, binary, victim.cmd.Args[1:]...)
		m.agree()
		seat := m.peers[2].summary().Network.Seat
		host.await(fmt.Sprintf("seat %d has no player from tick", seat))
		m.peers[2].await(fmt.Sprintf("seat %d has a player again from tick", seat))
		t.Log(host.said())
	})

	play("the host is killed", func(t *testing.T) {
		m := newMatch(t, binary, 2, 1000, relay.Weather{})
		guest := m.peers[1]
		m.awaitPlay(1)
		must(t, m.peers[0].cmd.Process.Kill())
		guest.await("the host is gone: nothing has been heard from it for 10s; the match ends at tick ")
		<-guest.ended
		if guest.cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("got %v", guest.cmd.ProcessState)
		}
	})

	if *full {
		matches.Wait()
		for _, players := range []int{2, 8} {
			t.Run(fmt.Sprint(players, " players"), func(t *testing.T) {
				t.Parallel()
				m := newMatch(t, binary, players, 0, foul)
				m.measure(m.agree().Ticks)
			})
		}
	}
}
