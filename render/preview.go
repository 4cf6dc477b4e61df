//go:build !js

package render

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/render/internal/atlas"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/gpu"
	"github.com/colonnade-engine/colonnade/render/internal/remote"
	"github.com/colonnade-engine/colonnade/render/internal/tiles"
)

// This file draws the scene of the inspector. Each of its pages has a pageView, with a draw list, atlases and a painter of its
// own, so the game's are only read. The painter's device records its calls, and the page repeats them in WebGL2.

const (
	maxPageViews = 8    // how many pages can look at once without having their atlases sent again and again
	quickItems   = 4096 // a picture of so many is painted in a small part of a turn
)

// Preview returns the value of inspect.Options.Preview, with which the inspector's scene shows what the game draws. It needs
// no window, no OpenGL and no cgo. Call it outside systems.
//
// It draws the entities of both worlds, the tile maps, the particles, and what the latest frame's pens drew in the world. It
// leaves out the screen's pens, lights and effects. It runs no system, and changes nothing that a hash covers.
func Preview(app *engine.App) func(request []byte) (step func(until time.Time) ([]byte, error)) {
	return newPreviewer(app).begin
}

func newPreviewer(app *engine.App) *previewer {
	sim := archetype.NewReadOnlyStage(app.Sim().World, "the preview")
	view := archetype.NewReadOnlyStage(app.View().World, "the preview")
	p := &previewer{
		app:       app,
		simulated: newScene(sim),
		presented: newScene(view),
		maps:      mapReaderIn(sim, app.Sim()),
		serial:    rand.Uint32() >> 1, // so that a page which outlives the program is not mistaken for one of the next's
	}
	p.simulated.frames = engine.TransformsOf(sim)
	p.presented.frames = engine.TransformsOf(view)
	p.maps.motion = p.simulated.frames
	return p
}

// previewer holds what the page views of one app share.
type previewer struct {
	app                  *engine.App
	simulated, presented *scene // they place entities as of the latest tick, without interpolation
	maps                 *mapReader

	allParticles batch.List // scratch space for those in view, before they are thinned out

	idle   []*pageView // those that wait for a request, the one that has waited longest first
	serial uint32      // of the latest picture
}

// pictureRequest is what a page asks for.
type pictureRequest struct {
	After  uint32 // the serial number of the page's latest picture, whose textures and programs it still has
	Center engine.Vec2
	Zoom   float32     // points to the unit
	Size   engine.Vec2 // in points
	Pixels image.Point

	MaxSide int  // of the page's textures
	Coarse  bool // see gpu.Device.GLSLHeader

	Selected []int64 // the numbers of the entities whose boxes are wanted
}

func (r *pictureRequest) check() error {
	switch {
	case r.MaxSide < atlas.MinSide:
		return fmt.Errorf("the browser allows textures of %d texels a side, and %d are needed", r.MaxSide, atlas.MinSide)
	case min(r.Pixels.X, r.Pixels.Y) < 1 || max(r.Pixels.X, r.Pixels.Y) > r.MaxSide:
		return fmt.Errorf("the picture cannot be %d×%d pixels; each side must be from 1 to %d", r.Pixels.X, r.Pixels.Y, r.MaxSide)
	case min(r.Zoom, r.Size.X, r.Size.Y) <= 0:
		return errors.New("the picture's zoom and size must be above zero")
	}
	return nil
}

// begin starts a picture. Its step returns nil until the picture is complete.
func (p *previewer) begin(request []byte) (step func(until time.Time) ([]byte, error)) {
	v, err := p.pageViewFor(request)
	if err != nil {
		return func(time.Time) ([]byte, error) { return nil, err }
	}
	v.restart()
	return func(until time.Time) ([]byte, error) {
		if v.walk.done {
			return v.finish()
		}
		v.addEntities(until)
		// Painting cannot be interrupted, so it waits for the next turn unless it is quick and this one has time left.
		if v.walk.done && v.walk.items <= quickItems && time.Now().Before(until) {
			return v.finish()
		}
		return nil, nil
	}
}

// pageViewFor returns the page view whose device is in the state that a request's page is in. The page view is not idle again until its
// picture is complete, so after an abandoned or failed picture the page gets a new one.
func (p *previewer) pageViewFor(request []byte) (v *pageView, err error) {
	var r pictureRequest
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, err
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(p.idle, func(v *pageView) bool { return v.serial == r.After }); i >= 0 {
		v = p.idle[i]
		p.idle = slices.Delete(p.idle, i, i+1)
	} else if v, err = p.newPageView(&r); err != nil {
		return nil, err
	}
	v.request = r
	return v, nil
}

// pageView draws the pictures of one page.
type pageView struct {
	*previewer
	request pictureRequest
	serial  uint32 // of its latest picture

	list    batch.List
	assets  *assetCache
	builder *builder
	tiles   mapScene
	device  *remote.Device
	painter *gpu.Painter

	walk    entityWalk
	owners  owners
	problem error // the first thing that the game itself would refuse to draw
	warning error // the first that the assets have caused since one of them last changed
}

