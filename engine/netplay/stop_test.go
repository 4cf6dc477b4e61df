package netplay_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// checkSave finds the peer at its confirmed tick, and takes its state through a file into another app.
func (p *peer) checkSave(t *testing.T) {
	t.Helper()
	if p.app.Ticks() != p.Status().Confirmed {
		t.Fatalf("the app is at tick %d, with %+v", p.app.Ticks(), p.Status())
	}
	want, err := p.app.Hash()
	must(t, err)
	file, err := save.Open(filepath.Join(t.TempDir(), "chat.db"), "chat")
	must(t, err)
	pending, err := file.Save(p.app, "last")
	must(t, err)
	must(t, pending.Wait())

	other := engine.New(engine.Options{})
	other.Add(engine.Update, chat)
	_, err = file.Load(other, "last")
	must(t, err)
	must(t, file.Close())
	got, err := other.Hash()
	must(t, err)
	if got != want {
		t.Errorf("the save has the hash %v, and the app %v", got, want)
	}
}

// guess runs a peer alone, until it is beyond the input that it has.
func (p *peer) guess(t *testing.T) {
	t.Helper()
	for range 100 {
		must(t, p.app.Tick())
	}
	if p.app.Ticks() == p.Status().Confirmed {
		t.Fatalf("the peer has not guessed: %+v", p.Status())
	}
}

func TestAStoppedSessionCanBeSavedBeforeItIsClosed(t *testing.T) {
	b := newTable(t, 1)
	host := b.peers[0]
	guest := b.join(false)
	b.until("play", func() bool { return guest.Status().Confirmed > 10 })
	host.guess(t)
	must(t, host.Stop())
	host.checkSave(t)

	b.until("the guest to hear", func() bool { return guest.err != nil })
	status := guest.Status()
	if !errors.Is(guest.err, netplay.ErrHostLost) || !status.Disconnected || !status.Playing {
		t.Errorf("got %v, with %+v", guest.err, status)
	}
	must(t, guest.Stop())
	guest.checkSave(t)

	last := host.Status().Confirmed
	for _, p := range b.peers {
		must(t, errors.Join(p.Stop(), p.Close(), p.Close(), p.Stop()))
		if p.app.Ticks() != last {
			t.Errorf("a peer is at tick %d, and the host stopped at %d", p.app.Ticks(), last)
		}
	}
}

func TestAGuestThatStopsTakesBackItsGuesses(t *testing.T) {
	b := newTable(t, 1)
	guest := b.join(false)
	b.until("play", func() bool { return guest.Status().Confirmed > 10 })
	guest.guess(t)
	must(t, guest.Stop())
	guest.checkSave(t)
	if status := guest.Status(); status.Disconnected || !status.Playing {
		t.Errorf("got %+v", status)
	}
}

func TestAMatchThatNeverBeganIsNotPlaying(t *testing.T) {
	b := newTable(t, 2)
	host := b.peers[0]
	guest := b.join(false)
	b.until("a seat", func() bool { return guest.Status().Seat == 1 })
	must(t, host.Stop())
	b.until("the guest to hear", func() bool { return guest.err != nil })
	must(t, guest.Stop())
	if host.Status().Playing || guest.Status().Playing || !guest.Status().Disconnected {
		t.Errorf("got %+v and %+v", host.Status(), guest.Status())
	}
}

// With a long delay, the host has written the empty seat's input well ahead, and Stop runs those ticks.
func TestStopLeavesItsLinesForClose(t *testing.T) {
	var lines []string
	b := newTable(t, 1, netplay.Options{Delay: netplay.MaxDelay, Log: func(text string) { lines = append(lines, text) }})
	host := b.peers[0]
	guest := b.join(false, netplay.Options{Delay: netplay.MaxDelay})
	b.until("play", func() bool { return host.Status().Confirmed > 0 })
	lines = nil
	must(t, guest.Close())
	b.until("the guest's goodbye", func() bool { return len(lines) > 0 })
	lines = nil
	must(t, host.Stop())
	if len(lines) > 0 {
		t.Errorf("Stop logged %q", lines)
	}
	must(t, host.Close())
	mentions(t, lines, "seat 1 has no player from tick")
}

func TestStopReportsATickThatFailsInIt(t *testing.T) {
	b := newTable(t, 1, netplay.Options{Delay: netplay.MaxDelay})
	host := b.peers[0]
	b.join(false, netplay.Options{Delay: netplay.MaxDelay})
	b.until("input beyond the host's tick", func() bool { return host.Status().Confirmed > 0 })
	broken := errors.New("it broke")
	host.app.Witness(func([]engine.Input, func([]engine.Input) error) error { return broken })
	if err := host.Stop(); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
