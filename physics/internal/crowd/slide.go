package crowd

import (
	"math"
	"slices"
	"sync"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file keeps bodies out of walls. A body goes along its path in steps so short that its centre cannot cross a wall, and
// after each step it is moved out of the walls that it overlaps. What is left of a step is the slide along them.

const (
	mostSteps   = 64 // a body that is still sliding after so many loses the rest of its move
	mostEscapes = 4  // the most walls that a body is moved out of after one step

	// touching is the distance, in radii, at which a body still touches a wall. One that rests against it is a radius away, but
	// for rounding.
	touching = 1.01

	// squeezed is the distance, in radii, within which a body is wedged if it cannot get further from all walls. It is a little
	// less than 1 because a few escapes only nearly clear a corner. So a body fits a door that is up to 5% too narrow.
	squeezed = 0.9

	// topCosine defines a one-way platform's top: any surface that faces within 60° of the platform's up.
	topCosine = 0.5
)

// slider is one worker's scratch space.
type slider struct {
	// For each body of the current window, all that it can touch, however it is turned aside. The two lists are of indices there.
	reaches          [windowLen]Box
	waiting, members [windowLen]uint8

	group   wallList // near the current group
	own     wallList // near a body that has been shoved away from its group
	near    []*Wall  // near the current body
	movable []*Wall  // those of them that can move
	solid   []*Wall  // the ones that the current slide is against
	touched []*Wall  // the ones that the current body has been moved out of
	radius  float64  // of the current body
}

// scratchPool lends each busy worker a slider. A sync.Pool would drop them at collections, and so allocate.
type scratchPool struct {
	mu   sync.Mutex
	free []*slider
}

func (p *scratchPool) borrow() *slider {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.free) == 0 {
		return new(slider)
	}
	s := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return s
}

func (p *scratchPool) giveBack(s *slider) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, s)
}

// margin returns how far beyond the box around a move a body can touch things. A slide may turn the move aside, but does not
// lengthen it. A body that starts in a wall is first moved out, by up to about its radius.
func margin(from, to Point, radius float64) float64 {
	move := to.minus(from)
	return float64(2*radius) + float64(0.5*(math.Abs(move.X)+math.Abs(move.Y)))
}

// slideBody ends one body's move. Movable walls shove it first, and static walls have the last word, so that nothing can
// press a body through one.
func (s *Solver) slideBody(sl *slider, piece int, m *mover) {
	body := &s.dealt[m.slot]
	from, to := m.ends()
	sl.radius = float64(body.radius)
	sl.touched = sl.touched[:0]

	if shoved := sl.shove(body.filter, from, to); shoved != to {
		to = shoved
		var reach Box
		reach.set(from, to, margin(from, to, sl.radius))
		sl.own.find(s.walls, &reach)
		sl.near = sl.own.appendNear(sl.near[:0], s.walls, &reach)
	}
	sl.solid = sl.solid[:0]
	for _, w := range sl.near {
		if !w.Movable && sl.stops(w, body.filter, from) {
			sl.solid = append(sl.solid, w)
		}
	}
	to = sl.slide(from, to)
	s.spans[m.span].Positions[m.row] = engine.Position(to.vec())

	if body.report != 0 && s.pass.FindContacts {
		s.contacts[piece] = sl.appendContacts(s.contacts[piece], body.index, body.report, to)
	}
}

// shove returns where the movable walls leave a body. It takes the walls of one box2d body at a time, and slides in the frame
// in which those stand still. So a fast wall cannot jump over the body.
func (sl *slider) shove(filter Filter, from, to Point) Point {
	sl.movable = sl.movable[:0]
	for _, w := range sl.near {
		if w.Movable {
			sl.movable = append(sl.movable, w)
		}
	}
	slices.SortStableFunc(sl.movable, func(a, b *Wall) int { return a.Owner.Compare(b.Owner) })
	for left := sl.movable; len(left) > 0; {
		owner := left[0].Owner
		start := from.plus(left[0].moveAt(from))
		sl.solid = sl.solid[:0]
		for ; len(left) > 0 && left[0].Owner == owner; left = left[1:] {
			if sl.stops(left[0], filter, start) {
				sl.solid = append(sl.solid, left[0])
			}
		}
		to = sl.slide(start, to)
	}
	return to
}

