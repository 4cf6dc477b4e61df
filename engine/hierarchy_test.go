package engine_test

import (
	"math"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
)

func under(parent archetype.Entity) engine.ChildOf { return engine.ChildOf{Parent: parent} }

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

func nearVec(t *testing.T, what string, got, want engine.Vec2) {
	t.Helper()
	near(t, what+", x", got.X, want.X)
	near(t, what+", y", got.Y, want.Y)
}

// scene is a game under a sync test, with a system that looks at transforms.
type scene struct {
	*enginetest.Game
	t    *testing.T
	w    *engine.World
	look func(engine.Transforms)
}

func newScene(t *testing.T) *scene {
	app := engine.New(engine.Options{TickRate: 1, SyncTest: true})
	sc := &scene{t: t, w: app.Sim()}
	app.Add(engine.PreUpdate, func(s *engine.System) func() {
		transforms := engine.TransformsOf(s)
		return func() {
			if sc.look != nil {
				sc.look(transforms)
			}
		}
	})
	sc.Game = enginetest.New(t, app)
	return sc
}

// of runs a tick, and returns e's transform as the game's first system saw it.
func (sc *scene) of(e archetype.Entity) (at engine.Transform) {
	sc.t.Helper()
	sc.look = func(transforms engine.Transforms) { at, _ = transforms.Value(e) }
	sc.Step(1)
	outside, _ := engine.TransformsOf(sc.w).Value(e)
	equal(sc.t, "the transform from outside a system", outside, at)
	return at
}

func TestADetachedChildKeepsNoStaleTransform(t *testing.T) {
	sc := newScene(t)
	child := sc.w.Spawn(engine.Position{X: 2}, under(sc.w.Spawn(engine.Position{X: 50})))
	grandchild := sc.w.Spawn(engine.Position{X: 1}, under(child))
	equal(t, "attached", sc.of(child).Position, vec(52, 0))
	archetype.Of[engine.ChildOf](sc.w).Remove(child)
	equal(t, "its own child", sc.of(grandchild).Position, vec(3, 0))
	equal(t, "detached", sc.of(child).Position, vec(2, 0))
}

func TestOnlyAttachedChildrenDieWithTheirParent(t *testing.T) {
	sc := newScene(t)
	parent := sc.w.Spawn(engine.Position{X: 50})
	var children [3]archetype.Entity
	for i := range children {
		children[i] = sc.w.Spawn(engine.Position{X: float32(i)}, under(parent))
	}
	sc.Step(1)
	sc.w.Despawn(children[0])
	archetype.Of[engine.ChildOf](sc.w).Remove(children[1])
	sc.w.Despawn(parent)
	equal(t, "the survivor", sc.of(children[1]).Position, vec(1, 0))
	equal(t, "entities left", sc.w.Len(), 1)
	_, found := engine.TransformsOf(sc.w).Value(children[2])
	equal(t, "the third has a transform", found, false)
}

func TestReparentingAndCycles(t *testing.T) {
	sc := newScene(t)
	links := archetype.Of[engine.ChildOf](sc.w)
	a := sc.w.Spawn(engine.Position{X: 10})
	b := sc.w.Spawn(engine.Position{Y: 20})
	arm := sc.w.Spawn(engine.Position{X: 1}, under(a))
	hand := sc.w.Spawn(under(arm))
	equal(t, "under a", sc.of(hand).Position, vec(11, 0))
	links.Set(arm, under(b))
	equal(t, "under b", sc.of(hand).Position, vec(1, 20))
	mentions(t, panicOf(func() { links.Set(b, under(hand)) }), "cycle")
	equal(t, "after the refusal", sc.of(hand).Position, vec(1, 20))
	links.Set(arm, engine.ChildOf{})
	equal(t, "under nothing", sc.of(hand).Position, vec(1, 0))
}

func TestScaleUnderRotation(t *testing.T) {
	for name, c := range map[string]struct {
		scale engine.Scale
		want  engine.Transform
	}{
		"even":     {engine.Scale{X: 2, Y: 2}, engine.Transform{Position: vec(6, 2), Angle: math.Pi/2 + 1, Scale: vec(2, 10)}},
		"uneven":   {engine.Scale{X: 3, Y: 1}, engine.Transform{Position: vec(8, 3), Angle: math.Pi/2 + 1, Scale: vec(3, 5)}},
		"mirrored": {engine.Scale{X: -1, Y: 1}, engine.Transform{Position: vec(8, -1), Angle: math.Pi/2 - 1, Scale: vec(-1, 5)}},
	} {
		sc := newScene(t)
		parent := sc.w.Spawn(engine.Position{X: 10}, engine.Rotation{Angle: math.Pi / 2}, c.scale)
		got := sc.of(sc.w.Spawn(engine.Position{X: 1, Y: 2}, engine.Rotation{Angle: 1}, engine.Scale{X: 1, Y: 5}, under(parent)))
		nearVec(t, name+" position", got.Position, c.want.Position)
		near(t, name+" angle", got.Angle, c.want.Angle)
		nearVec(t, name+" scale", got.Scale, c.want.Scale)

		point := vec(3, -4)
		nearVec(t, name+" round trip", got.ToLocal(got.ToWorld(point)), point)
		if name != "uneven" { // no shear is lost
			own := engine.Transform{Position: vec(1, 2), Angle: 1, Scale: vec(1, 5)}
			nearVec(t, name+" point", got.ToWorld(point), sc.of(parent).ToWorld(own.ToWorld(point)))
		}
	}
	equal(t, "a flat transform, undone", engine.Transform{Scale: vec(0, 2)}.ToLocal(vec(3, 4)), vec(0, 2))
}

