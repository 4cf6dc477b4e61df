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
	motion := engine.NewInterpolator(s)
	return func() {
		addEntities(list, simulated, batch.Simulation, &motion)
		addEntities(list, presented, batch.Presentation, nil)
	}
}

func addEntities(list *batch.List, query *drawables, source batch.Source, motion *engine.Interpolator) {
	var plain Material
	for chunk := range query.Chunks() {
		positions, shapes, materials, layers, rotations, scales := chunk.Columns()
		for i, e := range chunk.Entities() {
			material, layer, scale := &plain, Layer(0), engine.Vec2{X: 1, Y: 1}
			at, angle := positions[i].Vec(), float32(0)
			if materials != nil {
				material = &materials[i]
			}
			if layers != nil {
				layer = layers[i]
			}
			if rotations != nil {
				angle = rotations[i].Angle
			}
			if scales != nil {
				scale = scales[i].Vec()
			}
			if motion != nil {
				at, angle = motion.Pose(e, at, angle)
			}
			in := list.Add(batch.NewKey(int32(layer), batch.World, source) + batch.Key(e.Index()))
			in.X, in.Y, in.Angle = at.X, at.Y, angle
			shapes[i].write(in, scale)
			material.write(in)
		}
	}
}
