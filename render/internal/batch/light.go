package batch

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// This file holds a frame's lights, and turns those that reach a view into what a backend draws. A light that meets no
// occluder is one quad. Any other is cut into the triangles that it can see (light_shadow.go), so a shadow is just a
// place where nothing is drawn. The backend adds them all up in a light map, and multiplies the view by that.

// Lighting says how a view is lit.
type Lighting struct {
	On      bool
	Top     int32      // the highest layer that is lit
	Ambient [3]float32 // the light that is everywhere
	Texel   int        // the side of a texel of the light map, in pixels
	Feather float32    // the least width of a shadow's edge, in world units

	// These are set by [Lights.Build].
	Words  []LightWord // the records of lights and of wedges
	Order  []uint32    // first a word's index for each quad's light, and then a triangleRef for each triangle
	Quads  int         // how many of Order are quads
	Bounds Bounds      // holds all that the lights reach
}

// LightWord is the unit in which light.vert fetches records.
type LightWord [4]float32

// Light is a light, placed in the world. All its numbers are finite.
type Light struct {
	At       engine.Vec2
	Radius   float32 // positive
	Falloff  float32
	Color    [3]float32  // multiplied by the intensity
	Axis     engine.Vec2 // the direction of its cone, of length 1
	Outer    float32     // the cosine of the angle from Axis at which the light ends; AllRound if it has no cone
	Inner    float32     // the greater cosine at which it begins to fade
	Shadows  bool
	Softness float32 // the radius of its source
}

// AllRound is less than any cosine.
const AllRound = -2

// appendRecord appends the light's record, which light.vert reads.
func (l *Light) appendRecord(words []LightWord) []LightWord {
	return append(words,
		LightWord{l.At.X, l.At.Y, l.Radius, l.Falloff},
		LightWord{l.Color[0], l.Color[1], l.Color[2], l.Softness},
		LightWord{l.Axis.X, l.Axis.Y, l.Outer, 1 / max(l.Inner-l.Outer, 1e-7)})
}

func (l *Light) bounds() Bounds { return Bounds{l.At, l.At}.Grown(l.Radius) }

// shadedFrom returns the bounds of the occluders that can change how the light looks in a view.
func (l *Light) shadedFrom(v *View) Bounds {
	between := v.bounds().Union(Bounds{l.At, l.At}).Grown(l.Softness + v.Lighting.Feather)
	return between.intersect(l.bounds())
}

func (v *View) bounds() Bounds { return Bounds{v.Center.Sub(v.HalfExtent), v.Center.Add(v.HalfExtent)} }

// Lights holds a frame's lights and occluders.
type Lights struct {
	All []Light
	Occluders

	Built bool // Build has run, so nothing more may be added

	meshes []lightMesh // by view

	// The rest is scratch space for the view that is being built.
	view       *View
	grid       occluderGrid
	untraced   []untracedLight
	tracers    []*shadowTracer // by share of the work
	shares     int
	traceShare func(share int)
}

// lightMesh is the memory behind Lighting.Words and Lighting.Order.
type lightMesh struct {
	words []LightWord
	order []uint32
}

// untracedLight is a light whose shadows are yet to be found.
type untracedLight struct {
	*Light
	record uint32 // its index in the view's words
}

func (l *Lights) reset() {
	l.All = l.All[:0]
	l.Built = false
	l.Occluders.reset()
}

// ShadedFrom returns the bounds of the occluders that can matter to a view.
func (l *Lights) ShadedFrom(v *View) Bounds {
	bounds := NoBounds()
	if !v.Lighting.On {
		return bounds
	}
	seen := v.bounds()
	for i := range l.All {
		if light := &l.All[i]; light.Shadows && light.bounds().Overlaps(seen) {
			bounds = bounds.Union(light.shadedFrom(v))
		}
	}
	return bounds
}

// Build completes the Lighting of each view that is lit. Call it once all lights and occluders have been added.
func (l *Lights) Build(views []View, workers *archetype.Workers) {
	l.Built = true
	l.markSharedEdges()
	for len(l.meshes) < len(views) {
		l.meshes = append(l.meshes, lightMesh{})
	}
	for i := range views {
		if view := &views[i]; view.Lighting.On {
			mesh := &l.meshes[i]
			l.grid.fill(&l.Occluders, l.ShadedFrom(view))
			l.addRecords(view, mesh)
			l.traceShadows(view, mesh, workers)
			view.Lighting.Words = mesh.words
			view.Lighting.Order = mesh.order
		}
	}
}

// addRecords begins a view's mesh with the lights that reach it. It leaves those that may be shaded to be traced.
func (l *Lights) addRecords(v *View, mesh *lightMesh) {
	mesh.words = mesh.words[:0]
	mesh.order = mesh.order[:0]
	l.untraced = l.untraced[:0]
	seen := v.bounds()
	reached := NoBounds()
	for i := range l.All {
		light := &l.All[i]
		if !light.bounds().Overlaps(seen) {
			continue
		}
		reached = reached.Union(light.bounds())
		record := uint32(len(mesh.words))
		mesh.words = light.appendRecord(mesh.words)
		if light.Shadows && len(l.grid.kept) > 0 {
			l.untraced = append(l.untraced, untracedLight{light, record})
		} else {
			mesh.order = append(mesh.order, record)
		}
	}
	v.Lighting.Bounds = reached.intersect(seen)
}

// tracingCost is about how many entities a simple loop gets through while one light is traced.
const tracingCost = 512

// traceShadows shares the untraced lights among the workers, and completes the mesh with what each has made.
func (l *Lights) traceShadows(v *View, mesh *lightMesh, workers *archetype.Workers) {
	if l.traceShare == nil {
		l.traceShare = l.trace // made once, because making it allocates
	}
	work := tracingCost * len(l.untraced)
	l.shares = 4*workers.Count(work) - 3 // several for each further worker, since lights differ in cost
	for len(l.tracers) < l.shares {
		l.tracers = append(l.tracers, new(shadowTracer))
	}
	l.view = v
	workers.Run(l.shares, work, l.traceShare)

	tracers := l.tracers[:l.shares]
	for _, t := range tracers {
		mesh.order = append(mesh.order, t.unshaded...)
	}
	v.Lighting.Quads = len(mesh.order)
	for _, t := range tracers {
		shift := triangleRef(len(mesh.words), 0)
		mesh.words = append(mesh.words, t.mesh.words...)
		for _, ref := range t.mesh.order {
			mesh.order = append(mesh.order, ref+shift)
		}
	}
}

// trace traces one share of the lights. The shares keep the lights' order, on which the light map's rounding depends.
func (l *Lights) trace(share int) {
	t := l.tracers[share]
	t.unshaded = t.unshaded[:0]
	t.mesh.words = t.mesh.words[:0]
	t.mesh.order = t.mesh.order[:0]
	n := len(l.untraced)
	for _, light := range l.untraced[n*share/l.shares : n*(share+1)/l.shares] {
		if t.trace(light.Light, &l.grid, light.shadedFrom(l.view)) {
			t.appendWedges(light.record, l.view.Lighting.Feather)
		} else {
			t.unshaded = append(t.unshaded, light.record)
		}
	}
}
