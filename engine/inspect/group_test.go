//go:build !js && !noinspector

package inspect_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
)

const selectionLimit = 10_000

func idList(entities ...archetype.Entity) []string {
	list := []string{}
	for _, e := range entities {
		list = append(list, e.String())
	}
	return list
}

// onAll is the request for an edit of a selection.
func onAll(op string, request args, entities ...archetype.Entity) args {
	request["op"] = op
	request["entities"] = idList(entities...)
	return request
}

type groupReply struct{ Spawned, Notes []string }

func (r *rig) editAll(op string, request args, entities ...archetype.Entity) groupReply {
	r.t.Helper()
	return ask[groupReply](r, "edit", onAll(op, request, entities...))
}

func (r *rig) standsAt(e archetype.Entity, x, y, angle float32) {
	r.t.Helper()
	got, _ := engine.TransformsOf(r.world).Value(e)
	if got.Position.Sub(engine.Vec2{X: x, Y: y}).Len() > 1e-4 || math.Abs(float64(got.Angle-angle)) > 1e-4 {
		r.t.Errorf("%v stands at %v, want (%v, %v) at the angle %v", e, got, x, y, angle)
	}
}

func TestAGroupMovesTurnsAndScalesInTheWorld(t *testing.T) {
	r, _ := newOrchard(t)
	mirror := r.world.Spawn(engine.Position{X: 10}, engine.Rotation{Angle: math.Pi / 2}, engine.Scale{X: 2, Y: -4})
	child := r.world.Spawn(engine.ChildOf{Parent: mirror}, engine.Position{X: 1})
	tank := r.world.Spawn(engine.Position{X: 14, Y: 2})
	hull := r.world.Spawn(engine.ChildOf{Parent: tank})
	turret := r.world.Spawn(engine.ChildOf{Parent: hull}, engine.Position{X: 1})
	all := []archetype.Entity{turret, child, tank, tank}

	r.editAll("shift", args{"offset": args{"x": 1, "y": 3}}, all...)
	r.standsAt(child, 11, 5, math.Pi/2)
	r.standsAt(turret, 16, 5, 0)
	equal(t, "the label", r.status().Undo, "move 3 entities")
	r.undo()

	r.editAll("turn", args{"angle": math.Pi / 2}, all...)
	r.standsAt(child, 12, 0, math.Pi)
	r.standsAt(turret, 12, 5, math.Pi/2)
	r.undo()

	r.editAll("scale", args{"factor": args{"x": 3, "y": 1}}, all...)
	r.standsAt(child, 6, 2, math.Pi/2)
	r.standsAt(turret, 21, 2, 0)
	equal(t, "the scale of what lies across", valueOf[engine.Scale](r, child), engine.Scale{X: 1, Y: 3})
	r.undo()

	r.standsAt(child, 10, 2, math.Pi/2)
	equal(t, "the tank's components", len(archetype.DynamicOf(r.world).ComponentsOf(tank)), 1)
}

func TestAGestureSnapsAndCanBeCancelled(t *testing.T) {
	r, picker := newOrchard(t)
	a := r.world.Spawn(engine.Position{X: 0.33, Y: 0.77}, engine.Rotation{Angle: 0.1}, engine.Scale{X: -1.1, Y: 2.2})
	r.set(picker, "Position.X", "1")
	r.undo()
	start := r.hash()

	r.editAll("shift", args{"gesture": "a", "entity": a.String(), "offset": args{"x": 9}}, a, picker)
	ask[any](r, "edit", args{"op": "shift", "gesture": "a", "offset": args{"x": 1}, "step": 0.1, "axis": "x"})
	equal(t, "along one axis", valueOf[engine.Position](r, a), engine.Position{X: 1.3, Y: 0.77})
	r.standsAt(picker, 0.97, 0, 0)
	ask[any](r, "edit", args{"op": "cancel", "gesture": "a"})
	equal(t, "the hash", r.hash(), start)
	equal(t, "the journal", r.status().Undo+"|"+r.status().Redo, "|set Picker: Position.X")
	r.refused("edit", args{"op": "shift", "gesture": "a"}, "interrupted")

	r.editAll("turn", args{"angle": 0.7, "step": math.Pi / 4}, a)
	equal(t, "the angle", valueOf[engine.Rotation](r, a).Angle, math.Pi/4)
	r.editAll("scale", args{"factor": args{"x": 1.7, "y": 1.7}, "step": 0.5, "gesture": "b"}, a)
	equal(t, "the scale", valueOf[engine.Scale](r, a), engine.Scale{X: -2, Y: 4})
	r.set(picker, "Position.X", "1")
	r.refused("edit", args{"op": "cancel", "gesture": "b"}, "interrupted")

	r.ticks(3)
	end := r.hash()
	r.seek(0)
	r.seek(3)
	equal(t, "after a rewind", r.hash(), end)
}

