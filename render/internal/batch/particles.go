package batch

import "github.com/colonnade-engine/colonnade/engine"

// This file adds particles to the draw list. The particles of one kind are instances of one record, which the vertex
// shader moves, turns, scales and tints by each particle's row of the columns.

// Particles holds a frame's particles as columns, which are uploaded to the GPU as they are.
type Particles struct {
	Positions []engine.Vec2
	Ages      []float32 // the fraction of its life that a particle has lived; from 1 on it is dead
	Colors    []RGBA
	Sizes     []uint32      // the bits of a float32, of which the low byte is a random number
	Turns     []engine.Vec2 // only for the particles that turn; see Turning

	kinds []ParticleKind
}

func (p *Particles) reset() {
	p.Positions = p.Positions[:0]
	p.Ages = p.Ages[:0]
	p.Colors = p.Colors[:0]
	p.Sizes = p.Sizes[:0]
	p.Turns = p.Turns[:0]
	p.kinds = p.kinds[:0]
}

// Turning says what a particle has in Particles.Turns. particle.vert has copies of these numbers.
type Turning int32

// The ways to turn.
const (
	Unturned      Turning = iota // it has no row there
	Spinning                     // its first angle, and how far it turns in its life
	AlongVelocity                // its velocity
)

// CurveSteps is the number of equal steps in which a [Curve] covers a life. Up to seven evenly spaced stops all fall
// on a step. particle.vert has a copy of this number.
const CurveSteps = 120

// Curve is the size and the colour over a life. Each word has the bits of a float32, and then an RGBA.
type Curve [CurveSteps + 1]Word

// ParticleKind is what the particles of one draw call share.
type ParticleKind struct {
	Turning     Turning
	FirstTurn   int     // the first particle's index in Particles.Turns
	Stretch     float32 // how much of its own length a particle gains for each unit of speed
	Frames      int     // how many frames of the sprite's sheet are used
	RandomFrame bool    // a particle keeps one of those frames, and does not pass through them
	Curve       int     // the index of the Curve in List.Words, which AddParticles sets
	Chains      int     // if not 0, the index in List.Words of the frames' mipmaps, which Survey sets
}

// AddParticles adds a call that draws a record for each row of l.Particles from first on. There must be such a row.
func (l *List) AddParticles(layer int32, record Ref, style Style, kind ParticleKind, curve *Curve, first int) {
	kind.Curve = len(l.Words)
	l.Words = append(l.Words, curve[:]...)
	l.Particles.kinds = append(l.Particles.kinds, kind)
	ref := l.addSpecial(special{
		State:     State{Style: style},
		record:    record,
		first:     first,
		count:     len(l.Particles.Positions) - first,
		particles: len(l.Particles.kinds),
	})
	l.Call(Group(layer, WorldCalls), 0, ref)
}
