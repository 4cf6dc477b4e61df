package tilemap_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/path"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

var small = []string{".~=", "###"}

func TestCellsAndPlaces(t *testing.T) {
	r := newRig(t, sketch.Map(small, `<group name="World" offsetx="8">`+sketch.Layer(`name="Top"`, "", small)+`</group>`))
	e := r.spawn(engine.Position{X: 100, Y: 50})
	in := r.maps.First()
	ground := in.Layer("Ground")
	equal(t, "the entity", in.Entity(), e)
	equal(t, "the bounds", in.Bounds(), tilemap.Rect{Min: vec(100, 18), Max: vec(148, 50)})
	equal(t, "a middle", in.Center(1, 1), vec(124, 26))
	equal(t, "a shifted middle", in.Layer("World/Top").Center(1, 1), vec(132, 26))
	equal(t, "a cell", image.Pt(in.CellAt(vec(117, 33))), image.Pt(1, 1))
	equal(t, "a shifted cell", image.Pt(in.Layer("Top").CellAt(vec(117, 33))), image.Pt(0, 1))
	equal(t, "a class", ground.Tile(1, 0).Class, "mud")
	equal(t, "a property", ground.Tile(1, 0).Properties.Get("cost"), any(int64(5)))
	equal(t, "the class of nothing", ground.Tile(-5, 1<<40).Class, "")

	equal(t, "setting a cell", ground.SetCell(0, 0, in.CellFor("rock")|mapfile.FlipX), true)
	equal(t, "the cell", ground.Cell(0, 0), 1|mapfile.FlipX)
	equal(t, "the other layer's", in.Layer("Top").Cell(0, 0), 0)
	equal(t, "setting a cell outside", ground.SetCell(3, 0, 1), false)
	equal(t, "an edit's digest is zero", ground.EditsDigest(image.Rect(0, 0, 16, 16)) == 0, false)
	ground.SetHidden(true)
	equal(t, "hidden", ground.Hidden(), true)
}

func TestMistakesAreReportedOnce(t *testing.T) {
	bad := `<property name="solid" value="yes"/><property name="friction" type="float" value="-1"/>`
	r := newRig(t, sketch.Map(small, sketch.Layer(`name="Top"`, bad, small)))
	r.world.Spawn(engine.Position{}, engine.Rotation{Angle: 1}, tilemap.Map{File: "a.tmx"})
	r.world.Spawn(engine.Position{}, tilemap.Map{})
	r.world.Spawn(tilemap.Map{File: "a.tmx"})
	r.app.View().Spawn(tilemap.Map{File: "a.tmx"})
	for range 2 {
		in := r.maps.First()
		equal(t, "setting a cell of no layer", in.Layer("Grund").SetCell(0, 0, 1), false)
		in.Layer("Grund").SetHidden(true)
		equal(t, "setting no tile", r.ground().SetCell(0, 0, 99), false)
		in.CellFor("lava")
		r.run(1)
	}
	r.expect("in the presentation", `layer "Top": property "friction": it is -1`, `property "solid": it is the text "yes"; make it a bool`,
		`no layer "Grund"; it has "Ground", "Top"`, "cannot hold the tile 99", `no tile has the class "lava"`, "Rotation", "no File", "no Position")
}

func TestAMissingFileIsAnEmptyMapUntilItAppears(t *testing.T) {
	r := newRig(t, nil)
	delete(r.files, "a.tmx")
	r.spawn(engine.Position{})
	r.run(2)
	r.expect("a.tmx")
	equal(t, "a cell", r.ground().Cell(0, 1), 0)
	equal(t, "a cost", r.maps.First().Costs().Cost(0, 0), path.Blocked)
	r.reload(sketch.Map(small))
	equal(t, "a cell", r.ground().Cell(0, 1), 1)
}

