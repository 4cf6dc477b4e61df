//go:build cgo

package opengl

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
	"github.com/colonnade-engine/colonnade/render"
)

// rasterisedArea returns the pixels of a map that tmxrasterizer's picture of some size shows.
func rasterisedArea(m *mapfile.Map, size image.Point) image.Rectangle {
	var corner image.Point
	for i := range m.Layers { // the picture has a margin for the layers' offsets
		corner.X = min(corner.X, int(math.Floor(float64(m.Layers[i].Offset.X))))
		corner.Y = min(corner.Y, int(math.Floor(float64(m.Layers[i].Offset.Y))))
	}
	first := m.Bounds.Min
	cell := m.Grid.CellSize
	if m.Grid.Orientation == mapfile.Isometric {
		corner = corner.Add(cell.Mul(first.X + first.Y).Div(2))
	} else {
		corner = corner.Add(image.Pt(first.X*cell.X, first.Y*cell.Y))
	}
	return image.Rectangle{Max: size}.Add(corner)
}

// cropped returns a part of a picture, with its corner at the origin.
func cropped(whole *image.NRGBA, part image.Rectangle) *image.NRGBA {
	result := image.NewNRGBA(image.Rectangle{Max: part.Size()})
	draw.Draw(result, result.Rect, whole, part.Min, draw.Src)
	return result
}

func TestMapsLookAsTiledDrawsThem(t *testing.T) {
	st := newMapStage(t)
	// tmxrasterizer 1.8 reads no templates, so it is given the bush in full.
	given := map[string]string{}
	for _, name := range []string{"objects", "isometric-objects"} {
		given[name] = st.vary(name, name+"-detached", `template="../sets/bush.tx"`, `gid="31" width="20" height="12"`)
	}
	tiled := newRasteriser(t, st.files)
	random := rand.New(rand.NewPCG(1, 2))

	for _, sample := range samples.Maps() {
		if sample.Outlines || sample.Newer {
			continue
		}
		data := st.show(sample.Path).Data()
		under := backdrop
		if data.Background.A != 0 { // tmxrasterizer leaves it out
			under = render.Color(data.Background)
		}
		path := sample.Path
		if detached, found := given[sample.Name]; found {
			path = detached
		}
		want := tiled.draw(path, under, "--advance-animations", st.clock())
		area := rasterisedArea(data, want.Rect.Size())
		st.frameOn(area)
		got := st.shoot(0)

		switch {
		case sample.Blended: // Mesa rounds each of a blend's two products to a byte, and Qt only their sum
			got.equals(sample.Name, want, 1)
		case sample.Resampled: // the middle of a pixel may lie just between two texels of a turned tile
			if count, _ := got.differences(want, 0); count > area.Dx()*area.Dy()/64 {
				t.Errorf("%s: %d pixels differ", sample.Name, count)
			}
		default:
			got.equals(sample.Name, want, 0)
		}

		// A small view misses no tile that reaches into it.
		for i := 0; i < 6 && sample.Name != "parallax" && !sample.Resampled; i++ {
			part := image.Rect(0, 0, 14, 10).Add(image.Pt(random.IntN(area.Dx()-14), random.IntN(area.Dy()-10)))
			st.frameOn(part.Add(area.Min))
			st.shoot(0).equals(fmt.Sprint(sample.Name, part), cropped(got.NRGBA, part), 0)
		}
	}
}

func TestAnOpaqueTintIsExact(t *testing.T) {
	st := newMapStage(t)
	path := st.vary("tint", "opaque-tint", "#c080ffff", "#80ffff")
	st.show(path)
	st.frameOn(image.Rect(0, 0, 128, 96))
	st.shoot(0).equals("tinted", newRasteriser(t, st.files).draw(path, backdrop), 0)
}

func TestABackgroundLiesBehindAFiniteMapAndAllAroundAnInfiniteOne(t *testing.T) {
	st := newMapStage(t)
	st.show(st.vary("isometric", "finite", "<map", `<map backgroundcolor="#ff0000"`))
	st.frameOn(image.Rect(-10, -50, 290, 150))
	got := st.shoot(0)
	got.want("inside", red, 10, 50, 10+223, 50+111)
	got.want("outside", backdrop, 9, 50, 10+224, 50+111, 10+223, 50+112)

	st.show(st.vary("infinite", "endless", "<map", `<map backgroundcolor="#ff0000"`))
	st.lens().Center = vec(90000, 5000)
	got = st.shoot(0)
	got.fills("far away", red, got.Rect)
}

