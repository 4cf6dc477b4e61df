// Package particle bears, moves and culls particles.
//
// A [Pool] has the particles of one kind, in blocks of columns. They stay in the order of their births, so that
// translucent ones never swap places. A dead particle keeps its row for a while, and the vertex shader hides it. A block
// is swept of the dead when they are about a quarter of it, and is freed when all are dead.
//
// Motion has a closed form, so the kernels can move a block by any time at once. A block's own columns are therefore
// brought up to date only when it takes births, or when the forces change. Otherwise they are only read: a frame copies
// them to the draw list, and moves the copy. A block's bounds follow the same closed form, so one that is out of sight
// is not touched at all.
package particle

import "github.com/colonnade-engine/colonnade/engine"

// Spares holds the blocks that no pool is using.
type Spares struct {
	blocks  []*block
	scratch [blockRows]engine.Vec2 // the positions of a block that is being culled
}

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
	swept   bool    // Sweep has run since time last passed
	forces  Forces
	gravity [blockRows]engine.Vec2 // forces.Gravity as a column, for the kernels
}

// Rows returns how many rows are in use. Some may be dead.
func (p *Pool) Rows() int { return p.rows }

// Count returns how many particles are alive.
func (p *Pool) Count() (alive int) {
	for _, b := range p.blocks {
		var list [blockRows]uint16
		alive += len(b.listAlive(&list, p.now))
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
	if len(p.blocks) == 0 {
		p.now = 0 // after a very long step, the clock would be too coarse for short ones
	}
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

// Sweep removes all the dead, so that Rows counts only the living. It does nothing more until time has passed, so it
// may be called for each of many bursts.
func (p *Pool) Sweep() {
	if p.swept {
		return
	}
	p.swept = true
	for _, b := range p.blocks {
		if p.now >= b.firstDeath {
			p.sweep(b)
		}
	}
}

func (p *Pool) sweep(b *block) {
	p.rows -= b.rows
	b.sweep(p.now)
	p.rows += b.rows
}