func TestMisusePanics(t *testing.T) {
	r := newRig(t, sketch.Map(small))
	r.spawn(engine.Position{})
	tilemap.Define(r.app, "coin")
	check := func(want string, misuse func()) {
		t.Helper()
		defer func() {
			if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
				t.Errorf("the panic is %q, want %q", got, want)
			}
		}()
		misuse()
	}
	check("only reads", func() { tilemap.ReadOf(r.world).First().Layer("Ground").SetCell(0, 0, 1) })
	check("call tilemap.Install", func() { tilemap.Of(engine.New(engine.Options{}).Sim()) })
	check("pass s.Sim()", func() { tilemap.ReadOf(r.app.View()) })
	check("define each class once", func() { tilemap.Define(r.app, "Coin") })
	check("a component is nil", func() { tilemap.Define(r.app, "a", nil) })
	check("func(*tilemap.Draft)", func() { tilemap.Define(r.app, "b", func() {}) })
	check("means nothing", func() { tilemap.Assume(r.app, "Ground", "sticky", true) })
	check("whole number", func() { tilemap.Assume(r.app, "Ground", "cost", 1.5) })
	r.run(1)
	check("has started", func() { tilemap.Define(r.app, "late") })
}

func TestEditsAreStateAndUnchangedCellsAreNot(t *testing.T) {
	r := newRig(t, sketch.Map(sketch.Cave(40)))
	r.spawn(engine.Position{})
	r.run(1)
	look := func(r *rig) string {
		quick, err := r.app.QuickHashes()
		r.must(err)
		return fmt.Sprint(r.hash(), quick, spell(edgesOf(r.maps.First())), costsOf(r.maps.First()), r.ground().Hidden())
	}
	untouched := r.snapshot()
	before := look(r)
	flip := func() {
		for i := range 400 {
			r.ground().SetCell(i*7%40, i/10, 1-r.ground().Cell(i*7%40, i/10))
		}
		r.ground().SetHidden(!r.ground().Hidden())
	}
	flip()
	edited := r.snapshot()
	after := look(r)
	equal(t, "the edits changed nothing", after == before, false)
	flip()
	equal(t, "undoing the edits gives the first state", look(r) == before, true)
	r.must(edited.Restore(r.app))
	equal(t, "a restore gives the edits back", look(r) == after, true)
	r.must(untouched.Restore(r.app))
	equal(t, "a restore takes them away", look(r) == before, true)

	other := newRig(t, r.files["a.tmx"].Data)
	other.load(edited)
	equal(t, "a load gives the edits", look(other) == after, true)
}

// load passes a snapshot through its encoded form.
func (r *rig) load(from *engine.Snapshot) {
	r.t.Helper()
	encoded, err := from.Encode()
	r.must(err)
	var decoded engine.Snapshot
	losses, err := decoded.Decode(r.app, encoded)
	r.must(err)
	equal(r.t, "the losses", strings.Join(losses, "; "), "")
	r.must(decoded.Restore(r.app))
}

func TestASaveWhoseMapDiffersIsToldSo(t *testing.T) {
	r := newRig(t, sketch.Map(small))
	r.spawn(engine.Position{})
	r.run(1)
	r.ground().SetCell(0, 1, 0)
	other := newRig(t, sketch.Map([]string{"#..", "###"}))
	other.load(r.snapshot())
	other.run(2)
	other.expect("a.tmx")
	equal(t, "the new file's cell", other.ground().Cell(0, 0), 1)
	equal(t, "the edited cell", other.ground().Cell(0, 1), 0)
}

func TestTheHashesOfPeersNameTheMapThatDiffers(t *testing.T) {
	hashes := func(rows ...string) []archetype.Digest {
		r := newRig(t, sketch.Map(rows))
		r.spawn(engine.Position{})
		r.run(1)
		quick, err := r.app.QuickHashes()
		r.must(err)
		return quick
	}
	if differing := archetype.Differences(hashes("#."), hashes(".#")); !slices.Contains(differing, `map "a.tmx"`) {
		t.Errorf("the hashes differ in %q", differing)
	}
}

