//go:build cgo && linux

package launcher

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// askingInTurn is a game whose menu sends each request once the one before has been answered, and
// then quits. It notes the answers.
func askingInTurn(answers *[]string, requests ...any) Game[tinySettings] {
	return withMenu(tinyGame(), func(s *engine.System) func() {
		saves, saved := engine.NewWriter[Save](s), engine.NewReader[Saved](s)
		loads, loaded := engine.NewWriter[Load](s), engine.NewReader[Loaded](s)
		deletes, deleted := engine.NewWriter[DeleteSlot](s), engine.NewReader[SlotDeleted](s)
		lists, listed := engine.NewWriter[ListSlots](s), engine.NewReader[SlotsListed](s)
		note := func(answer string, err error) {
			if errors.Is(err, save.ErrNoSlot) {
				answer += ": empty"
			} else if err != nil {
				answer += ": failed"
			}
			*answers = append(*answers, answer)
		}
		sent := 0
		return func() {
			for e := range saved.All() {
				note("save "+e.Slot, e.Err)
			}
			for e := range loaded.All() {
				note("load "+e.Slot, e.Err)
			}
			for e := range deleted.All() {
				note("delete "+e.Slot, e.Err)
			}
			for e := range listed.All() {
				var names []string
				for _, slot := range e.Slots {
					names = append(names, slot.Name)
				}
				note(fmt.Sprint("list ", names), e.Err)
			}

			if len(*answers) < sent {
				return
			}
			if sent == len(requests) {
				s.Quit()
				return
			}
			switch request := requests[sent].(type) {
			case Save:
				saves.Send(request)
			case Load:
				loads.Send(request)
			case DeleteSlot:
				deletes.Send(request)
			case ListSlots:
				lists.Send(request)
			}
			sent++
		}
	})
}

func TestAMenuHearsHowEachRequestEnded(t *testing.T) {
	newPlayer(t)
	db := scratch(t, "db")
	var answers []string
	game := askingInTurn(&answers, ListSlots{}, Load{Slot: "a"}, Save{Slot: "a"}, Save{}, Save{Slot: "\xff"}, ListSlots{},
		Load{Slot: "a"}, DeleteSlot{Slot: "a"}, DeleteSlot{Slot: "a"}, ListSlots{})
	run := headless(t, game, "-seed 1 -checked -ticks "+forEver+" -screenshot % -save %", os.DevNull, db).succeeded()
	want := []string{"list []", "load a: empty", "save a", "save quick", "save \xff: failed", "list [quick a]",
		"load a", "delete a", "delete a: empty", "list [quick]"}
	if !slices.Equal(answers, want) || !strings.Contains(run.stderr, `deleted "a" from `+db) {
		t.Errorf("got %q, want %q; it said\n%s", answers, want, run.stderr)
	}
	if _, there := slotsOf(t, db)["a"]; there {
		t.Error("the deleted slot is still in the file")
	}

	answers = nil
	game = askingInTurn(&answers, Save{}, Load{}, DeleteSlot{}, ListSlots{})
	headless(t, game, "-seed 1 -ticks 100 -screenshot %", os.DevNull).succeeded()
	if want := []string{"save quick: failed", "load quick: failed", "delete quick: failed", "list []"}; !slices.Equal(answers, want) {
		t.Errorf("without a file, got %q, want %q", answers, want)
	}
}

func TestAListedSlotSaysWhenItWasSavedAndHowLongWasPlayed(t *testing.T) {
	db := scratch(t, "db")
	before := time.Now().Add(-time.Second)
	tiny(t, "-ticks 90 -save % -slot old", db).succeeded()

	var slots []Slot
	game := withMenu(tinyGame(), func(s *engine.System) func() {
		lists, listed := engine.NewWriter[ListSlots](s), engine.NewReader[SlotsListed](s)
		return func() {
			lists.Send(ListSlots{})
			for e := range listed.All() {
				if slots == nil {
					slots = e.Slots
				}
			}
		}
	})
	headless(t, game, "-ticks 2 -screenshot % -save %", os.DevNull, db).succeeded()
	if len(slots) != 1 || slots[0].Name != "old" || slots[0].Played != 1500*time.Millisecond || slots[0].Saved.Before(before) {
		t.Errorf("got %+v", slots)
	}
}

func TestASlotThatIsDeletedAndSavedInOneFrameKeepsTheNewSave(t *testing.T) {
	db := scratch(t, "db")
	tiny(t, "-ticks 90 -save % -slot quick", db).succeeded()
	game := withMenu(tinyGame(), func(s *engine.System) func() {
		deletes := engine.NewWriter[DeleteSlot](s)
		saves := engine.NewWriter[Save](s)
		return func() {
			if s.Ticks() == 5 {
				deletes.Send(DeleteSlot{Slot: "quick"})
				saves.Send(Save{})
			}
		}
	})
	headless(t, game, "-seed 1 -ticks 10 -screenshot % -save %", os.DevNull, db).succeeded()
	requireSlots(t, db, map[string]uint64{"quick": 5, "last": 10})
}
