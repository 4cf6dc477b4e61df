//go:build !js && !noinspector

package inspect

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file builds the scene view, a map of the world that the inspector shows in the browser. Each entity with a position
// is a dot. Outlines, such as those of colliders, are drawn as line segments, called strokes.

const (
	maxDots      = 16384
	maxNamedDots = 400 // with more in view, only the selected dot gets a name
	maxStrokes   = 16384
	maxOutlines  = 8 * maxStrokes // how many are examined, in view or not
	childRun     = 16             // children placed between checks of the clock; placing one walks up its ancestors
)

// box is a rectangle of the world. It is empty if Min is above Max.
type box struct{ Min, Max engine.Vec2 }

// add grows the box to include p.
func (b *box) add(p engine.Vec2) {
	if p.X < b.Min.X || p.Y < b.Min.Y || p.X > b.Max.X || p.Y > b.Max.Y {
		b.Min = engine.Vec2{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y)}
		b.Max = engine.Vec2{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y)}
	}
}

// overlaps reports whether the box overlaps the box around p and q. A point that is NaN overlaps nothing.
func (b *box) overlaps(p, q engine.Vec2) bool {
	return (p.X >= b.Min.X || q.X >= b.Min.X) && (p.X <= b.Max.X || q.X <= b.Max.X) &&
		(p.Y >= b.Min.Y || q.Y >= b.Min.Y) && (p.Y <= b.Max.Y || q.Y <= b.Max.Y)
}

// sceneRequest asks for the entities in a part of the world.
type sceneRequest struct {
	View      box
	Selected  entityID
	Selection []entityID             // more selected entities. Each has a dot, in view or not
	By        *archetype.ComponentID // the component that places entities. Position does if this is nil, or an entity lacks it
}

// isPoint reports whether a component can serve as a position. Some games have a type of their own in place of Position.
func isPoint(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[engine.Vec2]())
}

// positionComponent returns the component of an id, or Position if id is nil. It fails unless isPoint accepts the type.
func (i *Inspector) positionComponent(id *archetype.ComponentID) (archetype.ComponentInfo, error) {
	c, err := i.component(*cmp.Or(id, &i.ids.position))
	if err == nil && !isPoint(c.Type) {
		err = fmt.Errorf("the component %s is not a point", i.short(c.Name))
	}
	return c, err
}

// scene is the reply for the scene view.
type scene struct {
	Bounds  box      `json:"bounds"`  // encloses all entities, in view or not
	Visible int      `json:"visible"` // how many entities are in view
	Dots    []dot    `json:"dots"`    // a sample, if there are too many; see sampled
	Strokes []stroke `json:"strokes"`

	Tables []sceneTable `json:"tables"`
}

// sceneTable is a table that has entities in the scene.
type sceneTable struct {
	Components []archetype.ComponentID `json:"components"`
	Rows       int                     `json:"rows"`
	Example    string                  `json:"example"` // the name of one of its entities
}

// dot is one entity in the scene. Its JSON names are short, since a reply has thousands.
type dot struct {
	Entity entityID `json:"e"`
	X      float32  `json:"x"`
	Y      float32  `json:"y"`
	Table  int      `json:"t"` // an index of the scene's Tables
	Angle  *float32 `json:"a,omitempty"`
	Name   string   `json:"n,omitempty"`
	Parent entityID `json:"p,omitzero"`
	Off    bool     `json:"off,omitempty"` // it is disabled
}

// stroke is one line of an outline.
type stroke struct {
	Entity entityID   `json:"e"`
	Ends   [4]float32 `json:"l"` // x and y of each end
	Faint  bool       `json:"faint,omitempty"`
}

// sceneBuilder makes one scene.
type sceneBuilder struct {
	*Inspector
	sceneRequest
	scene
	by    archetype.ComponentID // the component that places entities
	table archetype.Table       // the one that was visited last
	mask  uint32                // an entity is in the sample if its hash has none of these bits

	selected map[archetype.Entity]bool
	filter   [1024]bool // by index, modulo the length: a selected entity may have it. It spares most look-ups in selected
}

