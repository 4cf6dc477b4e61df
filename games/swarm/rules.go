package main

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/storage/simd"
)

// This file holds the swarm's rules, as functions on slices that both storages (archetype tables and sparse sets)
// share. A mote is one particle, and one entity. Motes are born at springs, which are moving emitters. A brood is the
// motes born at one spring in one tick, and a cohort is all the motes born in one tick. A young mote is pushed away
// from its spring, until it "comes of age" and loses its Thrust. The flow, in flow.go, is the current that steers them
// all.

const (
	tickRate = 60
	dt       = 1.0 / tickRate // a tick's length, in seconds

	// These are in ticks. A mote changes three times in its life: it is born, loses its Thrust when its youth
	// ends, and dies. That makes one change for every hundred motes in a tick.
	lifetime    = 300
	youth       = 30
	steerPeriod = 10 // between a mote's turns towards the flow

	springs = 8 // the moving points at which motes are born
)

// A mote's components.
type (
	// Place stands in for engine.Position. The engine would keep a second copy of every Position, to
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

// age returns the ticks since the brood was born. It subtracts from the present tick's last brood, so that the division
// drops the spring.
func (b Brood) age(now int) int { return int((broodOf(now, springs-1) - b) / springs) }

// leadingRun counts the motes at the start of broods that have the same brood. broods must not be empty.
func leadingRun(broods []Brood) int {
	const stride = 32 // compare this many broods with their predecessors at once, in a few vector instructions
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
	Entities int `colonnade:"limits=1,8e6"` // how many motes are alive at any time
	Seed     uint64
}

// valid is false only for rules from an edited save.
func (r Rules) valid() bool { return r.Entities >= 1 && r.Entities <= maxEntities }

// timeOf converts the app's tick to the swarm's time.
func timeOf(tick uint64) int { return int(tick) + lifetime }

// births returns how many motes are born in each tick. The same number come of age, and the same number die.
func (r Rules) births() int { return (r.Entities + lifetime - 1) / lifetime }

// youth returns the ticks for which a mote is young. It is shorter in a swarm so small that no mote lives for
// the usual youth: with one birth a tick, a mote lives for Entities ticks.
func (r Rules) youth() int { return min(youth, r.Entities) }

// The numbers of the first motes to be born, to come of age and to die at a time.
func (r Rules) firstBorn(now int) int  { return now * r.births() }
func (r Rules) firstGrown(now int) int { return r.firstBorn(now - r.youth()) }
func (r Rules) firstDead(now int) int  { return r.firstBorn(now) - r.Entities }

// Register is a ring buffer of the motes' entity IDs (handles), indexed by mote number. It finds the motes that must come of age
// or die, without a search. E is the storage's type of entity ID.
type Register[E any] struct{ Handles []E }

func (reg *Register[E]) reset(r Rules) {
	size := r.Entities + r.births() // a tick's births come before its deaths
	reg.Handles = slices.Grow(reg.Handles[:0], size)[:size]
	clear(reg.Handles)
}

// store records the handles of motes that are numbered from first on.
func (reg *Register[E]) store(first int, handles []E) {
	n := copy(reg.Handles[first%len(reg.Handles):], handles)
	copy(reg.Handles, handles[n:])
}

// forwards yields n handles, from the number first on.
func (reg *Register[E]) forwards(first, n int) iter.Seq[E] {
	return func(yield func(E) bool) {
		i := first % len(reg.Handles)
		for range n {
			if !yield(reg.Handles[i]) {
				return
			}
			i++
			if i == len(reg.Handles) {
				i = 0
			}
		}
	}
}

// backwards yields the same handles as forwards, last first. Both storages fill a hole with their last row,
// and reuse the slot that was freed last, so removing in this order keeps a brood's rows and slots together
// for ever.
func (reg *Register[E]) backwards(first, n int) iter.Seq[E] {
	return func(yield func(E) bool) {
		i := (first + n) % len(reg.Handles)
		for range n {
			if i == 0 {
				i = len(reg.Handles)
			}
			i--
			if !yield(reg.Handles[i]) {
				return
			}
		}
	}
}

// propel speeds up young motes by their thrust. It is the first part of a tick.
func propel(velocities []Velocity, thrusts []Thrust) {
	simd.AddScaled(simd.Floats(velocities), simd.Floats(thrusts), dt)
}

// drift is the second part of a tick. It moves every mote, and then, while the rows are still in the cache,
// steers the broods whose turn it is.
func (f *flowField) drift(places []Place, velocities []Velocity, broods []Brood) {
	simd.AddScaled(simd.Floats(places), simd.Floats(velocities), dt)
	for from := 0; from < len(broods); {
		to := from + leadingRun(broods[from:])
		if broods[from].age(f.now)%steerPeriod == 0 {
			f.steer(places[from:to], velocities[from:to])
		}
		from = to
	}
}

// cohort is the motes that were born in one tick, on their way into a storage.
type cohort struct {
	first      int // the number of the first mote
	places     []Place
	velocities []Velocity
	thrusts    []Thrust
	broods     []Brood
}

// generate replaces the cohort with the motes that are born at a time.
func (c *cohort) generate(r Rules, now int) {
	const (
		radius  = 12  // how far from its spring a mote appears
		launch  = 110 // its first speed
		thrust  = 420 // its acceleration while young
		strands = 32  // the directions in which each spring sends motes
	)
	n := r.births()
	*c = cohort{
		first:      r.firstBorn(now),
		places:     resized(c.places, n),
		velocities: resized(c.velocities, n),
		thrusts:    resized(c.thrusts, n),
		broods:     resized(c.broods, n),
	}
	random := rand.NewPCG(r.Seed, uint64(now))
	for i := range springs {
		spring := (i + now) % springs // the springs take turns at getting the remainder of n/springs
		center := springAt(r.Seed, spring, now)
		for j := i * n / springs; j < (i+1)*n/springs; j++ {
			// Most motes leave close to one of the spring's strands, and the rest fill the gaps thinly. One random
			// number gives the strand, how far the mote strays from it (from -1 to 1, cubed), and the head start.
			bits := random.Uint64()
			stray := float32(int32(bits>>32)) / (1 << 31)
			stray *= stray * stray
			// The angle is in steps of the table sines, fullTurn to a turn. Adding now makes the strands rotate.
			angle := int(bits%strands)*(fullTurn/strands) + int(stray*(fullTurn/strands/2)) + now
			out := engine.Vec2{X: sines[(angle+fullTurn/4)&(fullTurn-1)], Y: sines[angle&(fullTurn-1)]} // cosine and sine
			// A head start of up to a tick, in seconds, keeps each tick's births from showing as a ring.
			headStart := float32(uint16(bits>>8)) / (1 << 16) * dt
			c.places[j] = Place(center.Add(out.Mul(radius + 1.5*launch*headStart)))
			c.velocities[j] = Velocity(out.Mul(launch))
			c.thrusts[j] = Thrust(out.Mul(thrust))
			c.broods[j] = broodOf(now, spring)
		}
	}
}

// copyTo copies the cohort's motes, from index from on, into a storage's columns.
func (c *cohort) copyTo(from int, places []Place, velocities []Velocity, broods []Brood) {
	copy(places, c.places[from:])
	copy(velocities, c.velocities[from:])
	copy(broods, c.broods[from:])
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// swarmAt computes the whole swarm as it is after a tick, and passes it to add a cohort at a time, oldest
// first. Each cohort is taken through its whole life while it is in the cache, which is far quicker than
// running the ticks. c is scratch space.
func (c *cohort) swarmAt(r Rules, now int, add func(c *cohort, young bool)) {
	oldest := r.firstDead(now + 1)    // the number of the oldest living mote
	var flows [lifetime + 1]flowField // the flow of each tick, by how many ticks ago it was
	for ago := range flows {
		flows[ago].set(r.Seed, now-ago)
	}
	for born := oldest / r.births(); born <= now; born++ {
		c.generate(r, born)
		for age := 1; born+age <= now; age++ {
			if age <= r.youth() {
				propel(c.velocities, c.thrusts)
			}
			flows[now-born-age].drift(c.places, c.velocities, c.broods)
		}

		dead := max(oldest-c.first, 0) // part of the oldest cohort may have died
		living := cohort{
			first:      c.first + dead,
			places:     c.places[dead:],
			velocities: c.velocities[dead:],
			thrusts:    c.thrusts[dead:],
			broods:     c.broods[dead:],
		}
		add(&living, now-born < r.youth())
	}
}

// springAt returns where a spring is at a time. The springs circle slowly, within an ellipse whose half-axes are 640
// and 330, and also swing in and out. The seed picks the starting moment.
func springAt(seed uint64, spring, now int) engine.Vec2 {
	seconds := float64(now)*dt + float64(seed%1000)
	angle := 2*math.Pi*float64(spring)/springs + 0.11*seconds
	reach := 0.72 + 0.28*math.Sin(0.23*seconds+2.4*float64(spring))
	return engine.Vec2{X: float32(640 * reach * math.Cos(angle)), Y: float32(330 * reach * math.Sin(angle))}
}
