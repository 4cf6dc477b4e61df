//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
	"github.com/colonnade-engine/colonnade/render"
)

// writeField writes a square map with a full floor and, in a tenth of the cells, solid walls that are ordered by y.
// The cells repeat after 50, so that maps of all sizes show the same.
func (st *mapStage) writeField(side int) string {
	random := rand.New(rand.NewPCG(5, 6))
	var pattern [50][50]uint32
	for i := range 50 * 50 {
		pattern[i/50][i%50] = random.Uint32()
	}
	floor := make([]uint32, side*side)
	walls := make([]uint32, side*side)
	for i := range floor {
		bits := pattern[i/side%50][i%side%50]
		floor[i] = 1 + bits%12 | bits&(7<<29)
		if bits>>8%10 == 0 {
			walls[i] = 21 + bits>>16%6
		}
	}
	sample := string(st.files["levels/margins.tmx"].Data)
	tilesets := sample[strings.Index(sample, "<tileset"):strings.Index(sample, "<layer")]
	path := fmt.Sprint("levels/field", side, ".tmx")
	st.files[path] = &fstest.MapFile{Data: fmt.Appendf(nil, `<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">%s
		<layer name="floor" width="%[1]d" height="%[1]d">%[3]s</layer>
		<layer name="walls" width="%[1]d" height="%[1]d">
		<properties><property name="solid" type="bool" value="true"/><property name="byY" type="bool" value="true"/></properties>%[4]s</layer></map>`,
		side, tilesets, samples.Data("base64", floor), samples.Data("base64", walls))}
	return path
}

// shrunk returns a picture in which each pixel is the mean of a square.
func shrunk(large *image.NRGBA, by int) *image.NRGBA {
	small := image.NewNRGBA(image.Rectangle{Max: large.Rect.Size().Div(by)})
	for i := range small.Rect.Dx() * small.Rect.Dy() {
		x, y := i%small.Rect.Dx(), i/small.Rect.Dx()
		var r, g, b int
		for j := range by * by {
			c := large.NRGBAAt(x*by+j%by, y*by+j/by)
			r += int(c.R)
			g += int(c.G)
			b += int(c.B)
		}
		mean := func(sum int) uint8 { return uint8((sum + by*by/2) / (by * by)) }
		small.SetNRGBA(x, y, color.NRGBA{mean(r), mean(g), mean(b), 255})
	}
	return small
}

// nearAndFar returns an area of the map from near, shrunk, and from afar.
func (st *mapStage) nearAndFar(area image.Rectangle, by int) (near *image.NRGBA, far picture) {
	st.frameOn(area)
	st.lens().Zoom = 1
	near = shrunk(st.shoot(0).NRGBA, by)
	st.resize(area.Dx()/by, area.Dy()/by, 1)
	st.lens().Zoom = 1 / float32(by)
	return near, st.shoot(0)
}

func TestFromAfarALayerIsItsMeanColours(t *testing.T) {
	st := newMapStage(t)
	floor := st.show(st.writeField(40)).Layer("floor")
	st.instance().Layer("walls").SetHidden(true)
	check := func(what string, by int) {
		t.Helper()
		near, far := st.nearAndFar(image.Rect(448, -64, 704, 192), by) // it spans the edges of the map and of pages
		far.equals(fmt.Sprint(what, ", by ", by), near, 2)
		if quads := len(st.window.list.Order); quads > 4 {
			t.Errorf("%s, by %d: there are %d quads", what, by, quads)
		}
	}
	check("at first", 4)
	check("at first", 32)

	var before engine.Snapshot
	st.must(before.Take(st.App))
	floor.SetCell(31, 3, 0)
	floor.SetCell(32, 4, 5|mapfile.FlipY)
	check("edited", 4)
	check("edited", 32)
	st.must(before.Restore(st.App))
	check("restored", 4)
	st.paint("art/ground.png", 64, 48, func(x, y int) render.Color { return rgb(uint8(4*x), uint8(5*y), 0) })
	check("reloaded", 4)
}

func TestFromAfarOtherGridsLookAsTheyDoFromNear(t *testing.T) {
	st := newMapStage(t)
	for _, name := range []string{"isometric-infinite", "hexagonal-x-odd", "staggered-y-even"} {
		level := st.show("levels/" + name + ".tmx")
		level.LayerAt(1).SetHidden(true) // its tiles overlap
		near, far := st.nearAndFar(image.Rect(-64, -128, 320, 256), 8)
		sum := 0
		for i := range 48 * 48 {
			sum += gap(near.NRGBAAt(i%48, i/48), far.NRGBAAt(i%48, i/48))
		}
		if count, _ := far.differences(near, 64); count > 0 || sum > 4*48*48 {
			t.Errorf("%s: %d pixels are far out, and the mean difference is %d", name, count, sum/48/48)
		}
	}
}

