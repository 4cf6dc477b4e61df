package engine_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// forest makes random changes to a hierarchy, and checks it against a recursion.
type forest struct {
	scope interface {
		Despawn(archetype.Entity) bool
		Disable(archetype.Entity) bool
		Enable(archetype.Entity) bool
	}
	all        *archetype.Query1[Coin]
	spawner    archetype.Spawner
	cloner     archetype.Cloner
	positions  archetype.Handle[engine.Position]
	rotations  archetype.Handle[engine.Rotation]
	scales     archetype.Handle[engine.Scale]
	links      archetype.Handle[engine.ChildOf]
	transforms engine.Transforms
}

func newForest(in engine.Scope) *forest {
	f := &forest{
		all: archetype.NewQuery1[Coin](in, archetype.IncludeDisabled()), spawner: archetype.NewSpawner(in), cloner: archetype.NewCloner(in),
		positions: archetype.Of[engine.Position](in), rotations: archetype.Of[engine.Rotation](in), scales: archetype.Of[engine.Scale](in),
		links: archetype.Of[engine.ChildOf](in), transforms: engine.TransformsOf(in),
	}
	switch in := in.(type) {
	case *engine.System:
		f.scope = in
	case *engine.World:
		f.scope = in
	}
	return f
}

func (f *forest) entities() (all []archetype.Entity) {
	for row := range f.all.Rows() {
		all = append(all, row.Entity())
	}
	return all
}

// change links at most once, since it cannot see the queue to avoid a cycle.
func (f *forest) change(random *rand.Rand) {
	all := f.entities()
	linked := false
	if len(all) == 0 {
		f.spawner.Spawn(Coin{})
		return
	}
	number := func() float32 { return 4*random.Float32() - 2 }
	for range random.IntN(6) {
		e := all[random.IntN(len(all))]
		other := all[random.IntN(len(all))]
		switch random.IntN(18) {
		case 0:
			f.spawner.Spawn(Coin{}, engine.Position{X: number()}, engine.Velocity{Y: number()})
		case 1, 2, 3:
			f.links.Set(f.spawner.Spawn(Coin{}, engine.Position{Y: number()}), under(e))
		case 4, 5:
			if !linked && !f.within(other, e) {
				linked = f.links.Set(e, under(other))
			}
		case 6:
			f.links.Remove(e)
		case 7:
			f.positions.Set(e, engine.Position{X: number(), Y: number()})
		case 8, 9:
			f.rotations.Set(e, engine.Rotation{Angle: 3 * number()})
		case 10:
			f.scales.Set(e, engine.Scale{X: number(), Y: number()})
		case 11:
			f.positions.Remove(e)
		case 12:
			f.rotations.Remove(e)
		case 13:
			f.scales.Remove(e)
		case 14:
			f.scope.Despawn(e)
		case 15:
			f.scope.Disable(e)
		case 16:
			f.scope.Enable(e)
		case 17:
			if len(all) < 40 {
				f.cloner.Clone(e)
			}
		}
	}
}

func (f *forest) within(e, top archetype.Entity) bool {
	link, ok := f.links.Value(e)
	return e == top || ok && f.within(link.Parent, top)
}

func (f *forest) naive(e archetype.Entity) (at complex128, angle, width, height float64) {
	width, height = 1, 1
	if link, ok := f.links.Value(e); ok {
		at, angle, width, height = f.naive(link.Parent)
	}
	p, _ := f.positions.Value(e)
	r, _ := f.rotations.Value(e)
	at += complex(float64(p.X)*width, float64(p.Y)*height) * cmplx.Rect(1, angle)
	angle += float64(r.Angle) * math.Copysign(1, width*height)
	if s, ok := f.scales.Value(e); ok {
		width, height = width*float64(s.X), height*float64(s.Y)
	}
	return at, angle, width, height
}

// check returns a sum of the transforms, for a hash to cover.
func (f *forest) check(transforms engine.Transforms) (sum uint32) {
	for _, e := range f.entities() {
		got, _ := transforms.Value(e)
		at, angle, width, height := f.naive(e)
		miss := cmplx.Abs(complex(float64(got.Position.X), float64(got.Position.Y))-at) +
			math.Abs(math.Remainder(float64(got.Angle)-angle, 2*math.Pi)) +
			math.Hypot(float64(got.Scale.X)-width, float64(got.Scale.Y)-height)
		if !(miss < 1e-3) {
			panic(fmt.Sprintf("%v is at %v, want %v %v %v %v", e, got, at, angle, width, height))
		}
		sum += math.Float32bits(got.Position.X) + math.Float32bits(got.Position.Y)
	}
	return sum
}

func tend(s *engine.System) func() {
	f := newForest(s)
	random := s.Rand()
	sum := engine.Local[uint32](s)
	return func() {
		*sum += f.check(f.transforms)
		f.change(random)
	}
}

func newForestApp(o engine.Options, watched bool) *engine.App {
	app := engine.New(o)
	app.Add(engine.PreUpdate, tend)
	app.Add(engine.PostUpdate, tend)
	if watched {
		simulated := newForest(app.Sim())
		app.Add(engine.Draw, tend)
		app.Add(engine.Draw, func(s *engine.System) func() {
			transforms := engine.TransformsOf(s.Sim())
			engine.NewInterpolator(s)
			return func() { simulated.check(transforms) }
		})
	}
	return app
}

func TestRandomHierarchiesMatchARecursionAndRewind(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		at := rapid.IntRange(0, 20).Draw(t, "snapshot")
		const end = 30
		check := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		// Changes between ticks are part of the script, so a snapshot can hold unpropagated ones.
		run := func(app *engine.App, until int) (all []engine.Hash) {
			outside := newForest(app.Sim())
			for int(app.Ticks()) < until {
				check(app.Tick())
				outside.change(rand.New(rand.NewPCG(seed, app.Ticks())))
				outside.check(outside.transforms)
				check(app.Frame(0))
				hash, err := app.Hash()
				check(err)
				all = append(all, hash)
			}
			return all
		}
		same := func(what string, got, want []engine.Hash) {
			if !slices.Equal(got, want) {
				t.Fatalf("%s, the hashes are %v, want %v", what, got, want)
			}
		}
		app := newForestApp(engine.Options{Seed: seed}, false)
		want := run(app, at)
		var snapshot engine.Snapshot
		check(snapshot.Take(app))
		want = append(want, run(app, end)...)

		same("with a presentation", run(newForestApp(engine.Options{Seed: seed}, true), end), want)
		same("in a sync test", run(newForestApp(engine.Options{Seed: seed, SyncTest: true}, false), end), want)
		for _, target := range []*engine.App{app, newForestApp(engine.Options{}, true)} {
			check(snapshot.Restore(target))
			same("after a restore", run(target, end), want[at:])
		}
	})
}
