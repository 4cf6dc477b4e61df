package launcher

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// declareLooks lets saves hold the components that only drawing reads. No system of the simulation
// need name them, and a headless run has no other. It comes after the game's own registrations.
func declareLooks(sim *engine.World) {
	archetype.Of[render.Sprite](sim)
	archetype.Of[render.Animation](sim)
	archetype.Of[render.Overlays](sim)
	archetype.Of[render.Shape](sim)
	archetype.Of[render.Material](sim)
	archetype.Of[render.Shader](sim)
	archetype.Of[render.Layer](sim)
	archetype.Of[render.ByY](sim)
	archetype.Of[render.Hidden](sim)
	archetype.Of[engine.Scale](sim)
	archetype.Of[engine.ChildOf](sim)
}
