package particle

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// Sight says which particles may be seen.
type Sight struct {
	Area    batch.Bounds // the part of the world that the cameras see
	Reach   float32      // how far from its position a particle of size 1 is drawn, at most
	Stretch float32      // how much of that reach it gains for each unit of speed
}

// Draw appends the particles that may be in sight to a draw list's columns. Some may be dead.
func (p *Pool) Draw(out *batch.Particles, sight Sight, turning batch.Turning) {
	for _, b := range p.blocks {
		s := p.stepOf(b)
		now := b.bounds.after(s, p.forces.Gravity)
		reach := sight.Reach * b.largest * (1 + sight.Stretch*farthest(now.velocities).Len())
		covered := now.positions.Grown(reach)
		seen := overlap(covered, sight.Area)
		if seen == 0 {
			continue
		}

		if b.dueForSweep(p.now) {
			p.sweep(b)
		}
		// Testing each row costs more than copying it, so it is done only where that may spare the GPU many.
		if 2*seen < overlap(covered, covered) {
			p.drawInside(out, b, s, turning, sight.Area.Grown(reach))
		} else {
			p.drawAll(out, b, s, turning)
		}
	}
}

// drawAll appends all of a block's rows, after a step.
func (p *Pool) drawAll(out *batch.Particles, b *block, s step, turning batch.Turning) {
	n := b.rows
	p.movePositions(add(&out.Positions, b.positions[:n]), b.velocities[:n], s)
	simd.AddScaled(add(&out.Ages, b.ages[:n]), b.aging[:n], s.seconds)
	add(&out.Colors, b.colors[:n])
	add(&out.Sizes, b.sizes[:n])
	switch turning {
	case batch.Spinning:
		add(&out.Turns, b.spins[:n])
	case batch.AlongVelocity:
		p.moveVelocities(add(&out.Turns, b.velocities[:n]), s)
	case batch.Unturned:
	}
}

// drawInside is drawAll for the rows that the step leaves in an area.
func (p *Pool) drawInside(out *batch.Particles, b *block, s step, turning batch.Turning, area batch.Bounds) {
	scratch := &p.Spares.scratch
	positions := scratch[:b.rows]
	copy(positions, b.positions[:])
	p.movePositions(positions, b.velocities[:b.rows], s)
	var list [blockRows]uint16
	inside := listInside(&list, positions, area)
	if len(inside) == b.rows { // the bounds were loose
		p.drawAll(out, b, s, turning)
		return
	}

	addRows(&out.Positions, scratch, inside)
	aging := simd.Floats(scratch[:])[:len(inside)]
	pick(aging, &b.aging, inside)
	simd.AddScaled(addRows(&out.Ages, &b.ages, inside), aging, s.seconds)
	addRows(&out.Colors, &b.colors, inside)
	addRows(&out.Sizes, &b.sizes, inside)
	switch turning {
	case batch.Spinning:
		addRows(&out.Turns, &b.spins, inside)
	case batch.AlongVelocity:
		p.moveVelocities(addRows(&out.Turns, &b.velocities, inside), s)
	case batch.Unturned:
	}
}

// listInside returns the rows whose positions are in an area, in list. It is never inlined, so that its loop has the
// registers to itself.
//
//go:noinline
func listInside(list *[blockRows]uint16, positions []engine.Vec2, area batch.Bounds) []uint16 {
	half := area.Max.Sub(area.Min).Mul(0.5)
	center := area.Min.Add(half)
	var n uint
	for row, at := range positions {
		list[n%blockRows] = uint16(row)
		n += below(at.X-center.X, half.X) & below(at.Y-center.Y, half.Y)
	}
	return list[:n]
}

// add appends values to a column, and returns the copy.
func add[T any](to *[]T, values []T) []T {
	first := len(*to)
	*to = append(*to, values...)
	return (*to)[first:]
}

// addRows is add for some rows.
func addRows[T any](to *[]T, from *[blockRows]T, rows []uint16) []T {
	first := len(*to)
	*to = slices.Grow(*to, len(rows))[:first+len(rows)]
	pick((*to)[first:], from, rows)
	return (*to)[first:]
}