func TestEditsBelongToOneEntityAndOneFile(t *testing.T) {
	r := newRig(t, sketch.Map(small))
	r.files["b.tmx"] = &fstest.MapFile{Data: sketch.Map([]string{"fff", "fff"})}
	first := r.spawn(engine.Position{})
	second, _ := r.maps.Get(r.spawn(engine.Position{X: 48}))
	r.ground().SetCell(0, 1, 0)
	r.ground().SetCell(2, 1, 8)
	equal(t, "the other entity's cell", second.Layer("Ground").Cell(0, 1), 1)

	r.reload(sketch.Map([]string{"#.", "##"}))
	equal(t, "a painted cell", r.ground().Cell(0, 0), 1)
	equal(t, "an edit after a reload", r.ground().Cell(0, 1), 0)
	equal(t, "an edit that is now outside", r.ground().Cell(2, 1), 0)

	edited := r.snapshot()
	file := &archetype.Of[tilemap.Map](r.world).Get(first).File
	*file = "b.tmx"
	equal(t, "the new file's cell", r.ground().Cell(0, 1), 6)
	r.run(1)
	archetype.Of[tilemap.Map](r.world).Set(first, tilemap.Map{File: "a.tmx"})
	equal(t, "the cell once the file is back", r.ground().Cell(0, 1), 1)
	r.world.Despawn(first)
	equal(t, "the first map", r.maps.First().Entity(), second.Entity())
	r.must(edited.Restore(r.app))
	equal(t, "the restored edit", r.ground().Cell(0, 1), 0)
	r.world.Disable(first)
	equal(t, "the number of enabled maps", len(slices.Collect(r.maps.All())), 1)
}

func TestAFrameBeforeTheFirstTickSeesTheMapAndChangesNothing(t *testing.T) {
	type place int
	build := func() *rig {
		r := newRig(t, sketch.Map(small))
		engine.AddState(r.world, place(0))
		engine.OnEnter(r.app, place(0), func(s *engine.System) func() {
			spawner := archetype.NewSpawner(s)
			return func() { spawner.Spawn(engine.Position{}, tilemap.Map{File: "a.tmx"}) }
		})
		return r
	}
	drawn := build()
	var seen mapfile.Cell
	drawn.app.Add(engine.Draw, func(s *engine.System) func() {
		maps := tilemap.ReadOf(s.Sim())
		return func() { seen = maps.First().Layer("Ground").Cell(0, 1) }
	})
	drawn.app.SetChecked(true)
	drawn.must(drawn.app.Frame(0))
	headless := build()
	headless.must(headless.app.Start())
	equal(t, "the cell", seen, 1)
	equal(t, "the hash", drawn.hash(), headless.hash())
}

func TestWarmTicksAndSnapshotsAllocateNothingWithManyEdits(t *testing.T) {
	r := newRig(t, sketch.Map(sketch.Cave(100), sketch.Objects(`<object id="1" name="start"/>`)))
	r.spawn(engine.Position{})
	for i := range 5000 {
		r.ground().SetCell(i%100, i/100, 8)
	}
	var s engine.Snapshot
	n := allocs.PerRun(20, func() {
		r.run(1)
		r.must(s.Take(r.app))
		r.must(s.Restore(r.app))
		r.ground().Cell(3, 3)
		r.maps.First().Costs()
		for range r.maps.First().Outline().Near(everywhere) {
			continue
		}
	})
	equal(t, "the number of allocations", n, 0)
}

// costsOf spells a map's costs, a row to a word.
func costsOf(in tilemap.Instance) string {
	var text strings.Builder
	grid := in.Costs()
	for y := grid.Bounds().Min.Y; y < grid.Bounds().Max.Y; y++ {
		for x := grid.Bounds().Min.X; x < grid.Bounds().Max.X; x++ {
			fmt.Fprint(&text, grid.Cost(x, y))
		}
		text.WriteByte(' ')
	}
	return strings.TrimSpace(text.String())
}

