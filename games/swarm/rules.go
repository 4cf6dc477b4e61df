package main

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

const (
	tickRate = 60
	dt       = 1.0 / tickRate

	// In ticks. Three changes in a life of 300 make one change for every hundred motes in a tick.
	lifetime    = 300
	youth       = 30
	steerPeriod = 10

	springs = 8
)

// A mote's components.
type (
	// Place stands in for engine.Position, of which the engine would keep a second copy, to
	// interpolate frames from.
	Place    struct{ X, Y float32 }
	Velocity struct{ X, Y float32 }

	// Thrust speeds a mote away from its spring. Only the young have it.
	Thrust struct{ X, Y float32 }

	// Brood says in which tick a mote was born, and at which spring. It wraps after 8,192 ticks.
	Brood uint16
)

func broodOf(born, spring int) Brood { return Brood(born*springs + spring) }

func (b Brood) spring() int { return int(b % springs) }

func (b Brood) age(now int) int { return int((broodOf(now, springs-1) - b) / springs) }

// leadingRun counts the motes at the start of broods, which is not empty, that are of one brood.
func leadingRun(broods []Brood) int {
	const stride = 32 // comparing arrays takes a few vector instructions
	n := 1
	for n+stride <= len(broods) && *(*[stride]Brood)(broods[n:]) == *(*[stride]Brood)(broods[n-1:]) {
		n += stride
	}
	for n < len(broods) && broods[n] == broods[0] {
		n++
	}
	return n
}

// Rules is the resource that, with the time, decides the whole swarm.
//
// Motes are numbered in the order of their births. Time is in ticks, and began a lifetime
// before the app did, so the swarm is in full flow from the start.
type Rules struct {
	Entities int
	Seed     uint64
}

// valid is false only for rules from an edited save.
func (r Rules) valid() bool { return r.Entities >= 1 && r.Entities <= maxEntities }

func timeOf(tick uint64) int { return int(tick) + lifetime }

// births is how many motes are born in each tick. As many come of age, and as many die.
func (r Rules) births() int { return (r.Entities + lifetime - 1) / lifetime }

// youth is shorter in a swarm so small that nobody lives that long.
func (r Rules) youth() int { return min(youth, r.Entities) }

// The numbers of the first motes to be born, to come of age and to die at a time.
func (r Rules) firstBorn(now int) int  { return now * r.births() }
func (r Rules) firstGrown(now int) int { return r.firstBorn(now - r.youth()) }
func (r Rules) firstDead(now int) int  { return r.firstBorn(now) - r.Entities }

// Register is a ring of the motes' handles by number, so that nobody searches for those whose time has come.
type Register[E any] struct{ Handles []E }

func (g *Register[E]) reset(r Rules) {
	size := r.Entities + r.births() // a tick's births come before its deaths
	g.Handles = slices.Grow(g.Handles[:0], size)[:size]
	clear(g.Handles)
}

func (g *Register[E]) enter(first int, handles []E) {
	n := copy(g.Handles[first%len(g.Handles):], handles)
	copy(g.Handles, handles[n:])
}

// forwards yields n handles, from the number first on.
func (g *Register[E]) forwards(first, n int) iter.Seq[E] {
	return func(yield func(E) bool) {
		i := first % len(g.Handles)
		for range n {
			if !yield(g.Handles[i]) {
				return
			}
			i++
			if i == len(g.Handles) {
				i = 0
			}
		}
	}
}

// backwards yields them last first. Both storages fill a hole with their last row, and reuse the
// slot that was freed last, so removing in this order keeps a brood's rows and slots together for ever.
func (g *Register[E]) backwards(first, n int) iter.Seq[E] {
	return func(yield func(E) bool) {
		i := (first + n) % len(g.Handles)
		for range n {
			if i == 0 {
				i = len(g.Handles)
			}
			i--
			if !yield(g.Handles[i]) {
				return
			}
		}
	}
}

