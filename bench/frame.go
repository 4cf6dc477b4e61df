package main

import "math/rand/v2"

// The frame workload imitates a game's frame: every entity moves, and then a few are spawned,
// despawned or given other components. Each entity has a position and a velocity, and a
// quarter of them also have a component that is named third.

// A change is one unit of structural change in the frame workload. Its fields are indexes
// into a world's list of entities. It affects four entities, in this order:
//
//   - The entity at dies is despawned, and a new one takes its place in the list.
//   - The entity at gains gets the component third, with the value thirdOf(gains).
//   - The entity at loses has its third removed, and swaps places with the one at gains.
//
// So the first quarter of the list always has a third, and the rest never does. Every frame
// meets a world of the same shape, however many frames an implementation has had time to run.
type change struct{ dies, gains, loses int }

// One change for every 400 entities affects 1% of them.
const entitiesPerChange = 400

// A script gives the same seeded changes to every implementation, frame by frame.
type script struct {
	n       int      // entities in the world
	changes []change // repeated without end
	next    int      // index in changes
	owed    int      // entities that count towards the next change; a small world gets one only every few frames
}

func newScript(n int) *script {
	random := rand.New(rand.NewPCG(3, 4))
	s := &script{n: n, changes: make([]change, n+1024)} // even a tiny world gets a varied script
	withThird := n / 4                                  // the entities at the start of the list
	for i := range s.changes {
		c := change{dies: withThird + random.IntN(n-withThird), gains: withThird + random.IntN(n-withThird)}
		c.loses = c.gains // in a world of under four entities, no other has a third to lose
		if withThird > 0 {
			c.loses = random.IntN(withThird)
		}
		s.changes[i] = c
	}
	return s
}

// nextFrame returns the changes of the next frame.
func (s *script) nextFrame() []change {
	s.owed += s.n
	count := s.owed / entitiesPerChange
	s.owed -= count * entitiesPerChange

	if s.next+count > len(s.changes) {
		s.next = 0
	}
	s.next += count
	return s.changes[s.next-count : s.next]
}

// startFrame fills a world of impl with n entities, and returns the trial that times frames on it.
// firstTwo is the set of position and velocity.
func startFrame(impl implementation, n int) trial {
	p := plan{n: n, components: firstTwo | hasThird, loop: firstTwo}
	w := filled(impl, p, func(i int) componentSet {
		if i < n/4 {
			return p.components
		}
		return firstTwo
	})

	s := newScript(n)
	frames := ceilDiv(entitiesPerChange, n) // per timed step: enough that even a small world has a change
	t := p.trial(w, func() {
		for range frames {
			w.frame(s.nextFrame())
		}
	})
	t.repeats = frames
	return t
}

// ceilDiv divides, and rounds up.
func ceilDiv[T int | uint64](a, b T) T { return (a + b - 1) / b }
