package render

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file adds the cameras' lighting, and the entities' lights and occluders, to the draw list.

// maxDownscale is the greatest Lighting.Downscale.
const maxDownscale = 64

// addLights is the system that lights the views.
func addLights(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	cameras := archetype.NewQuery2[Lighting, Camera](s, archetype.Read[Lighting](), archetype.Read[Camera]())
	simulated := newLightScene(s.Sim(), engine.NewInterpolator(s).Place)
	presented := newLightScene(s, engine.TransformsOf(s).Place)
	presented.fades = fadesOf(s)
	presented.firstKey = presentedFlames
	worlds := [...]*lightScene{simulated, presented}
	maps := mapSceneOf(s)
	workers := archetype.WorkersOf(s)
	var shaded []batch.Bounds // for each view with shadows, where the occluders that matter to it are
	return func() {
		for _, world := range worlds {
			world.addLights(&list.Lights, list.Time)
		}
		if err := lightViews(list, cameras); err != nil {
			s.Fail(err)
		}

		shaded = shaded[:0]
		var scale float32 // the most pixels to the unit in any of those views
		for i := range list.Views {
			if bounds := list.Lights.ShadedFrom(&list.Views[i]); bounds != batch.NoBounds() {
				shaded = append(shaded, bounds)
				scale = max(scale, list.Views[i].Scale)
			}
		}
		for _, world := range worlds {
			if err := world.addOccluders(&list.Lights.Occluders, shaded, scale); err != nil {
				s.Fail(err)
			}
		}
		maps.addWalls(list)
		list.Lights.Build(list.Views, workers)
	}
}

// lightViews gives each view its camera's Lighting.
func lightViews(list *batch.List, cameras *archetype.Query2[Lighting, Camera]) error {
	chosen := false
	for row := range cameras.Rows() {
		chosen = true
		lighting, camera := row.Get()
		if err := lighting.check(row.Entity(), camera); err != nil {
			return err
		}
		for i := range list.Views {
			if view := &list.Views[i]; view.Camera == row.Entity() && !lighting.Off {
				view.Lighting = lighting.of(view, list.Fixed)
			}
		}
	}

	if !chosen && len(list.Lights.All) > 0 {
		daylight := Lighting{Ambient: Hex(0xffffff)}
		for i := range list.Views {
			if view := &list.Views[i]; view.Surface.Target == nil {
				view.Lighting = daylight.of(view, list.Fixed)
			}
		}
	}
	return nil
}

// check returns what is wrong with the Lighting of a camera's entity.
func (l *Lighting) check(e archetype.Entity, camera *Camera) error {
	if l.Downscale < 0 || l.Downscale > maxDownscale {
		return fmt.Errorf("render: the Lighting of %v cannot have a Downscale of %d; it must be from 0 to %d", e, l.Downscale, maxDownscale)
	}
	firstLit, _ := l.Layers.bounds()
	if firstSeen, _ := camera.Layers.bounds(); firstLit > firstSeen {
		return fmt.Errorf("render: the Lighting of %v cannot leave the layers below %d unlit; use render.LayersUpTo", e, firstLit)
	}
	return nil
}

// of returns the lighting as the draw list holds it for a view. fixed says that the screen has a Resolution.
func (l *Lighting) of(view *batch.View, fixed bool) batch.Lighting {
	points := l.Downscale
	if points == 0 {
		points = 2
		if fixed {
			points = 1
		}
	}
	texel := max(int(math.Round(float64(points)*float64(view.Surface.Screen.Scale))), 1)

	feather := 1.5 * float32(texel) // in pixels; a narrower edge would show the light map's texels as steps
	if fixed && texel == 1 {
		feather = 0.01 // pixel art wants those steps
	}
	_, top := l.Layers.bounds()
	return batch.Lighting{On: true, Top: top, Ambient: l.Ambient.light(1), Texel: texel, Feather: feather / view.Scale}
}

// lightScene adds one world's lights and occluders to the draw list.
type lightScene struct {
	place     func(archetype.Entity, engine.Transform) engine.Transform // gives the transform at which an entity is drawn
	lights    *archetype.Query4[Light, engine.Position, engine.Rotation, engine.Scale]
	occluders *archetype.Query5[Occluder, Shape, engine.Position, engine.Rotation, engine.Scale]
	outliner  outliner
	fades     *lookTable // nil in the simulation
	firstKey  uint32     // added to the indices of its entities, so that the two worlds' lights flicker out of step
}

func newLightScene(in archetype.Scope, place func(archetype.Entity, engine.Transform) engine.Transform) *lightScene {
	return &lightScene{
		place: place,
		lights: archetype.NewQuery4[Light, engine.Position, engine.Rotation, engine.Scale](in,
			archetype.Read[Light](), archetype.Read[engine.Position](), archetype.Without[Hidden](),
			archetype.ReadOptional[engine.Rotation](), archetype.ReadOptional[engine.Scale]()),
		occluders: archetype.NewQuery5[Occluder, Shape, engine.Position, engine.Rotation, engine.Scale](in,
			archetype.Read[Occluder](), archetype.Read[engine.Position](), archetype.Without[Hidden](),
			archetype.ReadOptional[Shape](), archetype.ReadOptional[engine.Rotation](), archetype.ReadOptional[engine.Scale]()),
	}
}

// localTransform returns the transform in one row of a chunk's columns. rotations and scales may be nil.
func localTransform(row int, positions []engine.Position, rotations []engine.Rotation, scales []engine.Scale) engine.Transform {
	at := engine.Transform{Position: positions[row].Vec(), Scale: unscaled()}
	if rotations != nil {
		at.Angle = rotations[row].Angle
	}
	if scales != nil {
		at.Scale = scales[row].Vec()
	}
	return at
}

func (s *lightScene) addLights(to *batch.Lights, seconds float64) {
	for chunk := range s.lights.Chunks() {
		lights, positions, rotations, scales := chunk.Columns()
		for row, e := range chunk.Entities() {
			light := &lights[row]
			opacity := float32(s.fades.of(e).Tint.orWhite().A) / 255
			strength := opacity * light.flicker(seconds, flamePhase(s.firstKey+e.Index()))
			light.addTo(to, s.place(e, localTransform(row, positions, rotations, scales)), strength)
		}
	}
}

// addOccluders adds the occluders that touch one of the regions. Their curves are smooth at scale pixels to the unit.
func (s *lightScene) addOccluders(to *batch.Occluders, regions []batch.Bounds, scale float32) error {
	if len(regions) == 0 {
		return nil
	}
	for chunk := range s.occluders.Chunks() {
		occluders, shapes, positions, rotations, scales := chunk.Columns()
		for row, e := range chunk.Entities() {
			occluder := &occluders[row]
			shape := &occluder.Shape
			if err := occluder.check(e, shapes != nil); err != nil {
				return err
			}
			if shapes != nil && *shape == (Shape{}) {
				shape = &shapes[row]
			}

			at := s.place(e, localTransform(row, positions, rotations, scales))
			bounds := batch.Bounds{Min: at.Position, Max: at.Position}.Grown(occluder.reach(shape, at.Scale))
			for _, region := range regions {
				if bounds.Overlaps(region) {
					s.outliner.add(to, occluder, shape, at, scale)
					break
				}
			}
		}
	}
	return nil
}
