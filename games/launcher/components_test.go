package launcher

import (
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
)

func TestLooksAreSavedAndReplayedWithoutBeingRegistered(t *testing.T) {
	rename := func(app *engine.App) { archetype.Register[render.ByY](app.Sim().World, "Depth") } // as a game still may
	spawning := tinyWith(func(app *engine.App) { rename(app); spawnLooks(app) })
	loading := tinyWith(rename) // which has never met the rest
	saved := scratch(t, "db")
	recorded := scratch(t, "replay")
	want := headless(t, spawning, "-seed 1 -ticks 20")
	headless(t, spawning, "-seed 1 -ticks 10 -save %", saved).succeeded()
	headless(t, loading, "-ticks 20 -load % -record %", saved, recorded).sameAs(want)
	headless(t, loading, "-replay %", recorded).sameAs(want)
	if got := want.summary().Entities; got != 4 {
		t.Errorf("there are %d entities, want 4", got)
	}
}

func spawnLooks(app *engine.App) {
	sprite := render.Sprite{Image: asset.ImageAt("ship.png"), Frame: 2, Tint: render.Hex(0x123456)}
	parent := app.Sim().Spawn(engine.Position{}, engine.Rotation{Angle: 1}, engine.Scale{X: 2, Y: 2}, sprite,
		render.Animation{Frames: 3}, render.Overlays{{Sprite: sprite}}, render.Layer(3), render.ByY{Offset: 1})
	app.Sim().Spawn(engine.Position{}, engine.ChildOf{Parent: parent}, render.Box(1, 2).Rounded(0.1), render.Material{Fade: 0.5},
		render.Shader{Source: asset.ShaderAt("glow.frag")}.With("power", 2), render.Hidden{})
}
