package render

import (
	"errors"
	"image/color"
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/tiles"
)

// This file finds the simulation's tile maps, and the entities that show their tiles. Package tiles draws them.

// MapLayers is the presentation resource that changes how the layers of tile maps are drawn. It holds them by name,
// without their groups, for every map. A change shows in the same frame.
//
// In Tiled, a layer's properties can order it too. This resource also serves LDtk, whose layers have no properties.
type MapLayers map[string]MapLayer

// MapLayer is an entry of [MapLayers]. The zero value changes nothing.
type MapLayer struct {
	// Layer is added to the Layer of the map's entity, for this layer and those over it. Unless it is zero, it
	// replaces the layer's property "layer".
	Layer Layer
	// ByY orders each tile among the entities that have a [ByY].
	ByY bool
	// Tint multiplies the layer's colours, and its alpha.
	Tint Color
}

// mapDrawing is the presentation resource that the systems which draw maps have in common.
type mapDrawing struct {
	*mapScene `colonnade:"transient"`
}

// mapScene is the simulation's maps. It is the tiles.Host of its drawer.
type mapScene struct {
	period   time.Duration // of a tick
	drawer   *tiles.Drawer // nil in an app without tilemap.Install
	settings *MapLayers
	*mapReader

	maps   []tiles.Map // those of this frame, in the order of their entities
	shaded []batch.Bounds
}

func installMaps(app *engine.App) {
	engine.Resource[mapDrawing](app.View()).mapScene = &mapScene{period: app.Period()}
	if layers := engine.Resource[MapLayers](app.View()); *layers == nil {
		*layers = MapLayers{} // so that a game can add to it
	}
}

func mapSceneOf(s *engine.System) *mapScene { return engine.Resource[mapDrawing](s).mapScene }

func (m *mapScene) Slot(image asset.Image) uint16    { return m.assets.slot(&image) }
func (m *mapScene) Mipmapped(image asset.Image) bool { return m.assets.mipmaps.covers(image) }

func (m *mapScene) Setting(layer string) tiles.Setting {
	setting := (*m.settings)[layer]
	return tiles.Setting{Layer: int32(setting.Layer), ByY: setting.ByY, Tint: color.NRGBA(setting.Tint.orWhite())}
}

// drawMaps is the system that draws the maps, and adds what lies behind most entities to the views.
func drawMaps(s *engine.System) func() {
	maps := tilemap.ReadOf(s.Sim())
	if maps == (tilemap.Maps{}) {
		return checkNoMaps(s)
	}

	list := engine.Resource[batch.List](s)
	rigs := rigsOf(s)
	scene := mapSceneOf(s)
	scene.mapReader = newMapReader(s)
	scene.settings = engine.ReadResource[MapLayers](s)
	scene.drawer = tiles.NewDrawer(list, scene.assets.library, scene)
	return func() {
		scene.maps = scene.read(scene.maps, maps)
		scene.drawer.Begin(time.Duration(s.Ticks()) * scene.period)
		for view := range list.Views {
			snaps := slices.ContainsFunc(rigs.grids, func(g pixelGrid) bool { return g.camera == list.Views[view].Camera })
			for i := range scene.maps {
				scene.drawer.Draw(&scene.maps[i], view, snaps)
			}
		}
		scene.drawer.AddBehind()
	}
}

// checkNoMaps returns the work of drawMaps in an app that has not installed maps.
func checkNoMaps(s *engine.System) func() {
	maps := archetype.NewQuery1[tilemap.Map](s.Sim(), archetype.Read[tilemap.Map]())
	return func() {
		if maps.Count() > 0 {
			s.Fail(errors.New("render: an entity has a tilemap.Map, but nothing reads its file; call tilemap.Install where the simulation's systems are added"))
		}
	}
}

// finishMaps is the system that adds the rest of the maps to the views, once those have their entities.
func finishMaps(s *engine.System) func() {
	engine.Resource[batch.List](s) // the drawer writes to it
	scene := mapSceneOf(s)
	return func() {
		if scene.drawer != nil {
			scene.drawer.AddInFront()
		}
	}
}

// addWalls makes the maps' solid outlines stop light. The list must have its lights, and its views their lighting.
func (m *mapScene) addWalls(list *batch.List) {
	if len(m.maps) == 0 {
		return
	}
	m.shaded = list.Lights.AppendShaded(m.shaded[:0], list.Views)
	for i := range m.maps {
		m.drawer.AddWalls(&m.maps[i], m.shaded)
	}
}