func TestAGroupIsRefusedAsAWhole(t *testing.T) {
	r, picker := newOrchard(t)
	flat := r.world.Spawn(engine.Position{}, engine.Scale{X: 1})
	off := r.world.Spawn(engine.Position{}, engine.Rotation{}, engine.Scale{X: 1, Y: 1})
	r.edit("enable", off, args{"component": r.id("Rotation"), "on": false})
	r.edit("enable", off, args{"component": r.id("Scale"), "on": false})
	dead := r.world.Spawn()
	r.world.Despawn(dead)
	twice := func() args { return args{"factor": args{"x": 2, "y": 2}} }
	for message, request := range map[string]args{
		"it has no finite Position":   onAll("shift", args{}, picker, r.world.Spawn()),
		"its parent has a scale of 0": onAll("shift", args{}, picker, r.world.Spawn(engine.Position{}, engine.ChildOf{Parent: flat})),
		"range of a float32":          onAll("shift", args{"offset": args{"x": 2e38}}, picker, r.world.Spawn(engine.Position{X: 2e38})),
		"a tile map can only":         onAll("turn", args{}, picker, r.world.Spawn(engine.Position{}, tilemap.Map{})),
		"Rotation is switched off":    onAll("turn", args{}, picker, off),
		"Scale is switched off":       onAll("scale", twice(), picker, off),
		"its Scale is 0":              onAll("scale", twice(), picker, flat),
		"must be above 0":             onAll("scale", args{}, picker),
		"cannot be negative":          onAll("shift", args{"step": -1}, picker),
		"must be x or y":              onAll("shift", args{"axis": "z"}, picker),
		"no selected entity is alive": onAll("despawn", args{}, dead),
		"at most 10000":               onAll("clone", args{}, slices.Repeat([]archetype.Entity{picker}, selectionLimit+1)...),
	} {
		r.refused("edit", request, message)
	}
}

func TestAGroupGoesOnWithoutItsDead(t *testing.T) {
	r, picker := newOrchard(t)
	apple := r.world.Spawn(engine.Position{})
	r.editAll("shift", args{"gesture": "a"}, picker, apple)
	r.world.Despawn(apple)
	ask[any](r, "edit", args{"op": "shift", "gesture": "a", "offset": args{"x": 2}})
	r.standsAt(picker, 2, 0, 0)
	r.undo()
	r.standsAt(picker, 0, 0, 0)
}

func TestAScaleThatNothingDrawsGetsANote(t *testing.T) {
	r, picker := newOrchard(t)
	reply := r.editAll("scale", args{"factor": args{"x": 2, "y": 2}}, picker)
	equal(t, "the note", strings.Contains(strings.Join(reply.Notes, ""), "shape or text on Picker"), true)
}

// Rope dies with its first end, as a joint does.
type Rope struct {
	From archetype.Entity `colonnade:"link,despawn"`
	To   archetype.Entity
}

func TestCopiesReferToEachOther(t *testing.T) {
	r, picker := newOrchard(t)
	hat := r.world.Spawn(engine.ChildOf{Parent: picker})
	dog := r.world.Spawn(Follows{picker})
	r.world.Spawn(Rope{From: picker, To: dog})
	r.world.Disable(dog)

	copies := r.editAll("clone", args{}, hat, picker, dog).Spawned
	equal(t, "entities", r.world.Len(), 8)
	var ropes [][]string
	for rope := range archetype.NewQuery1[Rope](r.world, archetype.Read[Rope]()).All() {
		ropes = append(ropes, idList(rope.From, rope.To))
		equal(t, "the dog's leader", valueOf[Follows](r, rope.To).Leader, rope.From)
		equal(t, "the dog is enabled", r.world.Enabled(rope.To), false)
	}
	if !slices.Equal(ropes[0], idList(picker, dog)) || !slices.Equal(ropes[1], copies) {
		t.Errorf("the ropes join %v, and the copies are %v", ropes, copies)
	}
	r.undo()
	equal(t, "entities after undoing", r.world.Len(), 4)

	r.editAll("despawn", args{}, hat, picker, dog)
	equal(t, "entities after despawning", r.world.Len(), 0)
	r.undo()
	followed := ask[struct{ Alive int }](r, "selection", args{"entities": idList(hat, picker, dog)})
	equal(t, "the selection's living", followed.Alive, 3)
}

// BenchmarkSelectionAmongAMillion times requests on the largest selection, with their round trips over loopback.
func BenchmarkSelectionAmongAMillion(b *testing.B) {
	app := engine.New(engine.Options{})
	var chosen []archetype.Entity
	for n := range 1_000_000 {
		e := app.Sim().Spawn(engine.Position{X: float32(n % 1000), Y: float32(n / 1000)}, Aim{})
		if n < selectionLimit {
			chosen = append(chosen, e)
		}
	}
	r := newRig(b, app, inspect.Options{})
	r.time("pause")
	r.editAll("shift", args{"gesture": "a"}, chosen...)
	for _, request := range []struct {
		name string
		do   func()
	}{
		{"rectangle", func() { ask[[]string](r, "within", args{"box": args{"max": args{"x": 999, "y": 9}}}) }},
		{"drag", func() { ask[any](r, "edit", args{"op": "shift", "gesture": "a", "offset": args{"x": 1}}) }},
		{"despawn and undo", func() {
			r.editAll("despawn", args{}, chosen...)
			ask[any](r, "edit", args{"op": "undo"})
		}},
	} {
		b.Run(request.name, func(b *testing.B) {
			for b.Loop() {
				request.do()
			}
		})
	}
}
