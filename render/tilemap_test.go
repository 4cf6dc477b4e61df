package render

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// mapRig is an app with one square map of 16-pixel cells. Tile n of its sheet is the nth of one row.
type mapRig struct {
	*engine.App
	t       *testing.T
	list    *batch.List
	level   archetype.Entity
	reports []error
}

// mapText returns a map that has some cells to a side, and some elements after its tileset.
func mapText(side int, elements ...string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">
		<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="9" columns="9"><image source="sheet.png" width="144" height="16"/>
		<tile id="7"><animation><frame tileid="7" duration="20"/><frame tileid="6" duration="20"/></animation></tile>
		<tile id="8">%s</tile></tileset>%s</map>`, side, propertiesOf("byYOffset int 16"), strings.Join(elements, ""))
}

// layerOf returns a layer whose cells repeat some tiles. Each property is a name, a type and a value.
func layerOf(name string, side int, tiles []uint32, properties ...string) string {
	cells := slices.Repeat(tiles, side*side/len(tiles)+1)[:side*side]
	return fmt.Sprintf(`<layer name=%q width="%d" height="%[2]d">%s%s</layer>`, name, side, propertiesOf(properties...), samples.Data("base64", cells))
}

func propertiesOf(properties ...string) string {
	text := "<properties>"
	for _, p := range properties {
		words := strings.Fields(p)
		text += fmt.Sprintf(`<property name=%q type=%q value=%q/>`, words[0], words[1], words[2])
	}
	return text + "</properties>"
}

func newMapRig(t *testing.T, text string, components ...any) *mapRig {
	t.Helper()
	r := &mapRig{App: engine.New(engine.Options{Workers: 1}), t: t}
	r.SetChecked(true)
	tilemap.Install(r.App) // the tests of package opengl install it second
	Install(r.App)
	r.list = engine.Resource[batch.List](r.View())
	library := asset.Install(r.App)
	library.Mount(fstest.MapFS{"level.tmx": {Data: []byte(text)}})
	library.OnError(func(err error) { r.reports = append(r.reports, err) })
	must(t, library.AddImage(asset.ImageAt("sheet.png"), image.NewNRGBA(image.Rect(0, 0, 144, 16))))
	t.Cleanup(func() { must(t, errors.Join(r.reports...)) })
	r.level = r.Sim().Spawn(append([]any{engine.Position{}, tilemap.Map{File: "level.tmx"}}, components...)...)
	return r
}

func (r *mapRig) step() {
	must(r.t, r.Frame(r.Period()))
	r.list.Finish()
}

// sprites returns the records of the latest frame, from back to front.
func (r *mapRig) sprites() (sprites []batch.Sprite) {
	for _, ref := range r.list.Order {
		sprites = append(sprites, *batch.RecordsAt[batch.Sprite](r.list, ref, 1, 0).At(0))
	}
	return sprites
}

// actor spawns a sprite that shows a tile.
func (r *mapRig) actor(tile uint16, y float32, components ...any) {
	sprite := Sprite{Image: asset.ImageAt("sheet.png"), Region: Region{X: 16 * (tile - 1), W: 16}}
	r.Sim().Spawn(append(components, engine.Position{Y: y}, sprite)...)
}

// wantTiles runs a frame, and checks the numbers of the tiles that it draws, from back to front.
func (r *mapRig) wantTiles(what, want string) {
	r.t.Helper()
	r.step()
	got := ""
	for _, sprite := range r.sprites() {
		got += fmt.Sprint(sprite.Region.X/16 + 1)
	}
	if got != want {
		r.t.Errorf("%s: the tiles are %s, want %s", what, got, want)
	}
}

func (r *mapRig) settings() MapLayers { return *engine.Resource[MapLayers](r.View()) }

func TestAMapLiesBehindItsLayerUnlessAPropertySaysOtherwise(t *testing.T) {
	text := mapText(1, layerOf("floor", 1, []uint32{1}), layerOf("arches", 1, []uint32{2}, "Layer int 1"), layerOf("vines", 1, []uint32{3}))
	r := newMapRig(t, text)
	r.actor(5, 0)
	r.actor(6, 0, Layer(1))
	r.actor(4, 0, Layer(-1))
	r.wantTiles("at first", "415236")
	if len(r.list.Runs) != 1 {
		t.Errorf("tiles and sprites take %d draw calls", len(r.list.Runs))
	}

	r.settings()["vines"] = MapLayer{Layer: 2}
	r.wantTiles("with a setting", "415263")
	archetype.Of[Layer](r.Sim()).Set(r.level, -1)
	r.wantTiles("with a Layer", "142536")
	camera := r.View().Spawn(Camera{Layers: Layers(0, 0)})
	r.wantTiles("through a camera of one layer", "25")
	r.View().Despawn(camera)
	r.settings()["floor"] = MapLayer{Tint: Hex(0).Alpha(0)}
	r.wantTiles("with a transparent layer", "42536")
	archetype.Of[Hidden](r.Sim()).Set(r.level, Hidden{})
	r.wantTiles("hidden", "456")
}

func TestAMapLiesBehindEntitiesThatAreOlder(t *testing.T) {
	r := newMapRig(t, mapText(1, layerOf("front", 1, []uint32{1}, "layer int 1")))
	r.Sim().Despawn(r.level)
	for range 5000 { // enough for the sort that workers share
		r.actor(2, 0, Layer(1))
	}
	r.Sim().Spawn(engine.Position{}, tilemap.Map{File: "level.tmx"})
	r.wantTiles("a crowd", "1"+strings.Repeat("2", 5000))
}

func TestTilesAreOrderedByYAmongEntities(t *testing.T) {
	// The second tile of the upper row is the crown of the tree under it.
	trees := []uint32{2, 9, 0, 3}
	for what, property := range map[string]string{"a property": "byY bool true", "a setting": "other bool true"} {
		r := newMapRig(t, mapText(2, layerOf("floor", 2, []uint32{1, 0, 0, 0}), layerOf("trees", 2, trees, property), layerOf("roof", 2, []uint32{7, 0, 0, 0})))
		r.settings()["trees"] = MapLayer{ByY: what == "a setting"}
		r.actor(4, -15, ByY{})
		r.actor(5, -17, ByY{})
		r.actor(6, -33, ByY{})
		r.wantTiles(what, "14259367")
	}

	r := newMapRig(t, mapText(2, layerOf("house", 2, trees, "layer int 3")), ByY{Offset: -32})
	r.actor(4, -31, ByY{})
	r.actor(5, -33, ByY{})
	r.wantTiles("a map that has a ByY", "42935")
}

func TestBadPropertiesOfLayersAreReportedOnce(t *testing.T) {
	for _, property := range []string{"layer string front", "layer float 1.5", "layer int 40000", "byY int 1", "byYOffset string low"} {
		r := newMapRig(t, mapText(1, layerOf("floor", 1, []uint32{1}, property)))
		r.wantTiles(property, "1")
		r.step()
		want := fmt.Sprintf(`layer "floor": the property %q is`, strings.Fields(property)[0])
		if len(r.reports) != 1 || !strings.Contains(r.reports[0].Error(), want) {
			t.Errorf("%s: the reports are %v", property, r.reports)
		}
		r.reports = nil
	}
}

func TestAMapWithoutInstallFailsTheFrame(t *testing.T) {
	app, _ := newApp()
	app.Sim().Spawn(engine.Position{}, tilemap.Map{File: "level.tmx"})
	wantFrameError(t, app, "call tilemap.Install")
}

func TestAnObjectsEntityShowsItsTileUntilItHasASprite(t *testing.T) {
	r := newMapRig(t, mapText(1, `<objectgroup draworder="index">
		<object id="1" gid="1" x="0" y="16" width="16" height="16"/>
		<object id="2" name="key" gid="2" x="0" y="16" width="32" height="16"/>
		<object id="3" gid="3" x="0" y="16" width="16" height="16"/></objectgroup>`))
	r.wantTiles("at first", "123")
	var key archetype.Entity
	for row := range archetype.NewQuery1[tilemap.Object](r.Sim(), archetype.Read[tilemap.Object]()).Rows() {
		key = row.Entity()
	}
	archetype.Of[engine.Position](r.Sim()).Set(key, engine.Position{X: 50, Y: 60})
	archetype.Of[engine.Scale](r.Sim()).Set(key, engine.Scale{X: -1, Y: 2})
	r.step()
	if s := r.sprites()[1]; s.X != 50 || s.Y != 60 || s.Size != vec(-32, 32) {
		t.Errorf("the moved object is drawn as %+v", s)
	}

	archetype.Of[Layer](r.Sim()).Set(key, 1)
	r.wantTiles("with a Layer", "132")
	archetype.Of[Layer](r.Sim()).Disable(key)
	r.wantTiles("with a disabled Layer", "123")
	archetype.Of[Sprite](r.Sim()).Set(key, Sprite{Image: asset.ImageAt("sheet.png"), Region: Region{X: 64}})
	r.wantTiles("with a Sprite", "135")
	r.Sim().Despawn(key)
	r.wantTiles("despawned", "13")
}

func TestAMovingMapIsInterpolatedWithItsWalls(t *testing.T) {
	r := newMapRig(t, mapText(1, layerOf("rock", 1, []uint32{1}, "solid bool true")), engine.Velocity{X: 600})
	r.Sim().Spawn(engine.Position{X: -20}, Light{Radius: 100, Shadows: true})
	r.step()
	r.step()
	must(t, r.Frame(r.Period()/2))
	r.list.Finish()
	wantNear(t, "the tile", vec(r.sprites()[0].X, r.sprites()[0].Y), vec(15+8, -8))
	left := slices.MinFunc(r.list.Lights.Edges, func(a, b batch.Edge) int { return int(a.From.X - b.From.X) })
	wantNear(t, "the wall", vec(left.From.X, 0), vec(15, 0))
}

func TestAMapTakesItsEntitysStyleAndLook(t *testing.T) {
	r := newMapRig(t, mapText(1, layerOf("floor", 1, []uint32{1})), BlendMultiply, Flash{Amount: 1})
	r.Add(engine.Draw, func(s *engine.System) func() {
		looks := LooksOf(s)
		return func() { *looks.Get(r.level) = Look{Tint: Hex(0x102030), Offset: vec(3, 4)} }
	})
	r.step()
	run := r.list.Runs[0]
	tile := r.sprites()[0]
	if run.Blend != batch.Multiply || run.Kinds&batch.IsStyled == 0 || Color(tile.Tint) != Hex(0x102030) || tile.X != 11 || tile.Y != -4 {
		t.Errorf("the run is %+v, and the tile %+v", run, tile)
	}
}

func TestParallaxMovesByWholePixelsUnderASnappingCamera(t *testing.T) {
	r := newMapRig(t, mapText(1, strings.Replace(layerOf("far", 1, []uint32{1}), "<layer", `<layer parallaxx="0.3"`, 1)))
	camera := r.View().Spawn(Camera{Zoom: 2}, PixelSnap{})
	places := map[float32]bool{}
	for i := range 40 {
		archetype.Of[Camera](r.View()).Get(camera).Center.X = float32(i) * 0.37
		r.step()
		x := shownAt(r.list, 0, vec(r.sprites()[0].X, 0)).X
		if x != float32(int(x)) {
			t.Fatalf("in frame %d the tile is at the pixel %v", i, x)
		}
		places[x] = true
	}
	if len(places) < 9 || len(places) > 11 { // 39 × 0.37 × 2 × 0.3 is 8.7 pixels
		t.Errorf("the tile has been at %d places", len(places))
	}
}

// pillars returns a map with a floor, lone solid cells, and a tile object in every 32nd row and column.
func pillars(side int) string {
	row := slices.Repeat([]uint32{8, 0, 0, 0}, side/4)
	objects := "<objectgroup>"
	for i := range side * side / 1024 {
		objects += fmt.Sprintf(`<object id="%d" gid="3" x="%d" y="%d" width="16" height="16"/>`, i+1, i%(side/32)*512, i/(side/32)*512+99)
	}
	walls := layerOf("walls", side, append(row, make([]uint32, 3*side)...), "solid bool true", "byY bool true")
	return mapText(side, layerOf("floor", side, []uint32{1}), walls, objects+"</objectgroup>")
}

func TestAFrameDoesTheSameWorkOnALargerMap(t *testing.T) {
	var work [2][2]int
	for i, side := range []int{96, 512} {
		r := newMapRig(t, pillars(side))
		r.View().Spawn(Camera{Center: vec(700, -400)})
		lamp := r.Sim().Spawn(engine.Position{X: 700, Y: -400}, Light{Radius: 50})
		r.step()
		if edges := len(r.list.Lights.Edges); edges != 0 {
			t.Errorf("with no shadows, %d edges stop light", edges)
		}

		archetype.Of[Light](r.Sim()).Get(lamp).Shadows = true
		r.Sim().Spawn(engine.Position{X: 701, Y: -400}, Light{Radius: 50, Shadows: true})
		r.Sim().Spawn(engine.Position{X: 100, Y: -100}, Light{Radius: 10, Shadows: true})
		r.step()
		work[i] = [2]int{len(r.list.Order), len(r.list.Lights.Edges)}
	}
	// The lights touch three regions, each with four pillars. An edge on a border may belong to either side.
	if work[0] != work[1] || work[0][0] > 82*47*17/16+50 || work[0][1] < 3*12 || work[0][1] > 3*20 {
		t.Errorf("the quads and the edges are %v", work)
	}
}

func TestAWarmFrameOfAMapAllocatesNothing(t *testing.T) {
	r := newMapRig(t, pillars(96))
	r.SetChecked(false)
	r.View().Spawn(Camera{Center: vec(700, -400)})
	r.View().Spawn(Camera{Center: vec(700, -700), Zoom: 0.1}, Target{Name: "minimap", Size: image.Pt(160, 160)})
	r.Sim().Spawn(engine.Position{X: 700, Y: -400}, Light{Radius: 200, Shadows: true})
	r.step()
	floor := tilemap.Of(r.Sim()).First().Layer("floor")
	step := func() {
		floor.SetCell(40, 20, 3-floor.Cell(40, 20))
		r.step()
	}
	floor.SetCell(41, 20, 2) // so that the edits keep their memory
	for range 5 {
		step()
	}
	if n := allocs.PerRun(10, step); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
