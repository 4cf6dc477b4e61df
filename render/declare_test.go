package render_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

func TestWhatIsDrawnCanBeSavedWithoutBeingRegistered(t *testing.T) {
	drawn := engine.New(engine.Options{})
	render.Install(drawn)
	parent := drawn.Sim().Spawn(engine.Position{}, engine.Scale{X: 2, Y: 2}, render.Sprite{}, render.Animation{}, render.Overlays{},
		render.BlendAdd, render.Flash{Amount: 1})
	drawn.Sim().Spawn(engine.ChildOf{Parent: parent}, render.Circle(1), render.Material{}, render.Shader{}, render.Layer(1), render.ByY{}, render.Hidden{})
	var snapshot engine.Snapshot
	if err := snapshot.Take(drawn); err != nil {
		t.Fatal(err)
	}
	data, err := snapshot.Encode()
	if err != nil {
		t.Fatal(err)
	}

	server := engine.New(engine.Options{})
	render.DeclareComponents(server)
	if losses, err := snapshot.Decode(server, data); err != nil || len(losses) > 0 {
		t.Errorf("got %q, %v", losses, err)
	}
}
