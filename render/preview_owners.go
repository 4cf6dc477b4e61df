//go:build !js

package render

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/internal/remote"
	"github.com/colonnade-engine/colonnade/storage"
)

// This file keeps track of which entity each record of a page view's picture shows, so that the page can pick by what is drawn. It
// also measures the records of the selected entities.

// maxBoxes is how many selected entities are measured. They are in every sample, so all their records must fit in a picture.
const maxBoxes = 2048

// owners knows whose records a draw list holds.
type owners struct {
	list     *batch.List
	entities []int64        // the numbers of those that have records; one may recur
	byWord   []remote.Owner // for the first word of each record
	quads    []remote.Owner

	selected map[archetype.Entity]*extent
	filter   [1024]bool // by index, modulo the length: a selected entity may have it. It spares most look-ups in selected
}

// extent is a rectangle in the frame of an entity, which is turned as the entity is.
type extent struct {
	frame engine.Transform
	Rect
	empty bool
}

func (x *extent) add(p engine.Vec2) {
	p = p.Sub(x.frame.Position).Rotated(-x.frame.Angle)
	if x.empty {
		x.Rect = Rect{p, p}
	}
	x.Rect = x.union(Rect{p, p})
	x.empty = false
}

// orientedBox is a rectangle of the world, which is turned about its centre.
type orientedBox struct {
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Angle  float32 `json:"angle"`
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
}

func (o *owners) reset(selected []int64, simulated *scene) {
	o.entities = o.entities[:0]
	o.byWord = o.byWord[:0]
	o.selected = map[archetype.Entity]*extent{}
	clear(o.filter[:])
	for _, number := range selected[:min(len(selected), maxBoxes)] {
		e := storage.Numbered(number)
		frame, _ := simulated.frames.Value(e)
		o.selected[e] = &extent{frame: frame, empty: true}
		o.filter[int(e.Index())%len(o.filter)] = true
	}
}

func (o *owners) wantsBox(e archetype.Entity) bool {
	return o.filter[int(e.Index())%len(o.filter)] && o.selected[e] != nil
}

// add notes that an item shows e. A solid shape is picked even where it is transparent.
func (o *owners) add(e archetype.Entity, item batch.Ref, solid bool) {
	if last := len(o.entities) - 1; last < 0 || o.entities[last] != e.Number() {
		o.entities = append(o.entities, e.Number())
	}
	owner := remote.Owner(len(o.entities))
	if solid {
		owner |= remote.Solid
	}
	o.byWord = append(o.byWord, make([]remote.Owner, len(o.list.Words)-len(o.byWord))...)
	for record := range o.list.RecordsOf(item) {
		o.byWord[record.Word()] = owner
		if o.wantsBox(e) {
			o.measure(o.selected[e], record)
		}
	}
}

// measure grows an extent to hold a record.
func (o *owners) measure(x *extent, record batch.Ref) {
	var at engine.Vec2
	var angle float32
	var corners []engine.Vec2
	if record&batch.IsSprite != 0 {
		s := batch.RecordsAt[batch.Sprite](o.list, record, 1, batch.SpriteWords).At(0)
		at = engine.Vec2{X: s.X, Y: s.Y}
		angle = s.Angle
		corners = o.spriteCorners(s)
	} else {
		s := batch.RecordsAt[batch.Shape](o.list, record, 1, batch.ShapeWords).At(0)
		at = engine.Vec2{X: s.X, Y: s.Y}
		angle = s.Angle
		corners = shapeCorners(s)
	}
	if angle == batch.QuarterTurn {
		angle = math.Pi / 2
	}
	for _, corner := range corners {
		x.add(at.Add(corner.Rotated(angle)))
	}
}

func (o *owners) spriteCorners(s *batch.Sprite) []engine.Vec2 {
	sprite := Sprite{Size: s.Size, Region: Region(s.Region)}
	size := sprite.size(sprite.texels(&o.list.Images.Table[s.Image]))
	if s.FlipX {
		size.X = -size.X
	}
	if s.FlipY {
		size.Y = -size.Y
	}
	return cornersAround(times(s.Anchor, size).Mul(-1), size.Mul(0.5))
}

func shapeCorners(s *batch.Shape) []engine.Vec2 {
	g := &s.Geometry
	if s.Kind == batch.Triangle {
		return []engine.Vec2{{X: g[0], Y: g[1]}, {X: g[2], Y: g[3]}, {X: g[4], Y: g[5]}}
	}
	return cornersAround(engine.Vec2{}, engine.Vec2{X: g[0], Y: g[1]})
}

func cornersAround(center, half engine.Vec2) []engine.Vec2 {
	other := engine.Vec2{X: half.X, Y: -half.Y}
	return []engine.Vec2{center.Add(half), center.Add(other), center.Sub(half), center.Sub(other)}
}

// boxes returns the box of each selected entity that is drawn. That of a tile map is its whole area, and not just the part in view.
func (o *owners) boxes(maps map[string]Rect) map[string]orientedBox {
	boxes := map[string]orientedBox{}
	for e, x := range o.selected {
		if area, isMap := maps[e.String()]; isMap {
			x = &extent{Rect: area}
		}
		center := x.frame.Position.Add(x.Center().Rotated(x.frame.Angle))
		size := x.Size()
		if !x.empty && isFinite(center.X, center.Y, x.frame.Angle, size.X, size.Y) {
			boxes[e.String()] = orientedBox{X: center.X, Y: center.Y, Angle: x.frame.Angle, Width: size.X, Height: size.Y}
		}
	}
	return boxes
}

// byQuad returns the owner of each quad of the finished list.
func (o *owners) byQuad() []remote.Owner {
	o.quads = resized(o.quads, len(o.list.Order))
	clear(o.quads)
	for i, record := range o.list.Order {
		if word := record.Word(); word < len(o.byWord) {
			o.quads[i] = o.byWord[word]
		}
	}
	return o.quads
}

// isFinite reports whether JSON can hold some numbers.
func isFinite(values ...float32) bool {
	for _, v := range values {
		if !(abs(v) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
