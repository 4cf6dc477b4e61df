package main

import (
	"fmt"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// Result is the launcher's summary of the latest match.
type Result struct {
	Outcome         // the Winner's seat, and the Reason why the match ended
	Players []Score `json:"players"` // by seat
}

// Score is how one seat has done.
type Score struct {
	Stash   float32 `json:"stash"`  // the value brought home, which decides the match
	Pocket  float32 `json:"pocket"` // the value still being carried
	Pickups int     `json:"pickups"`
	Deaths  int     `json:"deaths"`
}

func resultOf(app *engine.App) Result {
	sim := app.Sim()
	scores := make([]Score, engine.ReadResource[Rules](sim).Players)
	collectors := archetype.NewQuery2[Player, Pocket](sim, archetype.Read[Player](), archetype.Read[Pocket]())
	for player, pocket := range collectors.All() {
		scores[player.Seat] = Score{Pocket: pocket.Amount, Pickups: player.Pickups, Deaths: player.Deaths}
	}
	for stash := range newStashes(sim).All() {
		scores[stash.Owner].Stash = stash.Amount
	}
	return Result{engine.ReadResource[Match](sim).Outcome, scores}
}

// String is the result as a table, for a terminal.
func (r Result) String() string {
	var b strings.Builder
	switch {
	case r.Reason == Undecided:
		b.WriteString("the match is not over")
	case r.Winner == nobody:
		b.WriteString("a draw")
	case r.Reason == ByStash:
		fmt.Fprintf(&b, "seat %d wins with a full stash", r.Winner)
	default:
		fmt.Fprintf(&b, "seat %d wins on time", r.Winner)
	}
	b.WriteString("\nseat   stash  pocket  pickups  deaths\n")
	for seat, p := range r.Players {
		fmt.Fprintf(&b, "%4d %7.1f %7.1f %8d %7d\n", seat, p.Stash, p.Pocket, p.Pickups, p.Deaths)
	}
	return b.String()
}