func TestAnimatedTilesKeepTiledsTime(t *testing.T) {
	st := newMapStage(t)
	tiled := newRasteriser(t, st.files)
	st.show("levels/animated.tmx")
	st.frameOn(image.Rect(0, 0, 128, 96))
	seen := map[render.Color]bool{}
	for _, ticks := range []int{0, 7, 11, 4} { // each of the three frames, and then the first again
		for range ticks {
			st.must(st.Tick())
		}
		got := st.shoot(0)
		got.equals("after "+st.clock()+" ms", tiled.draw("levels/animated.tmx", backdrop, "--advance-animations", st.clock()), 0)
		seen[got.color(0, 0)] = true
	}
	if len(seen) != 3 {
		t.Errorf("the tile has shown %d frames, want 3", len(seen))
	}
}

// tmxrasterizer knows no parallax, so it is given the offset that the camera's place should cause.
func TestEachCameraHasItsOwnParallax(t *testing.T) {
	st := newMapStage(t)
	left := st.vary("parallax", "left", `name="walls"`, `name="walls" offsetx="-12" offsety="-4"`)
	right := st.vary("parallax", "right", `name="walls"`, `name="walls" offsetx="18" offsety="5"`)
	tiled := newRasteriser(t, st.files)
	st.show("levels/parallax.tmx")

	// The layer's factors are 0.25 and 0.5, and the origin is at 64, 48.
	st.resize(128, 64, 1)
	*st.lens() = render.Camera{Center: vec(64-16, -(48 - 8)), Viewport: render.Rect{Max: vec(0.5, 1)}}
	st.View().Spawn(render.Camera{Center: vec(64+24, -(48 + 10)), Viewport: render.Rect{Min: vec(0.5, 0), Max: vec(1, 1)}})
	got := st.shoot(0)

	half := image.Rect(0, 0, 64, 64)
	under := render.Hex(0x203040)
	want := cropped(tiled.draw(left, under), half.Add(image.Pt(48-32+12, 40-32+4)))
	picture{cropped(got.NRGBA, half), t}.equals("left", want, 0)
	want = cropped(tiled.draw(right, under), half.Add(image.Pt(88-32, 58-32)))
	picture{cropped(got.NRGBA, half.Add(image.Pt(64, 0))), t}.equals("right", want, 0)
}

func TestTilesMeetWithoutGapsOrOverlaps(t *testing.T) {
	st := newMapStage(t)
	st.paint("art/ground.png", 64, 48, func(int, int) render.Color { return white })
	random := rand.New(rand.NewPCG(3, 4))
	st.resize(40, 40, 1)
	for name, attributes := range map[string]string{"opaque": "", "translucent": `opacity="0.5" parallaxx="0.7" offsety="0.3"`} {
		st.show(st.vary("flips", name, `name="floor"`, `name="floor" `+attributes))
		for i := range 60 {
			corner := vec(random.Float32(), random.Float32()).Mul(float32(1 + i%3*5000))
			st.move(corner)
			*st.lens() = render.Camera{Center: corner.Add(vec(70+random.Float32(), -48-random.Float32())), Zoom: 0.8 + 3*random.Float32(), Background: black}
			if i%2 == 1 {
				st.lens().Angle = random.Float32() * 7
			}
			got := st.shoot(0)
			if got.color(0, 0).R < 127 {
				t.Fatalf("%s: the map is not in sight", name)
			}
			got.fills(fmt.Sprint(name, *st.lens()), got.color(0, 0), got.Rect)
		}
	}
}

func TestLayersBlendInTheirModes(t *testing.T) {
	st := newMapStage(t)
	st.paint("art/ground.png", 64, 48, func(int, int) render.Color { return rgb(100, 200, 0) })
	st.lens().Background = rgb(100, 100, 100)
	for mode, want := range map[string]render.Color{"add": rgb(200, 255, 100), "multiply": rgb(39, 78, 0), "screen": rgb(161, 222, 100)} {
		st.show(st.vary("flips", mode, `name="floor"`, `name="floor" mode="`+mode+`"`))
		st.shoot(0).want(mode, want, 0, 0, 127, 95)
	}
	st.show(st.vary("flips", "overlay", `name="floor"`, `name="floor" mode="overlay"`))
	st.shoot(0).want("overlay", rgb(100, 200, 0), 0, 0)
	st.reported(`layer "floor": the blend mode "overlay" is drawn as normal`)
}

