package tilemap

import (
	"image"
	"iter"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/outline"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Rect is an upright rectangle. It can be assigned to a render.Rect, and from one.
type Rect = struct{ Min, Max engine.Vec2 }

// Maps is the accessor for an app's maps. Make one with [Of] or [ReadOf]. The zero Maps has none.
//
// Its reading calls, and those of what it returns, are safe in a parallel loop.
type Maps struct{ a *accessor }

type accessor struct {
	registry  *registry
	files     data.Files[mapfile.Map]
	maps      archetype.ReadHandle[Map]
	positions archetype.ReadHandle[engine.Position]
	writable  bool
}

// Of returns an accessor that can edit maps. Call it in the set-up of a simulation system, or pass app.Sim().
func Of(in engine.Scope) Maps {
	m := ReadOf(in)
	if m.a == nil {
		panic("tilemap: Of: the app has no maps; call tilemap.Install first")
	}
	engine.Resource[access](in)
	m.a.writable = true
	return m
}

// ReadOf returns an accessor that only reads. A presentation system passes s.Sim(). In an app without [Install], it
// returns the zero Maps, and costs nothing.
func ReadOf(in engine.Scope) Maps {
	r := *engine.Service[*registry](in)
	if r == nil {
		return Maps{}
	}
	s, isSystem := in.(*engine.System)
	if isSystem && s.Sim() != in || in == engine.Scope(r.view) {
		panic("tilemap: ReadOf: maps are in the simulation, and the scope is the presentation's; pass s.Sim(), and to edit a map send a command")
	}
	engine.ReadResource[access](in)
	return Maps{&accessor{
		registry:  r,
		files:     r.format.FilesOf(in),
		maps:      archetype.ReadOf[Map](in),
		positions: archetype.ReadOf[engine.Position](in),
	}}
}

// Get returns an entity's map, even if the entity is disabled. It reads the file if that has not been done.
func (m Maps) Get(e archetype.Entity) (Instance, bool) {
	if m.a == nil {
		return Instance{}, false
	}
	i, found := m.a.registry.search(e)
	if !found {
		return Instance{}, false
	}
	return m.a.instance(m.a.registry.maps[i])
}

// All yields the maps that are not disabled, in the order of their entities.
func (m Maps) All() iter.Seq[Instance] {
	return func(yield func(Instance) bool) {
		for i := 0; ; {
			in, ok := m.next(&i)
			if !ok || !yield(in) {
				return
			}
		}
	}
}

// next returns the first map that is not disabled from an index on, and moves the index past it.
func (m Maps) next(index *int) (Instance, bool) {
	for m.a != nil && *index < len(m.a.registry.maps) {
		p := m.a.registry.maps[*index]
		*index++
		if !m.a.registry.enabled(p.entity) {
			continue
		}
		if in, ok := m.a.instance(p); ok {
			return in, true
		}
	}
	return Instance{}, false
}

// First returns the first of All, for a game that has one map at a time. If there is none, it returns the zero Instance.
func (m Maps) First() Instance {
	in, _ := m.next(new(int))
	return in
}

func (a *accessor) instance(p *placed) (Instance, bool) {
	component, ok := a.maps.Value(p.entity)
	if !ok {
		return Instance{}, false
	}
	position, _ := a.positions.Value(p.entity)
	if !isFinite(position.Vec()) { // the system that spawns objects reports it
		position = engine.Position{}
	}
	version, file := a.open(component.File)
	return Instance{content: p.contentFor(a.registry, component.File, file), origin: position.Vec(), version: version, writable: a.writable}, true
}

// noFile stands for a file that could not be read.
var noFile = &mapfile.Map{Grid: mapfile.Grid{CellSize: image.Pt(1, 1)}, Tiles: make([]mapfile.Tile, 1)}

func (a *accessor) open(name string) (data.Version, *mapfile.Map) {
	if name == "" {
		return 0, noFile
	}
	version := a.files.Open(name)
	if file := a.files.Get(version); file != nil {
		return version, file
	}
	return version, noFile
}

// isFinite relies on infinity and NaN being the only values that do not cancel themselves.
func isFinite(v engine.Vec2) bool { return v.Sub(v) == engine.Vec2{} }

// Instance is one entity's map, with its edits, at its place in the world. Get it anew in each run of a system.
// The zero Instance is a map without layers, and so is one whose file could not be read.
type Instance struct {
	content  *content
	origin   engine.Vec2
	version  data.Version
	writable bool
}

// Entity returns the entity that has the [Map].
func (in Instance) Entity() archetype.Entity {
	if in.content == nil {
		return archetype.Entity{}
	}
	return in.content.placed.entity
}

// Data returns what the file says, without edits. It is never nil, and must not be changed. A reload gives another pointer.
func (in Instance) Data() *mapfile.Map {
	if in.content == nil {
		return noFile
	}
	return in.content.file
}

// Origin returns the position of the map's entity.
func (in Instance) Origin() engine.Vec2 { return in.origin }

// Bounds returns the part of the world that the map's cells cover.
func (in Instance) Bounds() Rect {
	if in.content == nil {
		return Rect{}
	}
	box := in.content.bounds
	return Rect{Min: in.origin.Add(narrow(box.Min)), Max: in.origin.Add(narrow(box.Max))}
}

// CellAt returns the column and the row of the cell at a position in the world. It may be outside the map.
func (in Instance) CellAt(position engine.Vec2) (x, y int) {
	return in.Data().Grid.CellAt(in.toPixels(position))
}

// Center returns the middle of a cell, in the world.
func (in Instance) Center(x, y int) engine.Vec2 { return in.toWorld(in.Data().Grid.Center(x, y)) }

// CellBehind returns the cell of the wall that a ray or a body has met, given the point and the normal out of the wall.
func (in Instance) CellBehind(point, normal engine.Vec2) (x, y int) {
	// A contact's point may be a little outside the wall, and a tile's shape may be thin.
	size := in.Data().Grid.CellSize
	depth := float32(min(size.X, size.Y)) / 8
	return in.CellAt(point.Sub(engine.Vec2{X: float32(normal.X * depth), Y: float32(normal.Y * depth)}))
}

func (in Instance) toPixels(position engine.Vec2) mapfile.Point {
	return mapfile.Point{X: position.X - in.origin.X, Y: in.origin.Y - position.Y}
}

func (in Instance) toWorld(p mapfile.Point) engine.Vec2 {
	return engine.Vec2{X: in.origin.X + p.X, Y: in.origin.Y - p.Y}
}

// upright converts a file's pixels, whose y runs down, to the map's frame, whose y runs up.
func upright(p mapfile.Point) outline.Point {
	return outline.Point{X: float64(p.X), Y: 0 - float64(p.Y)}
}

func narrow(p outline.Point) engine.Vec2 { return engine.Vec2{X: float32(p.X), Y: float32(p.Y)} }
