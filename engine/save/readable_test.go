package save_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/codec/codectest"
	"github.com/colonnade-engine/colonnade/engine/save"
)

type (
	// Cargo has a field of each kind.
	Cargo struct {
		Flag   bool
		Count  uint64
		Weight float32
		Worth  float64
		Label  string
		Owner  archetype.Entity
		Crates [2]int16
		Stock  map[string][]float32
		Next   *complex64
		Any    any
	}
	nest     struct{ Inner any }
	Stowaway struct{}
	Hull     struct{ Leaks int }
)

func (h *Hull) Validate() error {
	if h.Leaks > 0 {
		return errors.New("the hull leaks")
	}
	return nil
}

// ship is a game that can be put in any state, including some that no file can hold.
type ship struct {
	*engine.App
	hull     Hull
	entities []archetype.Entity
	spoilt   bool // something has been done that saving may refuse
}

func newShip(options engine.Options) *ship {
	s := &ship{App: engine.New(options)}
	engine.Attach(s.App, "hull", func(h *Hull) { *h = s.hull }, func(h *Hull) { s.hull = *h })
	archetype.Of[nest](s.Sim())
	archetype.Of[engine.ChildOf](s.Sim())
	archetype.Of[time.Time](s.Sim())
	engine.Resource[Cargo](s.Sim())
	s.Add(engine.Update, func(system *engine.System) func() {
		changed := archetype.NewQuery1[Cargo](system, archetype.Changed[Cargo]())
		writer := engine.NewWriter[Cargo](system)
		reader := engine.NewReader[Cargo](system)
		return func() {
			for cargo := range changed.All() {
				writer.Send(*cargo)
			}
			for range reader.All() {
				break
			}
		}
	})
	return s
}

func (s *ship) change(t *rapid.T) {
	w := s.Sim()
	s.entities = append(s.entities, w.Spawn(codectest.Draw[Cargo](t)))
	e := rapid.SampledFrom(s.entities).Draw(t, "entity")
	switch rapid.IntRange(0, 9).Draw(t, "change") {
	case 0:
		w.Despawn(e)
	case 1:
		w.Disable(e)
	case 2:
		if w.Alive(e) {
			w.Spawn(engine.ChildOf{Parent: e})
		}
	case 3:
		*engine.Resource[Cargo](w) = codectest.Draw[Cargo](t)
	case 4:
		zone := time.FixedZone(codectest.Draw[string](t), rapid.Int().Draw(t, "offset"))
		w.Spawn(time.Unix(rapid.Int64().Draw(t, "seconds"), 0).In(zone))
	case 5:
		s.spoil(t)
	default:
		s.Feed(rapid.IntRange(0, engine.MaxSeats-1).Draw(t, "seat"), engine.Input{Held: codectest.Draw[engine.Actions](t)})
		must(t, s.Tick())
	}
}

func (s *ship) spoil(t *rapid.T) {
	s.spoilt = true
	switch rapid.IntRange(0, 3).Draw(t, "fault") {
	case 0:
		s.hull.Leaks++
	case 1:
		s.Sim().Spawn(Cargo{Any: Stowaway{}})
	case 2:
		s.Sim().Spawn(time.Time{}.In(time.FixedZone(strings.Repeat("z", rapid.IntRange(4095, 4098).Draw(t, "name")), 0)))
	default:
		var deep nest
		for range rapid.IntRange(164, 168).Draw(t, "depth") {
			deep = nest{deep}
		}
		s.Sim().Spawn(deep)
	}
}

func TestASaveLoadsOrLeavesTheSlotAsItWas(t *testing.T) {
	path := newPath(t)
	rapid.Check(t, func(t *rapid.T) {
		must(t, os.RemoveAll(path))
		options := engine.Options{Seed: rapid.Uint64().Draw(t, "seed"), TickRate: rapid.IntRange(1, 1000).Draw(t, "tick rate"), Workers: 1}
		slot := rapid.StringN(1, -1, 200).Filter(func(s string) bool { return save.CheckName(s) == nil }).Draw(t, "slot")
		file, err := save.Open(path, codectest.Draw[string](t))
		must(t, err)
		file.Settings = codectest.Draw[string](t)

		s := newShip(options)
		must(t, s.Start())
		var want engine.Hash
		for round := range 2 {
			for range rapid.IntRange(0, 8).Draw(t, "changes") {
				s.change(t)
			}
			pending, err := file.Save(s.App, slot)
			if err == nil {
				err = pending.Wait()
			}
			if err == nil {
				want = hashOf(t, s.App)
			} else if !s.spoilt {
				t.Fatalf("save %d: %v", round, err)
			}

			loaded := newShip(options)
			losses, err := file.Load(loaded.App, slot)
			if want == 0 {
				equal(t, "there is no save", errors.Is(err, save.ErrNoSlot), true)
				continue
			}
			must(t, err)
			equal(t, "the losses", losses, nil)
			equal(t, "the hash", hashOf(t, loaded.App), want)
		}
	})
}
