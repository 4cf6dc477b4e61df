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

const (
	maxDots      = 16384
	maxNamedDots = 400
	maxStrokes   = 16384
	maxOutlines  = 8 * maxStrokes // that are looked at
	childRun     = 16             // a child is placed by climbing, which can take long
)

// box is a rectangle of the world. It is empty if Min is above Max.
type box struct{ Min, Max engine.Vec2 }

func (b *box) add(p engine.Vec2) {
	if p.X < b.Min.X || p.Y < b.Min.Y || p.X > b.Max.X || p.Y > b.Max.Y {
		b.Min = engine.Vec2{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y)}
		b.Max = engine.Vec2{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y)}
	}
}

// meets reports whether the box overlaps that of two points. One that is NaN meets nothing.
func (b *box) meets(p, q engine.Vec2) bool {
	return (p.X >= b.Min.X || q.X >= b.Min.X) && (p.X <= b.Max.X || q.X <= b.Max.X) &&
		(p.Y >= b.Min.Y || q.Y >= b.Min.Y) && (p.Y <= b.Max.Y || q.Y <= b.Max.Y)
}

type sceneRequest struct {
	View     box
	Selected handle
	By       *archetype.ComponentID // that places entities, if not Position
}

// planar reports whether a component can place entities. Some games have one of their own in place of Position.
func planar(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.ConvertibleTo(reflect.TypeFor[engine.Vec2]())
}

func (i *Inspector) placer(id *archetype.ComponentID) (archetype.ComponentInfo, error) {
	c, err := i.component(*cmp.Or(id, &i.ids.position))
	if err == nil && !planar(c.Type) {
		err = fmt.Errorf("a %s is not a point", i.short(c.Name))
	}
	return c, err
}

type scene struct {
	Bounds  box      `json:"bounds"` // of everything
	Visible int      `json:"visible"`
	Dots    []dot    `json:"dots"` // a steady sample, if there are too many
	Strokes []stroke `json:"strokes"`

	Tables []sceneTable `json:"tables"`
}

type sceneTable struct {
	Components []archetype.ComponentID `json:"components"`
	Rows       int                     `json:"rows"`
	Example    string                  `json:"example"` // the name of one of them
}

type dot struct {
	Entity handle   `json:"e"`
	X      float32  `json:"x"`
	Y      float32  `json:"y"`
	Table  int      `json:"t"`
	Angle  *float32 `json:"a,omitempty"`
	Name   string   `json:"n,omitempty"`
	Parent handle   `json:"p,omitzero"`
	Off    bool     `json:"off,omitempty"`
}

type stroke struct {
	Entity handle     `json:"e"`
	Ends   [4]float32 `json:"l"`
	Faint  bool       `json:"faint,omitempty"`
}

// surveyor makes one scene.
type surveyor struct {
	*Inspector
	sceneRequest
	scene
	by    archetype.ComponentID
	table archetype.Table
	mask  uint32 // an entity is in the sample if its hash has none of these bits
}

func (i *Inspector) scene(r sceneRequest) work {
	const far = math.MaxFloat32
	by, err := i.placer(r.By)
	if err != nil {
		return func(time.Time) (any, error) { return nil, err }
	}
	v := &surveyor{Inspector: i, sceneRequest: r, by: by.ID}
	v.Bounds = box{engine.Vec2{X: far, Y: far}, engine.Vec2{X: -far, Y: -far}}
	s := sweep{tables: slices.DeleteFunc(i.dynamic.Tables(), func(t archetype.Table) bool { return !t.Has(by.ID) })}
	return func(until time.Time) (any, error) {
		if err := s.run(until, v.visit); err != nil {
			return nil, err
		}
		v.annotate()
		v.outline()
		return &v.scene, nil
	}
}

func (v *surveyor) visit(t archetype.Table, first int) int {
	entities := t.Entities(first)
	children := v.by == v.ids.position && t.Has(v.ids.childOf)
	points := unsafe.Slice((*engine.Vec2)(t.Values(v.by, first).UnsafePointer()), len(entities)) // the type is planar
	if t != v.table {
		v.table, v.Tables = t, append(v.Tables, sceneTable{idsOf(t.Components()), t.Len(), v.nameOf(entities[0])})
	}
	if children {
		entities = entities[:min(len(entities), childRun)]
	}
	for n, e := range entities {
		at := points[n]
		if children {
			placed, _ := v.transforms.Value(e)
			at = placed.Position
		}
		if !finite(at) {
			continue
		}
		v.Bounds.add(at)
		if v.View.meets(at, at) {
			v.Visible++
		} else if e != v.Selected.Entity {
			continue
		}
		if v.sampled(e) {
			v.Dots = append(v.Dots, dot{Entity: handle{e}, X: at.X, Y: at.Y, Table: len(v.Tables) - 1})
		}
	}
	for len(v.Dots) > maxDots && v.mask != math.MaxUint32 {
		v.mask = v.mask>>1 | 1<<31
		v.Dots = slices.DeleteFunc(v.Dots, func(d dot) bool { return !v.sampled(d.Entity.Entity) })
	}
	return len(entities)
}

// sampled keeps the same entities from one scene to the next, so that they do not flicker.
func (v *surveyor) sampled(e archetype.Entity) bool {
	hash := e.Index() * 0x9e3779b9
	return (hash^hash>>15)*0x85ebca6b&v.mask == 0 || e == v.Selected.Entity
}

// annotate adds what could not be made out in a crowd.
func (v *surveyor) annotate() {
	for n := range v.Dots {
		d := &v.Dots[n]
		e := d.Entity.Entity
		if len(v.Dots) > maxNamedDots && e != v.Selected.Entity {
			continue
		}
		d.Name, d.Off = v.nameOf(e), !v.world.Enabled(e)
		d.Parent.Entity, _ = v.parents.Target(e)
		if placed, _ := v.transforms.Value(e); v.rotations.Has(e) && finite(engine.Vec2{X: placed.Angle}) {
			d.Angle = &placed.Angle
		}
	}
}

func (v *surveyor) outline() {
	if v.options.Outlines == nil {
		return
	}
	left := maxOutlines
	for o := range v.options.Outlines {
		left--
		if left < 0 || len(v.Strokes) == maxStrokes {
			break
		}
		if finite(o.From) && finite(o.To) && v.View.meets(o.From, o.To) {
			v.Strokes = append(v.Strokes, stroke{handle{o.Entity}, [4]float32{o.From.X, o.From.Y, o.To.X, o.To.Y}, o.Faint})
		}
	}
}
