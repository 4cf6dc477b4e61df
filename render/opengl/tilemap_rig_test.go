//go:build cgo

package opengl

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"maps"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/samples"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/tiled"
)

// backdrop lies behind the maps of the tests. No sample has its colour.
var backdrop = render.Hex(0x0a6478)

// mapStage is a stage that shows the sample maps through one camera.
type mapStage struct {
	*stage
	camera, level archetype.Entity
}

// bush takes the properties of the samples' bushes, which become entities.
type bush struct {
	Berries int
	Thorny  bool
	Sound   string
}

// newMapStage returns a stage of 200×200 pixels, whose camera has the world's origin at its top left corner.
func newMapStage(t *testing.T) *mapStage {
	t.Helper()
	return withMaps(offscreen(t))
}

func withMaps(plain *stage) *mapStage {
	st := &mapStage{stage: plain}
	tilemap.Install(st.App)
	tilemap.Define(st.App, "Bush", bush{})
	tilemap.Define(st.App, "Ghost")
	maps.Copy(st.files, samples.Files())
	st.camera = st.View().Spawn(render.Camera{Center: vec(100, -100), Background: backdrop})
	return st
}

func (st *mapStage) lens() *render.Camera {
	return archetype.Of[render.Camera](st.View()).Get(st.camera)
}

// show replaces the map, and runs a tick so that its objects are spawned.
func (st *mapStage) show(path string, components ...any) tilemap.Instance {
	st.t.Helper()
	st.Sim().Despawn(st.level)
	st.level = st.Sim().Spawn(append([]any{engine.Position{}, tilemap.Map{File: path}}, components...)...)
	st.must(st.Tick())
	return st.instance()
}

func (st *mapStage) instance() tilemap.Instance {
	in, _ := tilemap.Of(st.Sim()).Get(st.level)
	return in
}

// move puts the map's top left corner somewhere else, at once.
func (st *mapStage) move(to engine.Vec2) {
	*archetype.Of[engine.Position](st.Sim()).Get(st.level) = engine.Position(to)
	st.must(st.Tick())
}

// clock returns how many milliseconds the tiles' animations have run.
func (st *mapStage) clock() string {
	return strconv.FormatInt((time.Duration(st.Ticks()) * st.Period()).Milliseconds(), 10)
}

// vary writes a sample under another name, with some texts replaced by others, and returns its path.
func (st *mapStage) vary(sample, name string, replacements ...string) string {
	st.t.Helper()
	text := string(st.files["levels/"+sample+".tmx"].Data)
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(text, replacements[i]) {
			st.t.Fatalf("the sample %s has no %s", sample, replacements[i])
		}
		text = strings.Replace(text, replacements[i], replacements[i+1], 1)
	}
	path := "levels/" + name + ".tmx"
	st.files[path] = &fstest.MapFile{Data: []byte(text)}
	return path
}

// frameOn makes the picture show a rectangle of the map's pixels.
func (st *mapStage) frameOn(area image.Rectangle) {
	st.resize(area.Dx(), area.Dy(), 1)
	st.lens().Center = vec(float32(area.Min.X+area.Max.X)/2, -float32(area.Min.Y+area.Max.Y)/2)
}

// rasteriser runs Tiled's tmxrasterizer on a copy of some files.
type rasteriser struct {
	t     *testing.T
	files map[string][]byte
}

func newRasteriser(t *testing.T, files fstest.MapFS) rasteriser {
	r := rasteriser{t, map[string][]byte{}}
	for path, file := range files {
		r.files[path] = file.Data
	}
	return r
}

// draw returns the picture of a map, laid over a colour.
func (r rasteriser) draw(path string, under render.Color, options ...string) *image.NRGBA {
	r.t.Helper()
	file, err := tiled.Draw(r.t.Context(), tiled.Request{Files: r.files, Map: path, Options: options})
	if err != nil {
		r.t.Fatal(err)
	}
	drawn, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		r.t.Fatal(err)
	}
	return laidOver(drawn, under)
}

func laidOver(top image.Image, under render.Color) *image.NRGBA {
	result := image.NewNRGBA(top.Bounds())
	for y := range result.Rect.Dy() {
		for x := range result.Rect.Dx() {
			c, _ := color.NRGBAModel.Convert(top.At(x, y)).(color.NRGBA)
			result.SetNRGBA(x, y, color.NRGBA(under.Lerp(render.Color{R: c.R, G: c.G, B: c.B, A: 255}, float32(c.A)/255)))
		}
	}
	return result
}

// gap returns the greatest difference between two colours in any channel.
func gap(a, b color.NRGBA) int {
	apart := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B))
}

// differences counts the pixels that are further from those of want than a tolerance, and returns the first.
func (p picture) differences(want *image.NRGBA, tolerance int) (count int, first image.Point) {
	p.t.Helper()
	if p.Rect != want.Rect {
		p.t.Fatalf("the picture is %v, want %v", p.Rect, want.Rect)
	}
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if gap(p.NRGBAAt(x, y), want.NRGBAAt(x, y)) > tolerance {
				if count == 0 {
					first = image.Pt(x, y)
				}
				count++
			}
		}
	}
	return count, first
}

// equals checks every pixel.
func (p picture) equals(what string, want *image.NRGBA, tolerance int) {
	p.t.Helper()
	if count, at := p.differences(want, tolerance); count > 0 {
		p.t.Errorf("%s: %d pixels differ by more than %d; the first, %v, is %v, want %v", what, count, tolerance, at, p.NRGBAAt(at.X, at.Y), want.NRGBAAt(at.X, at.Y))
	}
}