// propel is the first part of a tick, for the young.
func propel(velocities []Velocity, thrusts []Thrust) {
	simd.AddScaled(simd.Floats(velocities), simd.Floats(thrusts), dt)
}

// drift is the second, for all: every mote moves, and while they are in the cache, the broods whose turn it is steer.
func (c *current) drift(places []Place, velocities []Velocity, broods []Brood) {
	simd.AddScaled(simd.Floats(places), simd.Floats(velocities), dt)
	for from := 0; from < len(broods); {
		to := from + leadingRun(broods[from:])
		if broods[from].age(c.now)%steerPeriod == 0 {
			c.steer(places[from:to], velocities[from:to])
		}
		from = to
	}
}

// litter is motes that were born in one tick, on their way into a storage.
type litter struct {
	first      int // the number of the first
	places     []Place
	velocities []Velocity
	thrusts    []Thrust
	broods     []Brood
}

// bear replaces the litter with the motes that are born at a time.
func (l *litter) bear(r Rules, now int) {
	const (
		radius  = 12
		launch  = 110
		thrust  = 420
		strands = 32 // of each spring
	)
	n := r.births()
	*l = litter{r.firstBorn(now), resized(l.places, n), resized(l.velocities, n), resized(l.thrusts, n), resized(l.broods, n)}
	random := rand.NewPCG(r.Seed, uint64(now))
	for i := range springs {
		spring := (i + now) % springs // they take turns at the remainder
		center := springAt(r.Seed, spring, now)
		for j := i * n / springs; j < (i+1)*n/springs; j++ {
			// Most keep close to a strand, and the rest make a veil between.
			bits := random.Uint64()
			stray := float32(int32(bits>>32)) / (1 << 31)
			stray *= stray * stray
			angle := int(bits%strands)*(turn/strands) + int(stray*(turn/strands/2)) + now
			out := engine.Vec2{X: sines[(angle+turn/4)&(turn-1)], Y: sines[angle&(turn-1)]}
			headStart := float32(uint16(bits>>8)) / (1 << 16) * dt // or each tick's births would show as a ring
			l.places[j] = Place(center.Add(out.Mul(radius + 1.5*launch*headStart)))
			l.velocities[j] = Velocity(out.Mul(launch))
			l.thrusts[j] = Thrust(out.Mul(thrust))
			l.broods[j] = broodOf(now, spring)
		}
	}
}

func (l *litter) copyTo(from int, places []Place, velocities []Velocity, broods []Brood) {
	copy(places, l.places[from:])
	copy(velocities, l.velocities[from:])
	copy(broods, l.broods[from:])
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// swarmAt works out the whole swarm as it is after a tick, and passes it on oldest first.
// One litter lives its whole life while it is in the cache, which is far quicker than ticking.
func (l *litter) swarmAt(r Rules, now int, add func(l *litter, young bool)) {
	oldest := r.firstDead(now + 1)
	var currents [lifetime + 1]current
	for ago := range currents {
		currents[ago].set(r.Seed, now-ago)
	}
	for born := oldest / r.births(); born <= now; born++ {
		l.bear(r, born)
		for age := 1; born+age <= now; age++ {
			if age <= r.youth() {
				propel(l.velocities, l.thrusts)
			}
			currents[now-born-age].drift(l.places, l.velocities, l.broods)
		}
		dead := max(oldest-l.first, 0)
		add(&litter{l.first + dead, l.places[dead:], l.velocities[dead:], l.thrusts[dead:], l.broods[dead:]}, now-born < r.youth())
	}
}

// springAt returns where a spring is on its slow way round.
func springAt(seed uint64, spring, now int) engine.Vec2 {
	seconds := float64(now)*dt + float64(seed%1000)
	angle := 2*math.Pi*float64(spring)/springs + 0.11*seconds
	reach := 0.72 + 0.28*math.Sin(0.23*seconds+2.4*float64(spring))
	return engine.Vec2{X: float32(640 * reach * math.Cos(angle)), Y: float32(330 * reach * math.Sin(angle))}
}
