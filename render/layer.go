package render

import "math"

// Layer is the component that orders drawing: higher layers cover lower ones.
// An entity without one is on layer 0.
type Layer int16

// ByY is the component that orders an entity by its height in the world, so that
// what stands lower is in front. It covers the entities of its layer that have none.
type ByY struct {
	// Offset leads from the entity's y to the one that counts, such as that of its feet.
	Offset float32
}

// Hidden is the tag of an entity that is not drawn.
type Hidden struct{}

// LayerRange is the layers that a camera sees. The zero value is all of them.
type LayerRange struct {
	below, above uint16 // how many are left out at each end
}

// Layers returns the range from one layer to another, both included.
func Layers(from, to Layer) LayerRange {
	return LayerRange{uint16(int32(from) - math.MinInt16), uint16(math.MaxInt16 - int32(to))}
}

func (r LayerRange) ends() (from, to int32) {
	return math.MinInt16 + int32(r.below), math.MaxInt16 - int32(r.above)
}
