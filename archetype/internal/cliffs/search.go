package main

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"time"
)

const (
	// scale is how many times the small world's entities the large one has. A quadratic cost grows by as much for each
	// entity, while cache misses alone can make it about three times as high.
	scale = 10

	// confirmations is how many timings a suspect gets, of which the best counts.
	confirmations = 5

	// noiseFloor is the time for each entity of the large world below which a mixture is too cheap to judge.
	noiseFloor = 200 * time.Nanosecond
)

// search holds the settings of a search for cliffs.
type search struct {
	entities int     // in the small world
	limit    float64 // the highest growth that is no cliff
}

// measurement is a mixture's best times in the two worlds.
type measurement struct {
	mixture      mixture
	small, large time.Duration
}

// growth returns the large world's time for each entity, over the small world's.
func (m measurement) growth() float64 { return float64(m.large) / float64(m.small) / scale }

func (m measurement) String() string {
	return fmt.Sprintf("-mix %v: %v, then %v, which is %.1f times as much for each entity",
		m.mixture, m.small.Round(time.Microsecond), m.large.Round(time.Microsecond), m.growth())
}

func (s search) isCliff(m measurement) bool {
	return m.growth() > s.limit && m.large > noiseFloor*time.Duration(s.entities*scale)
}

// run tries mixtures, prints the cliffs, and returns their number. It skips a mixture that contains a known cliff.
func (s search) run(firstSeed uint64, count int, out io.Writer) int {
	var cliffs []mixture
	for i := range uint64(count) {
		m := randomMixture(firstSeed + i)
		if slices.ContainsFunc(cliffs, m.contains) {
			continue
		}
		if result := s.measure(m); s.isCliff(result) {
			result = s.shrink(result)
			cliffs = append(cliffs, result.mixture)
			fmt.Fprintf(out, "seed %d: %v\n", firstSeed+i, result)
		}
	}
	return len(cliffs)
}

// shrink leaves out each ingredient without which a mixture is still a cliff.
func (s search) shrink(cliff measurement) measurement {
	for i := len(cliff.mixture) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(cliff.mixture), i, i+1)
		if result := s.measure(fewer); s.isCliff(result) {
			cliff = result
		}
	}
	return cliff
}

// measure times m in both worlds, and repeats that while m looks like a cliff.
func (s search) measure(m mixture) measurement {
	best := measurement{mixture: m, small: math.MaxInt64, large: math.MaxInt64}
	for i := 0; i == 0 || i < confirmations && s.isCliff(best); i++ {
		best.small = min(best.small, timeMixture(m, s.entities, 0))
		patience := time.Second + time.Duration(3*s.limit*scale*float64(best.small))
		best.large = min(best.large, timeMixture(m, s.entities*scale, patience))
		if best.large > patience { // no noise is that large
			break
		}
	}
	return best
}

// timeMixture returns how long m's frames take among n entities. The garbage collector is off meanwhile, because it
// would run in only some timings. Unless patience is 0, the actions stop after that long, and the result is too low.
func timeMixture(m mixture, n int, patience time.Duration) time.Duration {
	s := newScene(m, n)
	runtime.GC()
	percent := debug.SetGCPercent(-1)
	defer debug.SetGCPercent(percent)
	start := clock()
	if patience > 0 {
		s.deadline = start + patience
	}
	s.play()
	return clock() - start
}