// scene returns the work that builds a scene. The work walks the tables, and may be spread over several frames.
func (i *Inspector) scene(r sceneRequest) work {
	const far = math.MaxFloat32
	by, err := i.positionComponent(r.By)
	if err != nil {
		return func(time.Time) (any, error) { return nil, err }
	}
	b := &sceneBuilder{Inspector: i, sceneRequest: r, by: by.ID}
	b.selected = map[archetype.Entity]bool{}
	for _, e := range append(r.Selection, r.Selected) {
		b.selected[e.Entity] = true
		b.filter[int(e.Index())%len(b.filter)] = true
	}
	b.Bounds = box{Min: engine.Vec2{X: far, Y: far}, Max: engine.Vec2{X: -far, Y: -far}}
	unplaced := func(t archetype.Table) bool { return !t.Has(by.ID) && !t.Has(i.ids.position) }
	walk := tableWalk{tables: slices.DeleteFunc(i.dynamic.Tables(), unplaced)}
	return func(until time.Time) (any, error) {
		if err := walk.run(until, b.visit); err != nil {
			return nil, err
		}
		b.annotate()
		b.outline()
		return &b.scene, nil
	}
}

// visit adds the entities of one chunk (a block of a table's rows), from the row first on, and returns how many rows it has dealt with.
func (b *sceneBuilder) visit(t archetype.Table, first int) int {
	entities := t.Entities(first)
	by := b.by
	if !t.Has(by) {
		by = b.ids.position
	}
	// A child's Position is relative to its parent, so its place in the world has to be worked out.
	children := by == b.ids.position && t.Has(b.ids.childOf)
	points := unsafe.Slice((*engine.Vec2)(t.Values(by, first).UnsafePointer()), len(entities)) // isPoint has checked the layout
	if t != b.table {
		b.table = t
		b.Tables = append(b.Tables, sceneTable{Components: idsOf(t.Components()), Rows: t.Len(), Example: b.nameOf(entities[0])})
	}
	if children {
		entities = entities[:min(len(entities), childRun)]
	}

	for n, e := range entities {
		at := points[n]
		if children {
			placed, _ := b.transforms.Value(e)
			at = placed.Position
		}
		if !finite(at) {
			continue
		}
		b.Bounds.add(at)
		if b.View.overlaps(at, at) {
			b.Visible++
		} else if !b.isSelected(e) {
			continue
		}
		if b.sampled(e) {
			b.Dots = append(b.Dots, dot{Entity: entityID{e}, X: at.X, Y: at.Y, Table: len(b.Tables) - 1})
		}
	}

	// Halve the sample until it fits.
	for len(b.Dots) > maxDots && b.mask != math.MaxUint32 {
		b.mask = b.mask>>1 | 1<<31 // one more high bit
		b.Dots = slices.DeleteFunc(b.Dots, func(d dot) bool { return !b.sampled(d.Entity.Entity) })
	}
	return len(entities)
}

// sampled reports whether e is in the sample. That depends on a hash of its index, so the
// same entities are drawn from one scene to the next, and do not flicker.
func (b *sceneBuilder) sampled(e archetype.Entity) bool {
	// The constants only scramble the bits.
	hash := e.Index() * 0x9e3779b9
	hash = (hash ^ hash>>15) * 0x85ebca6b
	return hash&b.mask == 0 || b.isSelected(e)
}

func (b *sceneBuilder) isSelected(e archetype.Entity) bool {
	return b.filter[int(e.Index())%len(b.filter)] && b.selected[e]
}

// annotate gives the dots their names, parents and angles. With more than maxNamedDots, these details would be unreadable,
// so only the selected dot gets them.
func (b *sceneBuilder) annotate() {
	for n := range b.Dots {
		d := &b.Dots[n]
		e := d.Entity.Entity
		if len(b.Dots) > maxNamedDots && !b.selected[e] {
			continue
		}
		d.Name = b.nameOf(e)
		d.Off = !b.world.Enabled(e)
		d.Parent.Entity, _ = b.parents.Target(e)
		placed, _ := b.transforms.Value(e)
		if b.rotations.Has(e) && finite(engine.Vec2{X: placed.Angle}) {
			d.Angle = &placed.Angle
		}
	}
}

// outline adds the lines of [Options.Outlines] that are in view.
func (b *sceneBuilder) outline() {
	if b.options.Outlines == nil {
		return
	}
	left := maxOutlines
	for o := range b.options.Outlines {
		left--
		if left < 0 || len(b.Strokes) == maxStrokes {
			break
		}
		if finite(o.From) && finite(o.To) && b.View.overlaps(o.From, o.To) {
			b.Strokes = append(b.Strokes, stroke{
				Entity: entityID{o.Entity},
				Ends:   [4]float32{o.From.X, o.From.Y, o.To.X, o.To.Y},
				Faint:  o.Faint,
			})
		}
	}
}