func (p *previewer) newPageView(r *pictureRequest) (v *pageView, err error) {
	library := asset.Of(p.app)
	v = &pageView{previewer: p, device: remote.NewDevice(r.MaxSide, r.Coarse)}
	v.assets = newAssetCache(library, &v.list, engine.ReadResource[Mipmaps](p.app.View()), v.warn)
	v.assets.secondary = true
	v.builder = newBuilder(&v.list, v.assets, nil, v.report)
	v.builder.divert = v.visit

	reader := *p.maps
	reader.assets = v.assets
	reader.fail = v.report
	v.tiles = mapScene{mapReader: &reader, settings: engine.ReadResource[MapLayers](p.app.View())}
	v.tiles.drawer = tiles.NewDrawer(&v.list, library, &v.tiles)
	v.tiles.drawer.Added = v.claim

	v.owners.list = &v.list
	v.painter, err = gpu.NewPainter(v.device)
	return v, err
}

func (v *pageView) report(err error) {
	if v.problem == nil {
		v.problem = err
	}
}

// warn keeps a warning for the page. The game's renderer logs its own, which each page would otherwise repeat.
func (v *pageView) warn(err error) {
	if v.warning == nil {
		v.warning = err
	}
}

// restart empties the draw list, and adds the view that the page has asked for.
func (v *pageView) restart() {
	r := &v.request
	game := engine.ReadResource[batch.List](v.app.View())
	v.list.Reset()
	v.list.Time = game.Time
	if v.assets.libraryVersion != v.assets.library.Version() {
		v.warning = nil
	}
	v.assets.refresh()
	v.owners.reset(r.Selected, v.simulated)
	v.walk = entityWalk{halvings: v.walk.halvings}
	v.problem = nil

	screen := Screen{Size: r.Size, Pixels: r.Pixels}
	screen.placePicture(&v.list)
	camera := Camera{Center: r.Center, Zoom: r.Zoom, Background: Color(game.Background)}
	addView(&v.list, archetype.Entity{}, &shot{steady: camera, shown: camera, size: r.Size}, batch.Gap{}, &v.list.Surface)
	leaveOutInsets(&v.list.Views[0], game.Views)
}

// pictureNotes is what a page is told about a picture, besides how to draw it.
type pictureNotes struct {
	Boxes   map[string]orientedBox `json:"boxes"`   // of the selected entities that are drawn, by ID
	Maps    map[string]Rect        `json:"maps"`    // the area of each tile map, in view or not
	Sampled bool                   `json:"sampled"` // some things in view are left out
	Problem string                 `json:"problem"`
}

// finish adds the maps, the game's pens and the particles to the entities, and returns the whole picture.
func (v *pageView) finish() ([]byte, error) {
	notes := pictureNotes{Maps: v.addMaps()}
	fewerCalls := v.addPens()
	fewerParticles := v.addParticles()
	notes.Sampled = fewerCalls || fewerParticles || v.walk.halvings > 0
	notes.Boxes = v.owners.boxes(notes.Maps)
	if err := v.painter.Paint(&v.list); err != nil {
		return nil, err
	}
	if problem := cmp.Or(v.problem, v.warning); problem != nil {
		notes.Problem = problem.Error()
	}
	v.device.SetOwners(v.owners.byQuad(), v.owners.entities)
	v.relax()

	v.previewer.serial++
	v.serial = v.previewer.serial
	text, err := json.Marshal(notes)
	if err != nil {
		return nil, err
	}
	if len(v.idle) == maxPageViews {
		v.idle = slices.Delete(v.idle, 0, 1)
	}
	v.idle = append(v.idle, v)
	return v.device.Finish(v.serial, text), nil
}

// addMaps draws the tile maps, and returns their areas.
func (v *pageView) addMaps() map[string]Rect {
	maps := tilemap.ReadOf(v.app.Sim())
	if maps == (tilemap.Maps{}) {
		return nil
	}
	scene := &v.tiles
	scene.looks = cmp.Or(v.simulated.looks, &lookTable{})
	scene.maps = scene.read(scene.maps, maps)
	scene.drawer.Begin(time.Duration(v.app.Ticks()) * v.app.Period())
	areas := map[string]Rect{}
	for i := range scene.maps {
		m := &scene.maps[i]
		scene.drawer.Draw(m, 0, false)
		if area := Rect(m.Bounds()); isFinite(area.Min.X, area.Min.Y, area.Max.X, area.Max.Y) {
			areas[m.Entity().String()] = area
		}
	}
	scene.drawer.AddBehind()
	scene.drawer.AddInFront()
	return areas
}

// addPens copies what the game's pens drew in the world in its latest frame. It reports whether it left some out.
func (v *pageView) addPens() (sampled bool) {
	game := engine.ReadResource[shared](v.app.View()).assets
	if game == nil { // the renderer is not installed
		return false
	}
	handles := make([]asset.Image, len(game.list.Images.Table)) // by the game's slots
	for handle, cached := range game.images {
		handles[cached.slot] = handle
	}
	return v.list.CopyWorldCalls(game.list, func(slot uint16) uint16 {
		if source := game.list.Images.Table[slot].Source; source != 0 { // the game's painter has turned the record to its mipmaps
			slot = source
		}
		return v.assets.slot(&handles[slot])
	})
}

// addParticles draws the particles in view, as they were in the game's latest frame. It reports whether it left some out.
func (v *pageView) addParticles() (sampled bool) {
	state := engine.ReadResource[sharedParticles](v.app.View()).state
	if state == nil {
		return false
	}
	all := &v.allParticles
	all.Reset()
	all.Views = append(all.Views, v.list.Views[0]) // only for culling
	for _, pool := range state.pools {
		pool.draw(all, v.assets, state.point)
	}
	return v.list.CopyParticles(all)
}
