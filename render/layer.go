package render

import (
	"fmt"
	"math"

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

	// The gap is the layers from gapFrom up to, but not including, gapEnd. It touches neither end of the range.
	gapFrom Layer `colonnade:"added"`
	gapEnd  Layer `colonnade:"added"`
}

// Layers returns the range from one layer to another, both included.
func Layers(from, to Layer) LayerRange {
	return LayerRange{
		below: uint16(int32(from) - math.MinInt16),
		above: uint16(math.MaxInt16 - int32(to)),
	}
}

// Except returns r without the layers from one to another, both included. A minimap can so see the ground and its own
// marks, and nothing between them.
//
// A range has at most one gap. Except panics if it would make a second, or if from is above to.
func (r LayerRange) Except(from, to Layer) LayerRange {
	if from > to {
		panic(fmt.Sprintf("render: Except(%d, %d): the first layer is above the last; swap them", from, to))
	}

	// Each of r's runs of layers may keep a part below the cut, and a part above it.
	kept := make([]layerRun, 0, 4)
	for _, run := range r.runs() {
		below := layerRun{run.first, min(run.last, int32(from)-1)}
		above := layerRun{max(run.first, int32(to)+1), run.last}
		for _, part := range [...]layerRun{below, above} {
			if part.first <= part.last {
				kept = append(kept, part)
			}
		}
	}

	switch len(kept) {
	case 0:
		return Layers(1, 0)
	case 1:
		return Layers(Layer(kept[0].first), Layer(kept[0].last))
	case 2:
		split := Layers(Layer(kept[0].first), Layer(kept[1].last))
		split.gapFrom = Layer(kept[0].last + 1)
		split.gapEnd = Layer(kept[1].first)
		return split
	default:
		panic(fmt.Sprintf("render: Except(%d, %d): the range already leaves out the layers %d to %d, and can have only one gap; "+
			"renumber the layers so that those left out are neighbours", from, to, r.gapFrom, r.gapEnd-1))
	}
}

// layerRun is the layers from first to last. It is empty if first is the greater.
type layerRun struct{ first, last int32 }

// runs returns the layers below the gap and those above it. Without a gap, the second run is empty.
func (r LayerRange) runs() [2]layerRun {
	from, to := r.bounds()
	if !r.hasGap() {
		return [2]layerRun{{from, to}, {1, 0}}
	}
	return [2]layerRun{{from, int32(r.gapFrom) - 1}, {int32(r.gapEnd), to}}
}

func (r LayerRange) hasGap() bool { return r.gapFrom < r.gapEnd }

func (r LayerRange) gap() batch.Gap { return batch.Gap{From: int32(r.gapFrom), End: int32(r.gapEnd)} }

func (r LayerRange) contains(layer int32) bool {
	from, to := r.bounds()
	return from <= layer && layer <= to && !r.gap().Contains(layer)
}

// bounds returns the first and the last layer of the range.
func (r LayerRange) bounds() (from, to int32) {
	return math.MinInt16 + int32(r.below), math.MaxInt16 - int32(r.above)
}
