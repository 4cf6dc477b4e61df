package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/render"
)

// This file lights the churchyard, and draws what moves in it. The simulation has no sprites: each frame works out the
// few that are in sight from the rules' own state. That keeps snapshots small, and is right after a load or a rollback.

var (
	moonlight  = render.Hex(0x828cba)
	daylight   = render.Hex(0xffe0c8)
	torchlight = render.Light{Color: render.Hex(0xffa040), Radius: 130, Intensity: 1.1, Flicker: 0.15, Falloff: 3, Shadows: true, Softness: 5}
	lantern    = render.Light{Color: render.Hex(0xffe0b0), Radius: 190, Intensity: 0.65, Falloff: 2, Shadows: true, Softness: 6}
)

// bringDawn brightens the last forty seconds of the night.
func bringDawn(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	cameras := archetype.NewQuery1[render.Lighting](s)
	return func() {
		for lighting := range cameras.All() {
			lighting.Ambient = daylight.Lerp(moonlight, float32(ticks(tuning.Night)-run.Lasted)/(40*second))
		}
	}
}

// drawMeter draws a thin bar around a point.
func drawMeter(pen render.Pen, at engine.Vec2, width, fraction float32, color render.Color) {
	pen.Rect(render.RectAt(at.X-width/2, at.Y-1, width, 2).Grow(1), 0, render.Material{Fill: ink})
	pen.Rect(render.RectAt(at.X-width/2, at.Y-1, width*min(fraction, 1), 2), 0, render.Material{Fill: color})
}

// drawEnemies animates the enemies in sight, and shows their wounds, flames and frost.
func drawEnemies(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	enemies := archetype.NewQuery3[Enemy, engine.Position, engine.Velocity](s.Sim())
	poses := engine.NewInterpolator(s)
	canvas := render.NewCanvas(s)
	draw := func(enemy *Enemy, at engine.Vec2, leftwards bool) {
		breed := &tuning.Breeds[enemy.Breed]
		sprite := creature(seats + int(enemy.Breed))
		sprite.FlipX = leftwards
		sprite.Frame = int(float32(run.Now+int32(enemy.Phase))*breed.Speed/300) % walkFrames
		pen := canvas.World(walkerLayer).ByY(at.Y - breed.Radius)
		if breed.Flies {
			pen = canvas.World(flyerLayer)
		}
		switch {
		case run.Now < enemy.FlashUntil:
			pen = pen.Flashed(render.Flash{Amount: min(4/breed.Radius, 0.8)}) // fainter on a boss, which is hit all the time
		case run.Now < enemy.FrozenUntil:
			sprite.Frame = walkFrames
		case enemy.pace(breed, run.Now) == 0: // it is about to charge
			pen = pen.Flashed(render.Flash{Color: blood, Amount: 0.7})
		case run.Now < enemy.BurnsUntil:
			pen = pen.Flashed(render.Flash{Color: flame, Amount: 0.6})
		}
		pen.Sprite(sprite, at.Add(xy(0, 3)), 0)
		if breed.Boss {
			drawMeter(canvas.World(sparkLayer), at.Add(xy(0, 26)), 36, enemy.Health/enemy.FullHealth, blood)
		}
	}
	return func() {
		seen := canvas.World(walkerLayer).Visible().Grow(32)
		for row := range enemies.Rows() {
			if enemy, at, velocity := row.Get(); seen.Contains(at.Vec()) {
				pose, _ := poses.Value(row.Entity())
				draw(enemy, pose.Position, velocity.X < 0)
			}
		}
	}
}

func drawItems(s *engine.System) func() {
	pickups := archetype.NewQuery2[Pickup, engine.Position](s.Sim())
	shots := archetype.NewQuery2[Shot, engine.Velocity](s.Sim())
	poses := engine.NewInterpolator(s)
	canvas := render.NewCanvas(s)
	return func() {
		for pickup, at := range pickups.All() {
			sprite := item(gemItem + min(int(math.Sqrt(float64(pickup.Worth)/2)), 2))
			if pickup.Heals > 0 {
				sprite.Frame = heartItem
			}
			canvas.World(litterLayer).Sprite(sprite, at.Vec(), 0)
		}
		for row := range shots.Rows() {
			shot, velocity := row.Get()
			pose, _ := poses.Value(row.Entity())
			canvas.World(sparkLayer).Sprite(item(shotItem+int(shot.Strike.Cause)), pose.Position, velocity.Vec().Angle())
		}
	}
}

// drawHeroes draws them over the horde and the sparks, so that they are never lost in a fight.
func drawHeroes(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	heroes := archetype.NewQuery1[Hero](s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	poses := engine.NewInterpolator(s)
	canvas := render.NewCanvas(s)
	pen := canvas.World(heroLayer)
	return func() {
		for row := range heroes.Rows() {
			hero := row.Get()
			pose, _ := poses.Value(row.Entity())
			canvas.Light(lantern, pose.Position, 0)
			sprite := creature(hero.Seat)
			sprite.FlipX = hero.Move.X < 0
			switch {
			case !hero.stands():
				pose.Angle = math.Pi / 2
			case hero.Move != (engine.Vec2{}):
				sprite.Frame = int(run.Now/6) % walkFrames
			}
			flash := render.Flash{Color: blood, Amount: float32(hero.SafeUntil-run.Now) / graceTicks}
			pen.Flashed(flash).Sprite(sprite, pose.Position.Add(xy(0, 3)), pose.Angle)
			drawMeter(pen, pose.Position.Add(xy(0, -10)), 16, hero.Health/tuning.Hero.Health, blood)
			if wait := hero.DashesAt - run.Now; wait > 0 {
				drawMeter(pen, pose.Position.Add(xy(0, -13)), 16, float32(wait)/second/tuning.Hero.DashEvery, rime)
			}
			if network.Online && hero.Seat == network.Seat {
				pen.Text("You", pose.Position.Add(xy(0, 24)), lettering(1, render.Center, gold))
			}
		}
	}
}