func TestCosts(t *testing.T) {
	cost := func(n int) string { return fmt.Sprintf(`<property name="cost" type="int" value="%d"/>`, n) }
	further := []string{
		sketch.Layer(`name="Bridge"`, cost(2), []string{`.."...`, `".....`}),
		sketch.Objects(
			`<object id="1" x="64" width="32" height="16"><properties>`+cost(9)+`</properties></object>`,
			`<object id="2" x="80" y="16" width="16" height="16" type="solid"/>`),
	}
	r := newRig(t, sketch.Map([]string{".~~=..", "#/_..."}, further...))
	e := r.spawn(engine.Position{})
	equal(t, "the costs", costsOf(r.maps.First()), "152199 000110")
	grid := r.maps.First().Costs()
	r.ground().SetCell(0, 1, 0)
	r.ground().SetCell(4, 0, 1)
	equal(t, "the costs after edits", costsOf(r.maps.First()), "152109 200110")
	archetype.Of[engine.Position](r.world).Get(e).X = 100
	equal(t, "the grid", r.maps.First().Costs(), grid)
	equal(t, "a middle", grid.Center(1, 1), r.maps.First().Center(1, 1))
	r.reload(sketch.Map([]string{"~.....", "######"}))
	equal(t, "the costs after a reload", costsOf(r.maps.First()), "511101 100000")

	r.reload(sketch.Shaped(orientations[1], small))
	equal(t, "an isometric middle", r.maps.First().Costs().Center(2, 1), r.maps.First().Center(2, 1))
	r.reload(sketch.Shaped(orientations[3], small))
	equal(t, "a hexagonal map's costs", costsOf(r.maps.First()), "")
	r.run(1)
	r.expect("orthogonal or an isometric")
}

func TestAssumedPropertiesYieldToTheFiles(t *testing.T) {
	r := newRig(t, sketch.Map([]string{"~.f"}))
	tilemap.Assume(r.app, "Mud", "solid", true)
	tilemap.Assume(r.app, "", "friction", 0.25)
	tilemap.Assume(r.app, "Ground", "category", uint16(4))
	r.spawn(engine.Position{})
	surfaceAt := func(x float32) tilemap.Surface {
		return slices.Collect(r.maps.First().Outline().Covering(vec(x, -8)))[0]
	}
	equal(t, "the mud", surfaceAt(8), tilemap.Surface{Friction: 0.25, Category: 4, Mask: 0xffff})
	equal(t, "the rough tile", surfaceAt(40), tilemap.Surface{Friction: 0.8, Category: 4, Mask: 0xffff})
}

// With every layer solid, each cell that holds a tile is inside the map's bounds, and covered.
func TestEverySampleMap(t *testing.T) {
	files := samples.Files()
	for _, sample := range samples.Maps() {
		r := newRig(t, nil)
		for name, file := range files {
			r.files[name] = file
		}
		tilemap.Assume(r.app, "", "solid", true)
		in, _ := r.maps.Get(r.world.Spawn(engine.Position{X: 7}, tilemap.Map{File: sample.Path}))
		r.run(1)
		r.problems = nil // the samples' classes are not defined
		for i := range in.Data().Layers {
			layer := in.LayerAt(i)
			if layer.Data().Parallax != (mapfile.Point{X: 1, Y: 1}) { // it is scenery
				continue
			}
			cells := layer.Data().Cells.Bounds()
			for n := range cells.Dx() * cells.Dy() {
				x, y := cells.Min.X+n%cells.Dx(), cells.Min.Y+n/cells.Dx()
				if layer.Cell(x, y) == 0 || len(layer.Tile(x, y).Shapes) > 0 {
					continue
				}
				middle := in.Center(x, y)
				inBounds := middle.X > in.Bounds().Min.X && middle.X < in.Bounds().Max.X && middle.Y > in.Bounds().Min.Y && middle.Y < in.Bounds().Max.Y
				if !inBounds || len(slices.Collect(in.Outline().Covering(layer.Center(x, y)))) == 0 || len(edgesOf(in)) == 0 {
					t.Fatalf("%s: cell %d, %d of %q is not covered, or not in %v", sample.Name, x, y, layer.Data().Name, in.Bounds())
				}
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, side := range []int{100, 316, 1000} {
		file := sketch.Map(sketch.Cave(side))
		for _, work := range []struct {
			name string
			do   func(tilemap.Instance)
		}{
			{"first-tick", func(tilemap.Instance) {}},
			{"and-whole-outline", func(in tilemap.Instance) { edgesOf(in) }},
			{"and-costs", func(in tilemap.Instance) { in.Costs() }},
		} {
			b.Run(fmt.Sprint(side, "/", work.name), func(b *testing.B) {
				for b.Loop() {
					r := newRig(b, file)
					r.spawn(engine.Position{})
					r.run(1)
					work.do(r.maps.First())
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
			})
		}
	}
}
