package crowd

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file turns the load on a body, which is the sum of its neighbours' pushes, into its move. All bodies move at
// once, and each sees only its neighbours. On its own, that has three faults, and each has its cure here:
//
//   - A dense crowd would shake, since every neighbour moves too. So a body with several moves by less than their pushes.
//   - A pile would spread like ink in water, and 10,000 would take minutes. So a crushed body keeps its speed, as drift.
//   - A marching crowd would crush its front rank. So a body that is squeezed loses part of its stride, which is the move
//     that its velocity has just made.
//
// Every product is wrapped in float32(...), which forbids a fused multiply-add, so every processor gives the same bits.

const (
	// A body is crushed if its neighbours' pushes add up to so many of its radii. Among its equals, that is an overlap of
	// a fifth of its width with each of six.
	crushPressure = 1.2
	// A crushed body starts to drift if it has more neighbours than fit around it.
	pileCount = 7

	// The part of its drift that a body keeps in each pass, while it is crushed and afterwards.
	crushedDrift  = 0.99
	coastingDrift = 0.92

	// A squeeze of so many radii stops a stride of any length. Otherwise a fast crowd would be crushed before it stopped.
	fullSqueeze = 0.2

	mostDrift  = 1.5       // in radii a pass
	leastDrift = 1.0 / 256 // a slower drift stops
)

// moveSpan moves a span's bodies by their loads. If there are walls, it lists the moves that they may have to correct.
func (s *Solver) moveSpan(i int) {
	span := &s.spans[i]
	slots := s.slots(span)
	applyLoads(span, s.loads, slots)
	if s.pass.Seconds > 0 {
		for row, velocity := range span.Velocities {
			brake(&span.Positions[row], &s.loads[slots[row]], times(velocity.Vec(), s.pass.Seconds), span.Members[row].Radius)
		}
	}

	if s.hasWalls {
		s.listMovers(i)
	}
}

// damping returns the part of its pushes that a body moves by. It is all of them for one neighbour, which parts the
// two exactly.
func damping(l *load) float32 { return 3 / (l.count + 2) }

// applyLoads moves each body by its pushes and its drift.
func applyLoads(span *Span, loads []load, slots []uint32) {
	bodies := span.Members[:len(slots)]
	positions := span.Positions[:len(slots)]
	for row, slot := range slots {
		body := &bodies[row]
		l := &loads[slot]
		move := times(engine.Vec2{X: l.x, Y: l.y}, damping(l))
		if l.count >= pileCount || body.Drift != (engine.Vec2{}) {
			move = drift(body, l, move)
		}
		positions[row] = engine.Position(positions[row].Vec().Add(move))
	}
}

// drift updates a body's drift, and returns its whole move, given the push on it.
func drift(body *Member, l *load, push engine.Vec2) engine.Vec2 {
	area := float32(body.Radius * body.Radius)
	if l.pressure <= crushPressure*body.Radius {
		body.Drift = times(body.Drift, coastingDrift)
		if squared(body.Drift) < leastDrift*leastDrift*area {
			body.Drift = engine.Vec2{}
		}
		return body.Drift.Add(push)
	}
	move := times(body.Drift, crushedDrift).Add(push)
	body.Drift = move
	if most := mostDrift * mostDrift * area; squared(move) > most {
		body.Drift = times(move, root(most/squared(move)))
	}
	return move
}

// brake takes back as much of a stride as the body is squeezed. That is by how much its pushes cancel each other.
func brake(at *engine.Position, l *load, stride engine.Vec2, radius float32) {
	squeeze := float32((l.pressure - root(squared(engine.Vec2{X: l.x, Y: l.y}))) * damping(l))
	enough := min(root(squared(stride)), fullSqueeze*radius)
	if l.count > 1 && squeeze > 0 && enough > 0 {
		*at = engine.Position(at.Vec().Sub(times(stride, min(1, squeeze/enough))))
	}
}

func times(v engine.Vec2, k float32) engine.Vec2 {
	return engine.Vec2{X: float32(v.X * k), Y: float32(v.Y * k)}
}

func squared(v engine.Vec2) float32 { return float32(v.X*v.X) + float32(v.Y*v.Y) }
func root(v float32) float32        { return float32(math.Sqrt(float64(v))) }
