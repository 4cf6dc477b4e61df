package path

import (
	"image"
	"math"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
)

// Direction returns the unit vector along which a body at a world position should move. In steps of less than half a
// cell, it leads to a goal's cell without entering a blocked one. In that cell, it points at the goal itself.
//
// In a blocked cell or outside the grid, it points at the nearest cell that leads to a goal, up to four cells away.
// It is zero where there is no way to a goal within range, exactly on a goal, and beside a goal that is in a wall.
func (f *Field) Direction(position engine.Vec2) engine.Vec2 {
	at := f.shape.place.toCells(position)
	cell := at.cell()
	here := f.level(cell)
	if here <= 0 {
		return f.escape(at, cell)
	}
	i := f.shape.index(cell.X, cell.Y)
	if here == top {
		return f.approach(i, position)
	}

	levels := f.flood.levels
	stride := f.shape.stride
	riseX, signX := rise(here, levels[i-1], levels[i+1])
	riseY, signY := rise(here, levels[i-stride], levels[i+stride])
	if levels[i+signX+signY*stride] <= here && min(riseX, riseY) > 0 {
		// The way forks around the diagonal cell, so take one branch.
		if riseX >= riseY {
			riseY = 0
		} else {
			riseX = 0
		}
	}
	heading := point{float64(riseX * signX), float64(riseY * signY)}

	// If a wall lies ahead on the body's side of the cell, steer for the middle, so that the body clears the corner.
	offset := at.sub(center(cell.X, cell.Y))
	if levels[i+signX+sign(offset.y)*stride] == wall {
		heading.y -= float64(offset.y * float64(2*riseX))
	}
	if levels[i+signY*stride+sign(offset.x)] == wall {
		heading.x -= float64(offset.x * float64(2*riseY))
	}
	return f.shape.place.stepToWorld(heading).normalized()
}

// rise returns how far the higher of a cell's two neighbours on one axis is above it, and the step to that neighbour.
// It has no branches, since those of a crowd in no particular order could not be predicted.
func rise(here, before, after int32) (height, step int) {
	step = int((int64(after)-int64(before))>>63) | 1
	return int(max(before, after, here) - here), step
}

// sign returns 1 or −1.
func sign(v float64) int { return int(int64(math.Float64bits(v))>>63) | 1 }

// approach returns the direction within a goal's cell.
func (f *Field) approach(index int, position engine.Vec2) engine.Vec2 {
	n, _ := slices.BinarySearch(f.cells, int32(index))
	if f.goals[n].beside {
		return engine.Vec2{}
	}
	return widen(f.goals[n].position).sub(widen(position)).normalized()
}

// escape returns the direction in a cell that the flood has not reached.
func (f *Field) escape(at point, cell image.Point) engine.Vec2 {
	if f.grid == nil || f.grid.open(cell) {
		return engine.Vec2{}
	}
	exit, found := f.shape.nearest(at, func(c image.Point) bool { return f.level(c) > 0 })
	if !found {
		return engine.Vec2{}
	}
	return f.shape.place.stepToWorld(center(exit.X, exit.Y).sub(at)).normalized()
}