func TestSwitchesLeaveChildrenAlone(t *testing.T) {
	sc := newScene(t)
	parent := sc.w.Spawn(engine.Position{X: 10}, engine.Velocity{X: 1})
	child := sc.w.Spawn(engine.Position{}, engine.Velocity{Y: 1}, under(parent))
	sc.w.Disable(parent)
	equal(t, "under a disabled parent", sc.of(child).Position, vec(10, 1))
	archetype.Of[engine.Position](sc.w).Get(parent).X = 30
	archetype.Of[engine.ChildOf](sc.w).Disable(child)
	equal(t, "when that is moved, and the link disabled", sc.of(child).Position, vec(30, 2))
}

func TestClonesAndPrefabsBringTheirChildren(t *testing.T) {
	source := archetype.NewWorld()
	tank := source.Spawn(engine.Position{X: 1}, engine.Scale{X: 2, Y: 2})
	barrel := source.Spawn(engine.Position{X: 3}, under(source.Spawn(engine.Position{Y: 1}, under(tank))))
	inBareWorld, _ := engine.TransformsOf(source).Value(barrel)
	equal(t, "in a bare world", inBareWorld.Position, vec(7, 2))
	prefab, err := archetype.NewPrefab(source, tank)
	must(t, err)

	sc := newScene(t)
	first := sc.w.Instantiate(prefab, engine.Position{X: 100})
	tip := func(e archetype.Entity) archetype.Entity {
		for range 2 {
			for child := range archetype.RelationOf[engine.ChildOf](sc.w).Sources(e) {
				e = child
			}
		}
		return e
	}
	equal(t, "a prefab's grandchild", sc.of(tip(first)).Position, vec(106, 2))
	second := sc.w.Clone(first, engine.Position{Y: 100})
	equal(t, "a clone's", sc.of(tip(second)).Position, vec(6, 102))
	equal(t, "the original's", sc.of(tip(first)).Position, vec(106, 2))
}

func TestASystemSeesWhatEarlierOnesMoved(t *testing.T) {
	for _, phase := range []engine.Phase{engine.Startup, engine.Update, engine.Draw} {
		app := engine.New(engine.Options{})
		w := app.Sim()
		if phase == engine.Draw {
			w = app.View()
		}
		parent := w.Spawn(engine.Position{})
		child := w.Spawn(engine.Position{}, under(parent))
		var seen []engine.Vec2
		for range 2 {
			app.Add(phase, func(s *engine.System) func() {
				transforms := engine.TransformsOf(s)
				positions := archetype.Of[engine.Position](s)
				return func() {
					positions.Get(parent).X++
					positions.Get(child).Y++
					at, _ := transforms.Value(child)
					seen = append(seen, at.Position)
				}
			})
		}
		enginetest.New(t, app).Step(1)
		equal(t, "in "+phase.String(), seen, []engine.Vec2{{Y: 1}, {X: 1, Y: 2}})
	}
}

func TestAnObserverSeesTheFirstChildInPlace(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	parent := app.Sim().Spawn(engine.Position{X: 5})
	var seen []engine.Vec2
	app.Add(engine.Update, func(s *engine.System) func() {
		transforms := engine.TransformsOf(s)
		spawner := archetype.NewSpawner(s)
		archetype.OnAdd(s, func(e archetype.Entity, _ Coin) {
			at, _ := transforms.Value(e)
			seen = append(seen, at.Position)
		})
		return func() { spawner.Spawn(Coin{}, engine.Position{X: 1}, under(parent)) }
	})
	enginetest.New(t, app).Step(1)
	equal(t, "in the rehearsal and the tick", seen, []engine.Vec2{{X: 6}, {X: 6}})
}

// chain spawns n entities, each one unit beyond its parent.
func chain(w *engine.World, n int) []archetype.Entity {
	spawner := archetype.NewSpawner2[engine.Position, engine.ChildOf](w)
	all := []archetype.Entity{w.Spawn(engine.Position{X: 1})}
	for len(all) < n {
		all = append(all, spawner.Spawn(engine.Position{X: 1}, under(all[len(all)-1])))
	}
	return all
}

func TestAChain100000Deep(t *testing.T) {
	const depth = 100_000
	app := engine.New(engine.Options{})
	w := app.Sim()
	all := chain(w, depth)
	var simulated, drawn engine.Transform
	app.Add(engine.Update, func(s *engine.System) func() {
		transforms := engine.TransformsOf(s)
		return func() {
			for _, e := range all {
				simulated, _ = transforms.Value(e)
			}
		}
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		motion := engine.NewInterpolator(s)
		return func() {
			for _, e := range all {
				drawn, _ = motion.Value(e)
			}
		}
	})
	g := enginetest.New(t, app)
	g.Step(1)
	outside, _ := engine.TransformsOf(w).Value(all[depth-1])
	equal(t, "the tip", []float32{simulated.Position.X, drawn.Position.X, outside.Position.X}, []float32{depth, depth, depth})

	before := engine.Visits(w)
	for p := range archetype.NewQuery1[engine.Position](w).All() {
		p.X = 2
	}
	g.Step(1)
	equal(t, "the tip, when all have moved", simulated.Position.X, 2*depth)
	equal(t, "visits", engine.Visits(w)-before, depth)
	w.Despawn(all[0])
	g.Step(1)
	equal(t, "entities left", w.Len(), 0)
}
