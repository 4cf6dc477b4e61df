package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

type drawables = archetype.Query6[engine.Position, Shape, Material, Layer, engine.Rotation, engine.Scale]

func newDrawables(scope archetype.Scope) *drawables {
	return archetype.NewQuery6[engine.Position, Shape, Material, Layer, engine.Rotation, engine.Scale](scope,
		archetype.Read[engine.Position](), archetype.Read[Shape](), archetype.Without[Hidden](),
		archetype.Read[Material](), archetype.Optional[Material](),
		archetype.Read[Layer](), archetype.Optional[Layer](),
		archetype.Read[engine.Rotation](), archetype.Optional[engine.Rotation](),
		archetype.Read[engine.Scale](), archetype.Optional[engine.Scale]())
}

// drawEntities lists the entities of both worlds.
func drawEntities(s *engine.System) func() {
	list := engine.Resource[batch.List](s)
	simulated, presented := newDrawables(s.Sim()), newDrawables(s)
	motion, transforms := engine.NewInterpolator(s), engine.NewTransforms(s)
	return func() {
		addEntities(list, simulated, batch.Simulation, &motion, nil)
		addEntities(list, presented, batch.Presentation, nil, &transforms)
	}
}

// addEntities places entities by motion, or if that is nil by transforms.
func addEntities(list *batch.List, query *drawables, source batch.Source, motion *engine.Interpolator, transforms *engine.Transforms) {
	var plain Material
	for chunk := range query.Chunks() {
		positions, shapes, materials, layers, rotations, scales := chunk.Columns()
		for i, e := range chunk.Entities() {
			material, layer := &plain, Layer(0)
			at := engine.Transform{Position: positions[i].Vec(), Scale: engine.Vec2{X: 1, Y: 1}}
			if materials != nil {
				material = &materials[i]
			}
			if layers != nil {
				layer = layers[i]
			}
			if rotations != nil {
				at.Angle = rotations[i].Angle
			}
			if scales != nil {
				at.Scale = scales[i].Vec()
			}
			if motion != nil {
				at = motion.Place(e, at)
			} else {
				at = transforms.Place(e, at)
			}
			in := list.Add(batch.NewKey(int32(layer), batch.World, source) + batch.Key(e.Index()))
			in.X, in.Y, in.Angle = at.Position.X, at.Position.Y, at.Angle
			shapes[i].write(in, at.Scale)
			material.write(in)
		}
	}
}
