package render

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// DeclareComponents registers with the simulation the components that only drawing reads, such as [Sprite].
// Saves can then hold them, even though no system of the simulation uses them. [Install] calls it. Call it
// yourself, before the app starts, in a program that saves or loads such entities but draws nothing, as a
// server may.
func DeclareComponents(app *engine.App) {
	sim := app.Sim()
	archetype.Of[Sprite](sim)
	archetype.Of[Animation](sim)
	archetype.Of[Overlays](sim)
	archetype.Of[Shape](sim)
	archetype.Of[Material](sim)
	archetype.Of[Shader](sim)
	archetype.Of[Blend](sim)
	archetype.Of[Flash](sim)
	archetype.Of[Layer](sim)
	archetype.Of[ByY](sim)
	archetype.Of[Hidden](sim)
	archetype.Of[engine.Scale](sim)
	archetype.Of[engine.ChildOf](sim)
	archetype.Of[Light](sim)
	archetype.Of[Occluder](sim)
	archetype.Of[Text](sim)
}
