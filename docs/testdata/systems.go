// What the fragments of systems.md take for granted.
package given

type (
	Health   struct{ Points int }
	Exploded struct{}
	Wall     struct{}
	Screen   int
)

const (
	Title Screen = iota
	Playing
)

const Fire engine.Action = 0

var (
	t                                *testing.T
	app                              *engine.App
	s                                *engine.System
	spawner                          archetype.Spawner
	burning                          *archetype.Query1[Health]
	health                           archetype.Handle[Health]
	hits                             = engine.NewReader[struct{ Victim archetype.Entity }](s)
	BuildLevel, KeepBestScore, Steer func(*engine.System) func()
)
