package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/render"
)

type (
	Coin  struct{}            // a component
	Taken struct{}            // an event
	Purse struct{ Coins int } // a resource
)

func simulateCoins(app *engine.App) {
	tilemap.Define(app, "coin", Coin{}, sheet("assets/coin.png"), render.Animation{Frames: 4, FPS: 8},
		physics.Body{Type: physics.Static}, physics.Collider{Shape: physics.Circle(5), Sensor: true})
	engine.OnEnter(app, Ruins, emptyPurse)
	app.Add(engine.Update, collect)
}

func presentCoins(app *engine.App) {
	audio.PlayOn[Jumped](app, asset.SoundAt("assets/jump.wav"))
	audio.PlayOn[Taken](app, asset.SoundAt("assets/coin.wav"))
	app.Add(engine.Draw, drawPurse)
}

func emptyPurse(s *engine.System) func() {
	purse := engine.Resource[Purse](s)
	return func() { *purse = Purse{} }
}

func collect(s *engine.System) func() {
	heroes := archetype.NewQuery1[Hero](s, archetype.Read[Hero]())
	coins := archetype.ReadOf[Coin](s)
	space := physics.SpaceOf(s)
	purse := engine.Own[Purse](s)
	taken := engine.NewWriter[Taken](s)
	return func() {
		for hero := range heroes.Rows() {
			for touch := range space.Contacts(hero.Entity()) {
				other := touch.Other.Entity
				if !coins.Has(other) {
					continue
				}
				if s.Despawn(other) { // false if this coin has been taken already
					purse.Coins++
					taken.Send(Taken{})
				}
			}
		}
	}
}

func drawPurse(s *engine.System) func() {
	pen := render.NewCanvas(s).Screen(1)
	purse := engine.ReadResource[Purse](s.Sim())
	left := archetype.NewQuery1[Coin](s.Sim())
	at := engine.Vec2{X: 32, Y: 24}
	style := render.TextStyle{Size: 40, Bold: true, Color: render.Hex(0xffd84d)}
	return func() {
		if purse.Coins > 0 && left.Count() == 0 {
			pen.Text("You found them all!", at, style)
		} else {
			pen.Numbers("%d / %d", at, style, purse.Coins, purse.Coins+left.Count())
		}
	}
}
