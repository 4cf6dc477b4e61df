package main

import (
	"os"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

func TestThePageShowsThisProgram(t *testing.T) {
	page, err := os.ReadFile("../levels.md")
	if err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile("main.go")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(page), "```go main.go\n"+string(program)+"```") {
		t.Error("the page has another main.go")
	}
}

func TestTheHeroWalksUntilAWallStopsIt(t *testing.T) {
	app := engine.New(engine.Options{SyncTest: true})
	ui.Install(app)
	engine.Resource[input.Bindings](app.View()).BindStick(0, input.ArrowKeys) // as launcher.Play does
	asset.Install(app).OnError(func(err error) { t.Error(err) })
	build(app)
	g := enginetest.New(t, app)
	input.DevicesOf(app).Press(input.KeyArrowLeft)
	g.Step(60)

	hero, found := archetype.NewQuery1[engine.Position](app.Sim(), archetype.With[engine.Velocity]()).Single()
	if !found {
		t.Fatal("the map has not spawned one hero")
	}
	atWall := engine.Vec2{X: 13*16 + 6, Y: -104} // the wall ends after 13 tiles, and the hero's radius is 6
	if at := hero.Get().Vec(); at.Sub(atWall).Len() > 0.5 {
		t.Errorf("the hero is at %v, want %v", at, atWall)
	}
}
