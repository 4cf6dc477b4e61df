//go:build cgo && linux

package launcher

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
)

// withMenu adds a Draw system to a game.
func withMenu(game Game[tinySettings], menu func(*engine.System) func()) Game[tinySettings] {
	game.Present = func(app *engine.App) {
		presentTiny(app)
		app.Add(engine.Draw, menu)
	}
	return game
}

// sendingAt is a game whose menu sends one event, in the first frame after a tick.
func sendingAt[T any](game Game[tinySettings], tick uint64, event T) Game[tinySettings] {
	sent := false
	return withMenu(game, func(s *engine.System) func() {
		events := engine.NewWriter[T](s)
		return func() {
			if s.Ticks() >= tick && !sent {
				sent = true
				events.Send(event)
			}
		}
	})
}

func TestAMenusSaveAndLoadAreObeyedInAHeadlessRun(t *testing.T) {
	newPlayer(t)
	db := scratch(t, "db")
	const photographed = "-seed 1 -screenshot " + os.DevNull
	run := headless(t, sendingAt(tinyGame(), 4, Save{Slot: "menu"}), photographed+" -checked -ticks 9 -save %", db).succeeded()
	requireSlots(t, db, map[string]uint64{"menu": 4, "last": 9})
	if !strings.Contains(run.stderr, `saved tick 4 as "menu"`) {
		t.Errorf("it said %q", run.stderr)
	}
	run = headless(t, sendingAt(tinyGame(), 1, Load{Slot: "menu"}), photographed+" -ticks 9 -save %", db).succeeded()
	if got := run.summary().Result.Frames; got != 2+9-3 {
		t.Errorf("%d frames were drawn, though the load skips three ticks; it said %q", got, run.stderr)
	}
}

func TestWhatAHeadlessRunCannotObeyIsReported(t *testing.T) {
	p := newPlayer(t)
	const files, network = "only in the file of -save", "only by -host and -join"
	for _, c := range []struct {
		game Game[tinySettings]
		want string
	}{
		{sendingAt(tinyGame(), 2, Save{}), files},
		{sendingAt(tinyGame(), 2, Load{}), files},
		{sendingAt(tinyGame(), 2, Keep{}), "asked to keep"},
		{sendingAt(tinyGame(), 2, Host{Address: "127.0.0.1:0", Peers: 1}), network},
		{sendingAt(tinyGame(), 2, Join{}), network},
		{sendingAt(tinyGame(), 2, Leave{}), network},
	} {
		run := headless(t, c.game, "-seed 1 -ticks 5 -screenshot "+os.DevNull)
		if run.summary().Ticks != 5 || !strings.Contains(run.stderr, c.want) {
			t.Errorf("it said %q, want %q", run.stderr, c.want)
		}
	}
	if _, err := os.Stat(p.folder); err == nil {
		t.Error("the player's folder was made")
	}
}

func TestSaveAndQuitInOneFrameSaves(t *testing.T) {
	p := newPlayer(t)
	var quitAt uint64
	game := withMenu(tinyGame(), func(s *engine.System) func() {
		saves := engine.NewWriter[Save](s)
		exits := engine.NewReader[Exiting](s)
		return func() {
			if s.Ticks() >= 2 && quitAt == 0 {
				quitAt = s.Ticks()
				saves.Send(Save{Slot: "menu"})
				s.Quit()
			}
			for range exits.All() {
				saves.Send(Save{Slot: "auto"})
			}
		}
	})
	run := runGame(t, game, "-seed", "1", "-ticks", forEver, "-screenshot", os.DevNull).succeeded()
	requireSlots(t, p.folder+"/saves.db", map[string]uint64{"menu": quitAt, "auto": quitAt})
	if !strings.Contains(run.stderr, fmt.Sprintf(`saved tick %d as "auto"`, quitAt)) {
		t.Errorf("it said %q", run.stderr)
	}
}

func TestEachRunThatAMenuBeginsKeepsItsOwnSave(t *testing.T) {
	newPlayer(t)
	useDisplay(t)
	code, waitForHost := hosting(t, addingGame(), "-ticks", "20")
	runs := 0
	game := withMenu(addingGame(), func(s *engine.System) func() {
		runs++
		joins := engine.NewWriter[Join](s)
		leaves := engine.NewWriter[Leave](s)
		status := engine.ReadResource[netplay.Status](s)
		asked := false
		return func() {
			switch {
			case runs == 1 && s.Ticks() > 0 && !asked:
				asked = true
				joins.Send(Join{Code: code})
			case runs == 2 && status.Ended:
				leaves.Send(Leave{})
			case runs == 3:
				s.Quit()
			}
		}
	})
	db := scratch(t, "db")
	run := runGame(t, game, "-save", db).succeeded()
	waitForHost().succeeded()
	if slots := slotsOf(t, db); len(slots) != 3 || slots["last-local"] == 0 || slots["last-network"] != 20 {
		t.Errorf("the slots are %v, after %q", slots, run.stderr)
	}
}
