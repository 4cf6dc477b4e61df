// What the fragments of particles.md take for granted.
package given

type (
	Rocket    struct{ Throttle float32 }
	Restarted struct{}
)

var (
	app     *engine.App
	ship    archetype.Entity
	exhaust *render.ParticleKind
	paused  bool
)
