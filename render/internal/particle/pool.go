// Package particle bears, moves and culls particles.
//
// A [Pool] has the particles of one kind, in blocks of columns. They stay in the order of their births, so that
// translucent ones never swap places. A dead particle keeps its row for a while, and the vertex shader hides it. A block
// is swept of the dead when they are about a quarter of it, and is freed when all are dead.
//
// Motion has a closed form, so a block can be moved by any time at once. A block is therefore moved only when it is
// in sight or takes births. Its bounds, which follow the same closed form, say whether it is in sight.
package particle

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Spares holds the blocks that no pool is using.
type Spares struct{ blocks []*block }

func (s *Spares) take() *block {
	if len(s.blocks) == 0 {
		return &block{}
	}
	b := s.blocks[len(s.blocks)-1]
	s.blocks = s.blocks[:len(s.blocks)-1]
	return b
}

// Pool holds the particles of one kind.
type Pool struct {
	Spares *Spares // where its blocks come from, and go back to

	blocks  []*block
	rows    int     // in all blocks, the dead included
	now     float64 // the pool's clock, in seconds
	swept   bool    // no row is dead
	forces  Forces
	gravity [blockRows]engine.Vec2 // forces.Gravity as a column, for the kernels
}

// Rows returns how many rows are in use. Some may be dead.
func (p *Pool) Rows() int { return p.rows }

// Count returns how many particles are alive.
func (p *Pool) Count() (alive int) {
	for _, b := range p.blocks {
		lag := float32(p.now - b.moved)
		for row := range b.rows {
			alive += oneIf(b.ages[row]+float32(b.aging[row]*lag) < 1)
		}
	}
	return alive
}

// SetForces sets what acts on the particles from now on.
func (p *Pool) SetForces(forces Forces) {
	if forces == p.forces {
		return
	}
	for _, b := range p.blocks {
		p.move(b)
	}
	p.forces = forces
	for row := range p.gravity {
		p.gravity[row] = forces.Gravity
	}
}

// Advance lets some seconds pass.
func (p *Pool) Advance(seconds float32) {
	p.now += float64(seconds)
	p.swept = p.swept && seconds == 0
	p.free(func(b *block) bool { return b.rows == 0 || p.now >= b.lastDeath })
}

// Clear removes all particles.
func (p *Pool) Clear() { p.free(func(*block) bool { return true }) }

// free gives back the blocks that have ended.
func (p *Pool) free(ended func(*block) bool) {
	kept := p.blocks[:0]
	for _, b := range p.blocks {
		if ended(b) {
			p.rows -= b.rows
			p.Spares.blocks = append(p.Spares.blocks, b)
		} else {
			kept = append(kept, b)
		}
	}
	p.blocks = kept
}

// Sweep removes all the dead, so that Rows counts only the living.
func (p *Pool) Sweep() {
	if p.swept {
		return
	}
	p.swept = true
	for _, b := range p.blocks {
		if p.now >= b.firstDeath {
			p.move(b)
			p.sweep(b)
		}
	}
}

func (p *Pool) sweep(b *block) {
	p.rows -= b.rows
	b.sweep()
	p.rows += b.rows
}

// Sight says which particles may be seen.
type Sight struct {
	Area    Box     // the part of the world that the cameras see
	Reach   float32 // how far from its position a particle of size 1 is drawn, at most
	Stretch float32 // how much of that reach it gains for each unit of speed
}

// Draw appends the particles that may be in sight to a draw list's columns. Some may be dead.
func (p *Pool) Draw(out *batch.Particles, sight Sight, turning batch.Turning) {
	for _, b := range p.blocks {
		now := b.bounds.after(p.forces.over(float32(p.now-b.moved)), p.forces.Gravity)
		reach := sight.Reach * b.largest * (1 + sight.Stretch*now.velocities.farthest().Len())
		covered := now.positions.grown(reach)
		seen := covered.overlap(sight.Area)
		if seen == 0 {
			continue
		}

		p.move(b)
		if b.dueForSweep(p.now) {
			p.sweep(b)
		}
		// Testing each row costs a few copies of it, so it is done only where that may spare the GPU many.
		if 2*seen < covered.overlap(covered) {
			b.drawInside(out, sight.Area.grown(reach), turning)
		} else {
			b.drawAll(out, turning)
		}
	}
}

// turns returns the column that the vertex shader turns particles by, or nil.
func (b *block) turns(turning batch.Turning) *[blockRows]engine.Vec2 {
	switch turning {
	case batch.Spinning:
		return &b.spins
	case batch.AlongVelocity:
		return &b.velocities
	default:
		return nil
	}
}

func (b *block) drawAll(out *batch.Particles, turning batch.Turning) {
	out.Positions = append(out.Positions, b.positions[:b.rows]...)
	out.Ages = append(out.Ages, b.ageBits()[:b.rows]...)
	out.Colors = append(out.Colors, b.colors[:b.rows]...)
	out.Sizes = append(out.Sizes, b.sizes[:b.rows]...)
	if turns := b.turns(turning); turns != nil {
		out.Turns = append(out.Turns, turns[:b.rows]...)
	}
}

// drawInside appends the rows whose positions are in an area.
func (b *block) drawInside(out *batch.Particles, area Box, turning batch.Turning) {
	var list [blockRows]uint16
	n := 0
	for row, at := range b.positions[:b.rows] {
		list[n%blockRows] = uint16(row)
		n += oneIf(at.X >= area.Min.X) & oneIf(area.Max.X >= at.X) & oneIf(at.Y >= area.Min.Y) & oneIf(area.Max.Y >= at.Y)
	}
	if n == b.rows { // the bounds were loose
		b.drawAll(out, turning)
		return
	}

	inside := list[:n]
	out.Positions = appendRows(out.Positions, &b.positions, inside)
	out.Ages = appendRows(out.Ages, b.ageBits(), inside)
	out.Colors = appendRows(out.Colors, &b.colors, inside)
	out.Sizes = appendRows(out.Sizes, &b.sizes, inside)
	if turns := b.turns(turning); turns != nil {
		out.Turns = appendRows(out.Turns, turns, inside)
	}
}

func appendRows[T any](to []T, column *[blockRows]T, rows []uint16) []T {
	first := len(to)
	to = slices.Grow(to, len(rows))[:first+len(rows)]
	pick(to[first:], column, rows)
	return to
}