// stops reports whether a wall is solid to a body that starts at from.
func (sl *slider) stops(w *Wall, filter Filter, from Point) bool {
	if !w.Filter.collides(filter) {
		return false
	}
	if w.Up == (Point{}) {
		return true
	}
	// A platform stops a body that starts above all of it, or over a top that slopes.
	distance, normal := w.gap(from)
	return from.dot(w.Up)-w.extent(w.Up) > sl.radius/2 || distance > sl.radius/2 && normal.dot(w.Up) >= topCosine
}

// slide returns where a move among the solid walls ends. If it meets none, that is exactly its target.
func (sl *slider) slide(from, to Point) Point {
	at, clearance := sl.escape(from)
	free := at == from
	move := to.minus(from)
	left := move.length()
	if left == 0 {
		return at
	}
	heading := move.times(1 / left)
	for range mostSteps {
		// The step keeps the centre outside every wall, with room to tell on which side.
		step := min(left, max(clearance-sl.radius/2, clearance/2, sl.radius/16))
		target := at.plus(heading.times(step))
		if free && step == left {
			target = to
		}
		next, nextClearance := sl.escape(target)
		wedged := nextClearance < float64(squeezed*sl.radius) && nextClearance < clearance
		if wedged { // between walls that leave it no room
			return at
		}
		free = free && next == target
		stalled := next.minus(at).length() < step/1024
		at = next
		clearance = nextClearance
		left -= step
		if left == 0 || stalled {
			break
		}
	}
	return at
}

// escape moves a body out of the solid walls, and returns its place with its centre's distance from the nearest.
//
// It leaves the deepest first. On a row of tiles that is the one right beneath, and the body is then clear of the
// next tile's corner, which would have pushed it sideways.
func (sl *slider) escape(at Point) (_ Point, clearance float64) {
	for escapes := 0; ; escapes++ {
		var nearest *Wall
		var out Point
		clearance = math.Inf(1)
		for _, w := range sl.solid {
			// A wall that is out of reach only limits the next step, for which its bounds will do.
			distance := w.bounds.gap(at)
			var normal Point
			if distance < sl.radius {
				distance, normal = w.gap(at)
			}
			if distance < clearance {
				nearest = w
				out = normal
				clearance = distance
			}
		}
		const tolerance = 1 - 0x1p-30 // without it, rounding would find a body in the wall that it has just left
		if clearance >= float64(sl.radius*tolerance) || escapes == mostEscapes {
			return at, clearance
		}
		move := out.times(sl.radius - clearance)
		if clearance > 0 && len(sl.solid) > 1 {
			move = sl.shorten(at, move)
		}
		at = at.plus(move)
		if !slices.Contains(sl.touched, nearest) {
			sl.touched = append(sl.touched, nearest)
		}
	}
}

// shorten returns the part of a move that takes the centre at most half of the way to any solid wall. Without it, leaving
// one side of a narrow passage could cross the other.
func (sl *slider) shorten(at, move Point) Point {
	safe := float64(2 * (math.Abs(move.X) + math.Abs(move.Y)))
	for _, w := range sl.solid {
		if w.bounds.gap(at) > safe {
			continue
		}
		// A wall is convex, so it lies wholly behind the line through its nearest point.
		distance, normal := w.gap(at)
		if closer := -normal.dot(move); closer > distance/2 {
			move = move.times(distance / 2 / closer)
		}
	}
	return move
}

// appendContacts lists each reported collider once, if the body has met it on its way or touches it at the end.
func (sl *slider) appendContacts(contacts []Contact, index uint32, report uint16, at Point) []Contact {
	had := len(contacts)
	add := func(w *Wall, met bool) {
		if w.Filter.Category()&report == 0 {
			return
		}
		distance, normal := w.gap(at)
		listed := slices.ContainsFunc(contacts[had:], func(c Contact) bool { return c.Wall == w.Collider })
		if !listed && (met || distance <= float64(touching*sl.radius)) {
			contacts = append(contacts, Contact{Body: index, Wall: w.Collider, Normal: normal.vec()})
		}
	}
	for _, w := range sl.touched {
		add(w, true)
	}
	for _, w := range sl.near {
		add(w, false)
	}
	return contacts
}
