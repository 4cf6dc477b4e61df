package data_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/datafile"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

var quickTicks = engine.Options{TickRate: 40} // hashes are compared in every tenth tick

type peer struct {
	*game
	session *netplay.Session
	err     error
}

// match is some peers on loopback, which the test's goroutine ticks in turn.
type match struct {
	t     *testing.T
	code  string
	peers []*peer
	log   string // the host's
}

func host(t *testing.T, g *game, rules netplay.Match, fromSave bool) *match {
	t.Parallel()
	listener, err := netplay.Listen("127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	m := &match{t: t, code: listener.Code()}
	rules.Patience = time.Hour
	session, err := listener.Host(g.App, rules, netplay.Options{FromSave: fromSave, Log: func(line string) { m.log += line + "\n" }})
	must(t, err)
	m.add(g, session)
	return m
}

func (m *match) add(g *game, session *netplay.Session) *peer {
	p := &peer{game: g, session: session}
	m.t.Cleanup(func() { must(m.t, session.Close()) })
	m.peers = append(m.peers, p)
	return p
}

func (m *match) until(what string, holds func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(4 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.t.Fatalf("gave up waiting for %s; the host logged:\n%s", what, m.log)
		}
		for _, p := range m.peers {
			p.err = p.Tick()
		}
	}
}

func (m *match) join(g *game, spectate bool) *peer {
	var invitation *netplay.Invitation
	dialled := make(chan error, 1)
	go func() {
		var err error
		invitation, err = netplay.Dial(m.t.Context(), m.code, "", spectate)
		dialled <- err
	}()
	m.until("an answer", func() bool { return len(dialled) > 0 })
	must(m.t, <-dialled)
	defer invitation.Close()
	session, err := invitation.Join(g.App, netplay.Options{})
	must(m.t, err)
	return m.add(g, session)
}

// agreeOn plays until every peer has the number, and then on through several comparisons of hashes.
func (m *match) agreeOn(now int) {
	m.t.Helper()
	all := func(holds func(*peer) bool) func() bool {
		return func() bool {
			return !slices.ContainsFunc(m.peers, func(p *peer) bool {
				must(m.t, p.err)
				return !holds(p)
			})
		}
	}
	m.until(fmt.Sprint(now), all(func(p *peer) bool { return p.tally.Now == now && p.session.Status().Playing }))
	last := m.peers[0].Ticks() + 35
	m.until("more ticks", all(func(p *peer) bool { return p.session.Status().Confirmed > last }))

	// Peers that took the edit in different ticks would differ in this.
	lead := func(p *peer) int { return p.tally.Total - now*int(p.Ticks()) }
	for i, p := range m.peers {
		if lead(p) != lead(m.peers[0]) {
			m.t.Fatalf("peer %d has the tally %+v at tick %d", i, *p.tally, p.Ticks())
		}
	}
}

func (m *match) wantRefused(p *peer, text string) {
	m.t.Helper()
	m.until("an error", func() bool { return p.err != nil })
	if !strings.Contains(p.err.Error(), text) {
		m.t.Errorf("the error is %v, want %s", p.err, text)
	}
	m.peers = slices.DeleteFunc(m.peers, func(other *peer) bool { return other == p })
}

func peerWith(t *testing.T, text string, firstTick uint64) *game {
	return newGame(t, folderWith(t, "level.sum", text), firstTick, quickTicks)
}

