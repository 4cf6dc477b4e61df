package ldtk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
)

// level returns a level of 2 × 2 cells, with a floor, and a guard who follows that of another level.
func level(name string, x int, follows string) string {
	return fmt.Sprintf(`{"identifier": %[1]q, "worldX": %[2]d, "worldY": 0, "pxWid": 32, "pxHei": 32, "layerInstances": [
	{"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 16, "__cWid": 2, "__cHei": 2, "entityInstances": [
		{"__identifier": "Guard", "iid": %[1]q, "defUid": 2, "px": [8, 16], "__tags": ["actor"], "fieldInstances": [
			{"__identifier": "life", "__type": "Int", "__value": 3},
			{"__identifier": "route", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]},
			{"__identifier": "follows", "__type": "EntityRef", "__value": {"entityIid": %[3]q}}]}]},
	{"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 2, "__cHei": 2, "intGridCsv": [0, 0, 1, 1]}]}`,
		name, x, follows)
}

type Guard struct {
	Life    int
	Route   []engine.Vec2
	Follows archetype.Entity
}

func TestAWorldInAGame(t *testing.T) {
	project := `{"jsonVersion": "1.5.3", "worldLayout": "Free",
	"defs": {"layers": [{"uid": 1}], "entities": [{"uid": 2, "width": 8, "height": 12, "pivotX": 0.5, "pivotY": 1}]},
	"levels": [` + level("West", -32, "East") + "," + level("East", 0, "West") + "," + level("OffGrid", 101, "West") + "]}"
	files := fstest.MapFS{"world.ldtk": {Data: []byte(project)}}
	app := engine.New(engine.Options{SyncTest: true})
	asset.Of(app).Mount(files)
	asset.Of(app).OnError(func(err error) { t.Error(err) })
	tilemap.Define(app, "Guard", Guard{})
	app.Sim().Spawn(engine.Position{}, tilemap.Map{File: "world.ldtk"})
	game := enginetest.New(t, app)
	game.Step(1)

	world := tilemap.ReadOf(app.Sim()).First()
	for _, x := range []float32{-30, 30, 103} {
		solid := func(y float32) bool {
			return len(slices.Collect(world.Outline().Covering(engine.Vec2{X: x, Y: y}))) > 0
		}
		if solid(-8) || !solid(-24) {
			t.Errorf("at x = %v, the air is solid or the floor is not", x)
		}
	}

	positions := archetype.ReadOf[engine.Position](app.Sim())
	guards := func() (found []string) {
		for guard, at := range archetype.NewQuery2[Guard, engine.Position](app.Sim()).All() {
			leader, _ := positions.Value(guard.Follows)
			found = append(found, fmt.Sprint(at.X, at.Y, guard.Life, guard.Route[0].X, guard.Route[0].Y, leader.X))
		}
		slices.Sort(found)
		return found
	}
	if got, want := guards(), []string{"-24 -10 3 -8 -8 8", "109 -10 3 125 -8 -24", "8 -10 3 24 -8 -24"}; !slices.Equal(got, want) {
		t.Errorf("the guards are %q, want %q", got, want)
	}

	files["world.ldtk"] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(project, `"__value": 3`, `"__value": 5`))}
	if err := data.Reload(app); err != nil {
		t.Fatal(err)
	}
	game.Step(1)
	if got, want := guards(), []string{"-24 -10 5 -8 -8 8", "109 -10 5 125 -8 -24", "8 -10 5 24 -8 -24"}; !slices.Equal(got, want) {
		t.Errorf("after an edit the guards are %q, want %q", got, want)
	}
}
