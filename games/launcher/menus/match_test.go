//go:build cgo && linux && !nonetplay

package menus_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/network"
	"github.com/colonnade-engine/colonnade/input"
)

func (r *rig) match() *netplay.Status { return engine.ReadResource[netplay.Status](r.app.View()) }

// startPeer runs a headless peer until stop is called, or the test ends.
func startPeer(t *testing.T, stderr io.Writer, args ...string) (stop func()) {
	game := new(rig).game()
	game.Over = func(*engine.App) bool { return false }
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		launcher.Run(ctx, game, append(args, "-headless"), io.Discard, stderr)
	}()
	t.Cleanup(func() { <-done })
	return stop
}

// codeCatcher passes on the join code that a host prints.
type codeCatcher chan string

func (c codeCatcher) Write(line []byte) (int, error) {
	if code, ok := strings.CutPrefix(string(line), "join code: "); ok {
		c <- strings.TrimSpace(code)
	}
	return len(line), nil
}

// enterCode types a code into the open page, and presses Enter.
func (r *rig) enterCode(code string) step {
	return func() bool {
		if r.focus() != "Code" {
			return false
		}
		devices := input.DevicesOf(r.app)
		devices.Shortcut(input.SelectAll)
		devices.Type(code)
		devices.Tap(input.KeyEnter)
		return true
	}
}

func TestHostingAMatchAndLeavingIt(t *testing.T) {
	newPlayer(t)
	r := &rig{t: t, slot: "night"}
	r.play(nil,
		r.click("Save"), r.untilShown("Continue"),
		r.click("Play online"), r.click("Host a match"),
		r.click("Copy the code"), r.untilShown("Copied"),
		do(func() {
			expect(t, "the code is on show", r.shows(r.match().Code), true)
			startPeer(t, io.Discard, "-join", r.match().Code)
		}),
		r.untilGone("Leave the match"),
		do(func() {
			expect(t, "playing", r.match().Playing, true)
			for _, label := range []string{"Continue", "Save", "Play online"} {
				expect(t, label+" in a match", r.shows(label), false)
			}
		}),
		r.click("Add"), r.untilSum(1),
		r.click("Leave"), r.untilShown("Continue"),
	)
	expect(t, "Leave's reports", r.leaves, 0)
}

func TestJoiningAMatchThatItsHostThenEnds(t *testing.T) {
	newPlayer(t)
	codes := make(codeCatcher, 1)
	startPeer(t, codes, "-host", loopback, "-ticks", "10")
	code := <-codes

	r := &rig{t: t}
	r.play(nil,
		r.click("Play online"), r.click("Code"), r.enterCode(" "+code+" "),
		r.untilShown("The match has ended."),
		func() bool { // the player taps on, until the guard has passed
			input.DevicesOf(r.app).Tap(input.KeyEnter)
			return r.focus() != "Leave the match"
		},
		r.untilShown("Play online"),
	)
}

func TestAGuestWhoseHostIsGoneGetsALocalGame(t *testing.T) {
	newPlayer(t)
	codes := make(codeCatcher, 1)
	stopHost := startPeer(t, codes, "-host", loopback)

	r := &rig{t: t}
	r.play(nil,
		r.click("Play online"), r.click("Code"), r.enterCode(<-codes),
		func() bool { return r.match().Playing },
		r.click("Add"), r.untilSum(1),
		do(stopHost), r.untilShown("Play online"),
	)
}

func TestBackGivesUpJoining(t *testing.T) {
	newPlayer(t)
	listener, err := netplay.Listen(loopback) // it hosts no match, so it never invites the guest
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()

	r := &rig{t: t}
	r.play(nil,
		r.click("Play online"), r.click("Code"), r.enterCode(listener.Code()),
		r.untilShown("Joining…"), r.click("Back"), r.untilShown("Host a match"),
		do(func() { expect(t, "dialing", engine.ReadResource[network.Dialing](r.app.View()).Active, false) }),
	)
}
