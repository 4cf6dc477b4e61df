package engine

import (
	"math/rand/v2"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Rand returns the system's own random number generator. The app's seed decides its numbers, a restore rewinds it, and
// other systems' draws do not affect it. The first call of Rand must be in the set-up function. A draw in the body of
// a parallel loop panics.
func (s *System) Rand() *rand.Rand {
	if s.random == nil {
		// The generator's two seeds are digests of the app's seed and the system's id.
		var stream deep.Hasher
		stream.Uint64(s.app.clock.seed)
		stream.String(s.id.String())
		high := stream.Sum()
		stream.Uint64(high)
		source := Local[rand.PCG](s)
		source.Seed(high, stream.Sum())
		s.random = rand.New(&ownSource{source, s})
	}
	return s.random
}

// ownSource is a system's generator, which a parallel loop may not share.
type ownSource struct {
	pcg   *rand.PCG
	owner *System
}

func (o *ownSource) Uint64() uint64 {
	o.owner.refuseInParallel("Rand")
	return o.pcg.Uint64()
}
