package render

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Layer is the component that orders drawing: higher layers cover lower ones.
// An entity without one is on layer 0.
type Layer int16

// ByY is the component that orders an entity by its height in the world, so that
// what stands lower is in front. Such an entity covers those on its layer that have no ByY.
type ByY struct {
	// Offset is added to the entity's y before ordering, for example to order it by its feet.
	Offset float32
}

// Hidden is the tag of an entity that is not drawn.
type Hidden struct{}

// LayerRange is the layers that a camera sees. The zero value is all of them.
type LayerRange struct {
	below, above uint16 // how many layers are left out at each end
}

// Layers returns the range from one layer to another, both included.
func Layers(from, to Layer) LayerRange {
	return LayerRange{
		below: uint16(int32(from) - math.MinInt16),
		above: uint16(math.MaxInt16 - int32(to)),
	}
}

// bounds returns the first and the last layer of the range.
func (r LayerRange) bounds() (from, to int32) {
	return math.MinInt16 + int32(r.below), math.MaxInt16 - int32(r.above)
}

// LayerGap is the component that makes its entity's [Camera] leave out the layers from From to To, both included. A minimap
// can so see the ground and its own marks, and nothing between them. The frame fails if From is above To.
type LayerGap struct{ From, To Layer }

// layers returns the gap as a view holds it.
func (g LayerGap) layers() batch.Gap { return batch.Gap{From: int32(g.From), End: int32(g.To) + 1} }

// orderedGaps returns a check that no LayerGap is backwards.
func orderedGaps(s *engine.System) func() error {
	gaps := archetype.NewQuery1[LayerGap](s, archetype.Read[LayerGap]())
	return func() error {
		for row := range gaps.Rows() {
			if gap := row.Get(); gap.From > gap.To {
				return fmt.Errorf("render: the LayerGap of %v has a From of %d, which is above its To of %d; swap them", row.Entity(), gap.From, gap.To)
			}
		}
		return nil
	}
}