func TestBadTilesAndMissingImagesShowThePlaceholder(t *testing.T) {
	st := newMapStage(t)
	checks := func(what string) {
		t.Helper()
		got := st.shoot(0)
		got.want(what, magenta, 1, 1, 14, 14)
		got.want(what, black, 14, 1, 1, 14)
	}
	st.show(st.vary("animated", "bad-tile", "\n1,2,", "\n99,2,"))
	checks("a tile out of range")
	st.reported("99")
	st.show(st.vary("flips", "no-image", "ground.png", "lost.png"))
	checks("a missing image")
	st.reported("lost.png")

	st.show(st.vary("image", "no-sky", `offsetx="21" offsety="9"><image source="../art/sky.png" width="40" height="28"`,
		`><image source="gone.png" trans="ff00ff" width="16" height="16"`))
	checks("a missing image layer")
	st.reported("gone.png")
}

func TestAnImageWithATransparentColourReloads(t *testing.T) {
	st := newMapStage(t)
	st.show("levels/margins.tmx")
	before := st.shoot(0)
	st.paint("art/forêt noire/murs.png", 58, 40, func(x, _ int) render.Color { return [...]render.Color{magenta, red}[x%2] })
	got := st.shoot(0)
	got.want("a painted texel", red, 0, 0)
	got.want("a transparent texel over the notch", before.color(15, 0), 15, 0)
}

func TestEditsAndHiddenLayersAreDrawn(t *testing.T) {
	st := newMapStage(t)
	edited := st.vary("margins", "edited", "\n1,2,3,", fmt.Sprintf("\n0,%d,3,", uint32(7|mapfile.FlipX)), `name="walls"`, `name="walls" visible="0"`)
	st.show(edited)
	want := st.shoot(0)

	level := st.show("levels/margins.tmx")
	original := st.shoot(0)
	var before engine.Snapshot
	st.must(before.Take(st.App))
	floor := level.Layer("floor")
	floor.SetCell(0, 0, 0)
	floor.SetCell(1, 0, floor.Cell(6, 0)|mapfile.FlipX)
	level.Layer("walls").SetHidden(true)
	st.shoot(0).equals("edited", want.NRGBA, 0)
	st.must(before.Restore(st.App))
	st.shoot(0).equals("restored", original.NRGBA, 0)
}

func TestARepeatedImageFillsAnyView(t *testing.T) {
	st := newMapStage(t)
	st.paint("art/sky.png", 2, 1, func(x, _ int) render.Color { return [...]render.Color{red, green}[x] })
	st.show("levels/image-repeated.tmx")
	st.lens().Center = vec(-5000, 7000)
	got := st.shoot(0)
	got.want("even pixels", green, 0, 0, 198, 199)
	got.want("odd pixels", red, 1, 0, 199, 199)

	st.lens().Zoom = 0.001
	far := st.shoot(0)
	for i := range 200 {
		if far.color(i, i) == backdrop {
			t.Fatalf("from afar, pixel %d,%[1]d is bare", i)
		}
	}
	if quads := len(st.window.list.Order); quads > 100 {
		t.Errorf("from afar, the images take %d quads", quads)
	}
}

func TestNewerTilesetsAreCutAndFitted(t *testing.T) {
	st := newMapStage(t)
	st.show("levels/margins.tmx")
	st.instance().Layer("walls").SetHidden(true)
	ground := st.shoot(0)
	st.show(st.vary("newer", "plain", ` mode="add"`, ""))
	got := st.shoot(0)
	// The first cell has the lower half of the ground's second tile.
	picture{cropped(got.NRGBA, image.Rect(0, 8, 16, 16)), t}.equals("a cut tile", cropped(ground.NRGBA, image.Rect(16, 8, 32, 16)), 0)
	// The fifth has a tile of 24 × 32, which shrinks to 12 × 16.
	if got.color(65, 8) != ground.color(65, 8) || got.color(66, 8) == ground.color(66, 8) || got.color(78, 8) != ground.color(78, 8) {
		t.Error("a fitted tile is not in the middle of its cell")
	}
}