func TestAnOverviewReusesThePagesThatItHasLeft(t *testing.T) {
	st := newMapStage(t)
	st.show(st.writeField(640)).Layer("walls").SetHidden(true) // 20 × 20 pages, at this zoom
	st.lens().Zoom = 0.25
	st.resize(2560, 64, 1)
	for row := range 20 {
		st.lens().Center = vec(5120, -float32(512*row+256))
		st.must(st.Frame(0))
	}
	if slots := len(st.window.list.Images.Table); slots > 270 {
		t.Errorf("the atlas has %d slots", slots)
	}
	near, far := st.nearAndFar(image.Rect(10_112, -64, 10_368, 192), 4)
	far.equals("back at the top", near, 2)
}

func TestOverviewsAreFreedWithTheirMap(t *testing.T) {
	st := newMapStage(t)
	st.show(st.writeField(100))
	st.lens().Zoom = 0.25
	st.frame()
	images := &st.window.list.Images
	inUse := func() (n int) {
		for _, entry := range images.Table {
			n += min(int(entry.Width), 1)
		}
		return n
	}
	if inUse() < 3 {
		t.Fatalf("only %d images are in use", inUse())
	}
	st.Sim().Despawn(st.level)
	for range 700 {
		st.must(st.Frame(0))
	}
	if inUse() != 1 { // the placeholder
		t.Errorf("%d images outlive the map", inUse())
	}
}

func TestAMapsWallsStopLight(t *testing.T) {
	st := newMapStage(t)
	st.paint("art/ground.png", 64, 48, func(int, int) render.Color { return white })
	st.View().Despawn(st.camera)
	st.View().Spawn(render.Camera{Center: vec(100, -100), Background: white}, render.Lighting{Downscale: 1})
	st.Sim().Spawn(engine.Position{X: 64, Y: -150}, render.Light{Radius: 5000, Shadows: true})
	solid := `<properties><property name="solid" type="bool" value="true"/></properties><data`

	st.show(st.vary("flips", "rock", "<data", solid))
	got := st.shoot(0)
	got.want("in front of the rock, and on its face", white, 64, 120, 64, 50, 199, 100)
	got.want("behind the rock", black, 140, 5)

	st.show(st.vary("flips", "dark-rock", "<data", solid, "<tileset", `<properties><property name="selfShadow" type="bool" value="true"/></properties><tileset`))
	got = st.shoot(0)
	got.want("in front of dark rock", white, 64, 120)
	got.want("on and behind dark rock", black, 64, 50, 140, 5)
}

// BenchmarkMaps times a frame of 1280×720: building and finishing the list, and then the driver's work.
func BenchmarkMaps(b *testing.B) {
	for _, scene := range []struct {
		name   string
		side   int
		zoom   float32
		lit    bool
		edited bool // a cell is edited in every frame
	}{
		{name: "100", side: 100, zoom: 1},
		{name: "1000", side: 1000, zoom: 1},
		{name: "3000", side: 3000, zoom: 1},
		{name: "100-lit", side: 100, zoom: 1, lit: true},
		{name: "1000-lit", side: 1000, zoom: 1, lit: true},
		{name: "1000-most-quads", side: 1000, zoom: 0.26},
		{name: "1000-whole", side: 1000, zoom: 0.045},
		{name: "1000-whole-edited", side: 1000, zoom: 0.045, edited: true},
		{name: "1000-minimap", side: 1000, zoom: 0.01},
		{name: "1000-minimap-edited", side: 1000, zoom: 0.01, edited: true},
	} {
		b.Run(scene.name, func(b *testing.B) {
			st := withMaps(newStage(b, Options{Offscreen: true}))
			floor := st.show(st.writeField(scene.side)).Layer("floor")
			middle := vec(1, -1).Mul(float32(scene.side) * 8)
			*st.lens() = render.Camera{Center: middle, Zoom: scene.zoom}
			for i := 0; scene.lit && i < 20; i++ {
				st.Sim().Spawn(engine.Position(middle.Add(vec(float32(i%5-2)*250, float32(i/5)*180-270))), render.Light{Radius: 100, Shadows: true})
			}
			build := func() time.Duration {
				start := time.Now()
				st.must(st.Frame(0))
				st.window.list.Finish()
				return time.Since(start)
			}
			first := build()
			st.frame()
			st.device.finish()

			var building, drawing []time.Duration
			for i := 0; b.Loop(); i++ {
				st.lens().Center.X = middle.X + float32(i%64)
				if scene.edited {
					floor.SetCell(i*37%scene.side, i*101%scene.side, 0)
				}
				building = append(building, build())
				start := time.Now()
				st.must(st.window.Present())
				st.device.finish()
				drawing = append(drawing, time.Since(start))
			}
			slices.Sort(building)
			slices.Sort(drawing)
			b.ReportMetric(building[len(building)/2].Seconds()*1000, "ms-before-GL")
			b.ReportMetric(drawing[len(drawing)/2].Seconds()*1000, "ms-in-GL")
			b.ReportMetric(first.Seconds()*1000, "ms-first")
			b.ReportMetric(float64(len(st.window.list.Order)), "quads")
			b.ReportMetric(0, "ns/op")
		})
	}
}