func TestTheHostsEditReachesEveryPeerAndTheirReplays(t *testing.T) {
	m := host(t, peerWith(t, "1", 0), netplay.Match{Peers: 1}, false)
	guest := m.join(peerWith(t, "1", 0), false)
	var file bytes.Buffer
	recorder, err := replay.Record(guest.App, &file, replay.Header{}, replay.Options{})
	must(t, err)
	m.agreeOn(1)

	large := noise(2, 40_000) // 400 kB, where commands may take 16 kB a second
	guest.edit("level.sum", "99")
	m.peers[0].edit("level.sum", large)
	m.join(peerWith(t, "1", 0), true) // it arrives while the edit is under way
	m.agreeOn(2)
	m.join(peerWith(t, large, 0), true) // it has the new file
	m.agreeOn(2)
	m.peers[0].edit("level.sum", "1") // which it has never had
	m.agreeOn(1)

	must(t, guest.session.Stop())
	must(t, recorder.Close())
	recording, err := replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	must(t, err)
	later := peerWith(t, "5", 0)
	_, err = recording.Play(later.App)
	must(t, err)
	later.run(recording.Length)
	if later.hash() != guest.hash() {
		t.Error("the guest's replay ends differently")
	}
}

func TestAHostWithoutASeatEditsTuningAndAGuestsEditDoesNotCount(t *testing.T) {
	tuned := func() *game {
		g, _ := newTunedGame(t, folderWith(t, "t.toml", "speed = 2"), "t.toml", quickTicks)
		return g
	}
	m := host(t, tuned(), netplay.Match{Peers: 1, Spectate: true}, false)
	guest := m.join(tuned(), false)
	m.agreeOn(2)
	m.peers[0].edit("t.toml", "speed = 3")
	guest.edit("t.toml", "speed = 50")
	m.agreeOn(3)
	for range 3 { // the guest does this every two seconds
		datafile.Of(guest.Sim()).NoteIgnored()
	}
	m.agreeOn(3)
	guest.wantErrors("t.toml: the host has another version")
}

func TestAGuestWhoseFileDiffersIsToldWhich(t *testing.T) {
	m := host(t, peerWith(t, "1 2", 0), netplay.Match{Peers: 1}, false)
	m.wantRefused(m.join(peerWith(t, "1 3", 0), false), `first states differ in sum "level.sum"`)
}

func TestAFileThatIsOpenedDuringTheMatchIsNamedToo(t *testing.T) {
	m := host(t, peerWith(t, "1 2", 5), netplay.Match{Peers: 1}, false)
	m.wantRefused(m.join(peerWith(t, "1 3", 5), false), `in sum "level.sum"`)
	m.wantRefused(m.join(peerWith(t, "1 3", 5), true), `the file "level.sum" differs from the host's`)
}

func TestAMatchFromAnOldSaveHasTodaysFile(t *testing.T) {
	old := peerWith(t, "1", 1)
	old.run(3)
	g := peerWith(t, "2", 1)
	carryOver(t, old, g)
	m := host(t, g, netplay.Match{Peers: 1}, true)
	m.wantRefused(m.join(peerWith(t, "3", 1), false), `sum "level.sum"`)
	m.join(peerWith(t, "2", 1), false)
	m.agreeOn(2)
	g.wantTally(2, 2*int(g.Ticks())-3)
	g.wantErrors("level.sum has changed since this state was saved")
}

func TestAGuestCannotSendAnEdit(t *testing.T) {
	m := host(t, peerWith(t, "1", 0), netplay.Match{Peers: 1}, false)
	guest := m.join(peerWith(t, "1", 0), false)
	guest.Command(0, datafile.Edit{Format: "sum", Path: "level.sum", Version: 7})
	m.wantRefused(guest, "only the host may")
	m.agreeOn(1)
}

func TestGuestsJoinWithEitherVersionOfFilesThatAreEditedWhileTheHostWaits(t *testing.T) {
	withFiles := func(level, other string) *game {
		g := newGame(t, folderWith(t, "level.sum", level, "other.sum", other), 0, quickTicks)
		sums.FilesOf(g.Sim()).Open("other.sum")
		return g
	}
	m := host(t, withFiles("1", "1"), netplay.Match{Peers: 2}, false)
	m.join(withFiles("1", "1"), false)
	m.peers[0].edit("level.sum", "2")
	m.peers[0].edit("other.sum", "2")
	m.join(withFiles("1", "1"), true)
	m.join(withFiles("2", "2"), false)
	m.agreeOn(2)
}
