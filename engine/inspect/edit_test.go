//go:build !js && !noinspector

package inspect_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

func newOrchard(t *testing.T) (*rig, archetype.Entity) {
	app, picker := orchard()
	return newRig(t, app, inspect.Options{}), picker
}

func TestUndoTakesBackOnlyTheEditedField(t *testing.T) {
	r, picker := newOrchard(t)
	r.set(picker, "Basket.Friend", picker.String())
	r.ticks(5)
	equal(t, "the label", r.status().Undo, "set Picker: Basket.Friend")
	r.undo()
	equal(t, "the friend", valueOf[Basket](r, picker).Friend, archetype.Entity{})
	equal(t, "the apples", valueOf[Basket](r, picker).Apples, 5)
	r.redo()
	equal(t, "the friend", valueOf[Basket](r, picker).Friend, picker)
	r.refused("edit", args{"op": "redo"}, "nothing to undo or redo")
}

func TestBadEditsChangeNothing(t *testing.T) {
	r, picker := newOrchard(t)
	child := r.world.Spawn(engine.ChildOf{Parent: picker})
	archetype.Of[engine.ChildOf](r.world).Set(picker, engine.ChildOf{})
	on := func(op string, request args) args {
		request["op"], request["entity"] = op, picker.String()
		return request
	}
	for message, request := range map[string]args{
		"from 0 to 18446744073709551615": r.field(picker, "Basket.Apples", "-1"),
		"too large for a float32":        r.field(picker, "Position.X", "1e39"),
		"a finite number":                r.field(picker, "Position.X", "NaN"),
		"must be a finite number":        r.field(picker, "Position.Y", "-Inf"),
		"e99v1 is not alive":             r.field(picker, "Basket.Friend", "e99v1"),
		"would close a cycle":            r.field(picker, "ChildOf.Parent", child.String()),
		"fail: the picker is nowhere":    r.field(picker, "Position.X", strconv.Itoa(abyss)),
		"no longer there":                r.field(picker, "Basket.Pears", "1"),
		"has no Basket":                  r.field(child, "Basket.Apples", "1"),
		"component Basket already":       on("add", args{"component": r.id("Basket")}),
		"has no Apple":                   on("remove", args{"component": r.id("Apple")}),
		"no component has the id":        on("add", args{"component": 999}),
		"no prefab":                      on("spawn", args{"text": "pear"}),
		"no system 99":                   on("switch", args{"system": 99}),
		"needs a place":                  on("move", args{}),
		"is not a point":                 on("move", args{"component": r.id("Basket")}),
		"no resource":                    on("field", args{"resource": "clock"}),
		"no such edit":                   on("paint", args{}),
		"must be an entity":              {"op": "despawn", "entity": "seven"},
	} {
		r.refused("edit", request, message)
	}
	equal(t, "what can be undone", r.status().Undo, "")
}

func TestAGameThatFailsAnywayCanBeMendedFieldByField(t *testing.T) {
	r, picker := newOrchard(t)
	other := r.edit("clone", picker, nil)
	r.edit("move", picker, args{"at": engine.Vec2{X: abyss}})
	r.edit("move", other, args{"at": engine.Vec2{X: abyss}})
	r.set(picker, "Position.X", "1")
	r.set(other, "Position.X", "2")
	r.ticks(5)
	equal(t, "the apples", valueOf[Basket](r, other).Apples, 5)
}

func TestComponentsAreAddedSwitchedAndRemoved(t *testing.T) {
	r, picker := newOrchard(t)
	start := r.hash()
	basket := r.id("Basket")
	r.edit("add", picker, args{"component": r.id("Scale")})
	equal(t, "a new scale", valueOf[engine.Scale](r, picker), engine.Scale{X: 1, Y: 1})
	r.edit("enable", picker, args{"component": basket, "on": false})
	r.edit("remove", picker, args{"component": basket})
	r.edit("enable", picker, args{"on": false})
	equal(t, "enabled", r.world.Enabled(picker), false)
	r.undo()
	r.undo()
	equal(t, "the basket's switch", archetype.DynamicOf(r.world).Enabled(picker, basket), false)
	r.undo()
	r.undo()
	equal(t, "the hash", r.hash(), start)
}

func TestResourcesAndSystemsAreEdited(t *testing.T) {
	r, _ := newOrchard(t)
	resources := ask[[]struct{ Value struct{ Name string } }](r, "resources", nil)
	name := resources[len(resources)-1].Value.Name
	ask[any](r, "edit", args{"op": "field", "resource": name, "path": []string{"Total"}, "text": "40"})
	r.ticks(2)
	ask[any](r, "edit", args{"op": "switch", "system": 1, "on": false})
	r.ticks(3)
	times := ask[struct {
		On    []bool
		Nanos []int
	}](r, "systems", nil)
	if !slices.Equal(times.On, []bool{true, false, true}) || len(times.Nanos) != 5*3 || times.Nanos[4*3+1] != 0 {
		t.Errorf("with the second system off, the chart has %+v", times)
	}
	r.undo()
	r.ticks(1)
	equal(t, "the total", engine.ReadResource[Harvest](r.world).Total, 43)
}

