package main

import "math/rand/v2"

// A change names three handles, and affects four entities. In order:
//
//   - dies is despawned, and a new entity i = dies takes its handle's place;
//   - gains gets thirdOf(gains);
//   - loses has its third removed, and trades places with gains.
//
// So the first quarter of the handles always have a third and the rest never do. The
// tables keep their sizes, and an implementation that runs more frames than another
// meets no other kind of world.
type change struct{ dies, gains, loses int }

// One change for every 400 entities affects 1% of them.
const entitiesPerChange = 400

// A script deals out the same seeded changes to every implementation, frame by frame.
type script struct {
	n       int
	changes []change // repeated without end
	next    int
	owed    int // in entities; a small world gets a change only every few frames
}

func newScript(n int) *script {
	random := rand.New(rand.NewPCG(3, 4))
	s := &script{n: n, changes: make([]change, n+1024)}
	marked := n / 4
	for i := range s.changes {
		c := change{dies: marked + random.IntN(n-marked), gains: marked + random.IntN(n-marked)}
		c.loses = c.gains // a world of under four has no other to lose it
		if marked > 0 {
			c.loses = random.IntN(marked)
		}
		s.changes[i] = c
	}
	return s
}

func (s *script) deal() []change {
	s.owed += s.n
	count := s.owed / entitiesPerChange
	s.owed -= count * entitiesPerChange
	if s.next+count > len(s.changes) {
		s.next = 0
	}
	s.next += count
	return s.changes[s.next-count : s.next]
}

func startFrame(impl implementation, n int) trial {
	p := plan{n: n, parts: firstTwo | hasThird, loop: firstTwo}
	w := filled(impl, p, func(i int) parts {
		if i < n/4 {
			return p.parts
		}
		return firstTwo
	})
	s := newScript(n)
	frames := ceilDiv(entitiesPerChange, n) // so that every pass has a change
	t := p.trial(w, func() {
		for range frames {
			w.frame(s.deal())
		}
	})
	t.repeats = frames
	return t
}

func ceilDiv[T int | uint64](a, b T) T { return (a + b - 1) / b }
