//go:build !js && !nonetplay

package network

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// This file reports on a network match: as a line over the game, as progress on standard error, and in the summary of
// -json.

// noticeableStall is how long the match may wait for another player's input before that is shown.
const noticeableStall = time.Second / 2

// status returns the line to show over the game, or an empty message. f.dial is set while a menu is trying to join
// a host, and f.match is nil in a local game.
func (f *feature) status(*core.Run) core.Message {
	joining := core.Message{Kind: core.Joining, Text: "Joining…"}
	if f.dial != nil {
		return joining
	}
	if f.match == nil {
		return core.Message{}
	}

	status := f.match.Status()
	switch {
	case status.Ended:
		return core.Message{Kind: core.MatchEnded, Text: "The match has ended"}
	case !status.Playing && status.Waiting > 0: // the match has not begun, and some seats are empty
		return core.Message{Kind: core.Waiting, Waiting: status.Waiting, Text: fmt.Sprintf("Waiting for %d more", status.Waiting)}
	case !status.Playing:
		return joining
	case status.Stalled > noticeableStall:
		return core.Message{Kind: core.Stalled, Text: "Waiting for the others…"}
	case status.Seat == netplay.NoSeat:
		return core.Message{Kind: core.Spectating, Text: "Spectating"}
	}
	return core.Message{}
}

// sayProgress prints the progress of a match that has no window.
func (f *feature) sayProgress(r *core.Run) {
	status := f.match.Status()
	if status.Playing {
		r.Say("tick %d", r.App.Ticks())
	} else if status.Waiting > 0 {
		r.Say("waiting for %d more", status.Waiting)
	}
}

// Summary is the part of -json's object that differs between the peers, which are the programs in a match.
type Summary struct {
	Seat      int `json:"seat"`      // which player this peer was
	Rollbacks int `json:"rollbacks"` // wrong guesses at the others' input
	Repeated  int `json:"repeated"`  // ticks that were run again after those
	Stalls    int `json:"stalls"`    // ticks that had to wait for input
}

func (f *feature) summary(*core.Run) (key string, value any) {
	if f.match == nil {
		return "", nil
	}
	status := f.match.Status()
	return "network", Summary{Seat: status.Seat, Rollbacks: status.Rollbacks, Repeated: status.Repeated, Stalls: status.Stalls}
}