func TestUndoingADespawnMendsEveryReference(t *testing.T) {
	r, picker := newOrchard(t)
	hat := r.world.Spawn(engine.Name("hat"), engine.ChildOf{Parent: picker})
	r.world.Spawn(engine.Name("feather"), engine.ChildOf{Parent: hat})
	r.world.Spawn(engine.Name("boots"), engine.ChildOf{Parent: picker})
	r.world.Disable(hat)
	dog := r.world.Spawn(Follows{picker}, Basket{Friend: picker, seen: map[string][]archetype.Entity{"today": {picker}}})

	r.set(picker, "Position.Y", "7")
	r.edit("despawn", picker, nil)
	equal(t, "entities", r.world.Len(), 1)
	r.app.Command(0, Shake{8}) // these take the slots
	r.ticks(3)
	r.undo()
	r.redo()
	back := r.undo()

	if r.world.Alive(picker) || valueOf[engine.Name](r, back) != "Picker" {
		t.Fatalf("%v came back as %v", picker, back)
	}
	equal(t, "the link", valueOf[Follows](r, dog).Leader, back)
	equal(t, "a field", valueOf[Basket](r, dog).Friend, back)
	equal(t, "a slice in a map", valueOf[Basket](r, dog).seen["today"][0], back)
	equal(t, "a resource", engine.ReadResource[Harvest](r.world).Picker, back)
	equal(t, "the selection", ask[struct{ Entity string }](r, "entity", args{"entity": picker.String()}).Entity, back.String())
	children := slices.Collect(archetype.RelationOf[engine.ChildOf](r.world).Sources(back))
	if len(children) != 2 || valueOf[engine.Name](r, children[0]) != "hat" || r.world.Enabled(children[0]) || r.world.Len() != 13 {
		t.Errorf("the children are %v, among %d entities", children, r.world.Len())
	}
	r.undo()
	equal(t, "an edit from before the despawn", valueOf[engine.Position](r, back).Y, 0)
}

func TestPrefabsAndClones(t *testing.T) {
	r, _ := newOrchard(t)
	kit := archetype.NewWorld()
	tree := kit.Spawn(engine.Name("tree"))
	kit.Spawn(Apple{}, engine.ChildOf{Parent: tree})
	inspect.Offer(r.app, "tree", must(archetype.NewPrefab(kit, tree)))
	equal(t, "on offer", strings.Join(ask[struct{ Prefabs []string }](r, "catalogue", nil).Prefabs, ","), "tree")

	tree = r.edit("spawn", archetype.Entity{}, args{"text": "tree", "at": args{"x": 3}})
	twin := r.edit("clone", tree, nil)
	equal(t, "the clone's place", valueOf[engine.Position](r, twin).X, 3)
	equal(t, "entities", r.world.Len(), 5)
	r.undo()
	r.undo()
	equal(t, "entities after undoing", r.world.Len(), 1)
	r.redo()
	r.redo()
	equal(t, "entities after redoing", r.world.Len(), 5)
}

func TestADragIsOneEditInTheParentsFrame(t *testing.T) {
	r, _ := newOrchard(t)
	tank := r.world.Spawn(engine.Position{X: 10}, engine.Rotation{Angle: math.Pi / 2})
	turret := r.world.Spawn(engine.ChildOf{Parent: tank}, engine.Position{X: 2})
	for y := range 5 {
		r.edit("move", turret, args{"at": args{"x": 10, "y": y + 3}, "gesture": "a"})
	}
	if at := valueOf[engine.Position](r, turret); at.Vec().Sub(engine.Vec2{X: 7}).Len() > 1e-5 {
		t.Errorf("the turret is at %v, want 7 along the tank", at)
	}
	r.undo()
	equal(t, "the place", valueOf[engine.Position](r, turret), engine.Position{X: 2})
}

func TestAnImpossibleUndoIsSkipped(t *testing.T) {
	r, picker := newOrchard(t)
	apple := r.world.Spawn(engine.Position{})
	r.set(picker, "Position.X", "1")
	r.set(apple, "Position.X", "1")
	r.world.Despawn(apple)
	r.refused("edit", args{"op": "undo"}, "the game has moved on")
	r.undo()
	equal(t, "the earlier edit", valueOf[engine.Position](r, picker).X, 0)
}

func TestAnObserverThatPanicsRefusesTheEdit(t *testing.T) {
	r, picker := newOrchard(t)
	r.ticks(3)
	archetype.OnSet(r.world, func(archetype.Entity, Basket, Basket) { panic("hands off") })
	r.refused("edit", r.field(picker, "Basket.Apples", "9"), "hands off")
}

func TestLevels(t *testing.T) {
	r, picker := newOrchard(t)
	r.set(picker, "Basket.Friend", picker.String())
	r.ticks(10)
	saved := r.hash()
	level := must(r.request("GET", "/api/level", nil))
	r.ticks(10)

	must(r.request("POST", "/api/level", level))
	for row := range archetype.NewQuery1[Basket](r.world, archetype.Read[Basket]()).Rows() {
		equal(t, "each copy's friend", row.Get().Friend, row.Entity())
	}
	equal(t, "entities after adding", r.world.Len(), 2)
	r.undo()
	equal(t, "entities after undoing", r.world.Len(), 1)

	r.ticks(1)
	before := r.hash()
	must(r.request("POST", "/api/level?replace", level))
	equal(t, "the loaded game", r.hash(), saved)
	r.ticks(5)
	after := r.hash()
	r.seek(0)
	r.seek(26)
	equal(t, "a rewind across the load", r.hash(), after)
	r.undo()
	equal(t, "the game after undoing", r.hash(), before)

	for _, bad := range [][]byte{nil, []byte("a shopping list"), level[:len(level)/2]} {
		if _, err := r.request("POST", "/api/level?replace", bad); err == nil || strings.Contains(err.Error(), "colonnade-level") {
			t.Errorf("a file of %d bytes gave %v", len(bad), err)
		}
	}
	equal(t, "the game after bad files", r.hash(), before)
}
