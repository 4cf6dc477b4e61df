//go:build !js && !noinspector

package inspect_test

import (
	"reflect"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

type (
	// Aim is an entity under a name of the game's own, and Rival is defined from that in turn.
	Aim   archetype.Entity
	Rival Aim

	Leash struct {
		Owner archetype.Entity `colonnade:"link"`
		Prey  Aim
	}

	// Grudges holds a reference in each way that a value can.
	Grudges struct {
		Aim
		rival    Rival
		array    [2]Aim
		slice    []Rival
		pointer  *Aim
		byKey    map[Aim]int
		inKey    map[[1]Aim]int
		byValue  map[int]struct{ aim Aim }
		boxed    any
		inBox    any
		inline   archetype.Buffer[Aim]
		spilled  archetype.Buffer[Aim]
		recursed *Grudges
	}
)

func grudgesAgainst(e archetype.Entity) Grudges {
	aim := Aim(e)
	g := Grudges{
		Aim: aim, rival: Rival(e), array: [2]Aim{1: aim}, slice: []Rival{Rival(e)}, pointer: new(aim),
		byKey: map[Aim]int{aim: 1}, inKey: map[[1]Aim]int{{aim}: 1}, byValue: map[int]struct{ aim Aim }{1: {aim}},
		boxed: aim, inBox: &[]Aim{aim}, recursed: &Grudges{Aim: aim},
	}
	g.inline.Append(aim)
	g.spilled = archetype.NewBuffer(aim, aim, aim, aim, aim)
	return g
}

// feud is a game in which everything refers to one entity, the villain.
type feud struct {
	app                            *engine.App
	villain, hero, sleeper, minion archetype.Entity
	local                          *Grudges
}

func newFeud() *feud {
	f := &feud{app: engine.New(engine.Options{})}
	w := f.app.Sim()
	f.villain = w.Spawn(engine.Name("villain"))
	archetype.Of[Grudges](w).Set(f.villain, grudgesAgainst(f.villain))
	f.hero = w.Spawn(engine.Name("hero"), Aim(f.villain), grudgesAgainst(f.villain))
	f.minion = w.Spawn(Leash{f.villain, Aim(f.villain)})
	f.sleeper = w.Spawn(Rival(f.villain))
	_ = archetype.DynamicOf(w).SetEnabled(f.sleeper, archetype.DynamicOf(w).ComponentsOf(f.sleeper)[0].ID, false)
	w.Disable(f.sleeper)
	*engine.Resource[Grudges](w) = grudgesAgainst(f.villain)
	*engine.Resource[Aim](w) = Aim(f.villain)
	f.app.Add(engine.Update, func(s *engine.System) func() {
		f.local = engine.Local[Grudges](s)
		*f.local = grudgesAgainst(f.villain)
		return func() {}
	})
	return f
}

func TestUndoMendsReferencesOfAnyTypeInAnyPlace(t *testing.T) {
	f := newFeud()
	r := newRig(t, f.app, inspect.Options{})
	r.edit("despawn", f.villain, nil)
	r.undo()
	r.redo()
	back := r.undo()

	equal(t, "a component that is a reference", valueOf[Aim](r, f.hero), Aim(back))
	equal(t, "a disabled one", valueOf[Rival](r, f.sleeper), Rival(back))
	equal(t, "it is enabled", archetype.DynamicOf(r.world).Enabled(f.sleeper, r.id("Rival")), false)
	equal(t, "a link", valueOf[Leash](r, f.minion), Leash{back, Aim(back)})
	equal(t, "a resource that is a reference", *engine.Resource[Aim](r.world), Aim(back))
	for place, got := range map[string]Grudges{
		"a component": valueOf[Grudges](r, f.hero),
		"its own":     valueOf[Grudges](r, back),
		"a resource":  *engine.Resource[Grudges](r.world),
		"a local":     *f.local,
	} {
		if !reflect.DeepEqual(got, grudgesAgainst(back)) {
			t.Errorf("%s has %+v, and the villain is %v", place, got, back)
		}
	}
}
