package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/render"
)

// This file lights the churchyard, and draws what moves in it. The simulation has no sprites: each frame works out the
// few that are in sight from the rules' own state. That keeps snapshots small, and is right after a load or a rollback.

const (
	torchReach = 130
	flashTicks = 6
	dawnTicks  = 40 * second
)

var (
	moonlight = render.Hex(0x828cba)
	daylight  = render.Hex(0xffe0c8)
)

// inSight returns the part of a pen's layer that can be seen, with a margin.
func inSight(pen render.Pen, margin float32) render.Rect {
	seen := pen.Visible()
	return render.Rect{Min: seen.Min.Sub(xy(margin, margin)), Max: seen.Max.Add(xy(margin, margin))}
}

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }

// lightNight makes the map's torches flicker, and brings on the dawn.
func lightNight(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	maps := tilemap.ReadOf(s.Sim())
	lighting := archetype.NewQuery1[render.Lighting](s)
	canvas := render.NewCanvas(s)
	return func() {
		dawn := 1 - float32(ticks(tuning.Night)-run.Lasted)/dawnTicks
		for camera := range lighting.All() {
			camera.Ambient = moonlight.Lerp(daylight, min(max(dawn, 0), 1))
		}
		props := maps.First().Layer("Props")
		near := inSight(canvas.World(walkerLayer), torchReach)
		left, bottom := props.CellAt(near.Min)
		right, top := props.CellAt(near.Max)
		for y := top; y <= bottom; y++ {
			for x := left; x <= right; x++ {
				if props.Tile(x, y).Class == "torch" {
					phase := float32(s.Ticks()%3600)/7 + float32(3*x+5*y)
					light := render.Light{Color: render.Hex(0xffa040), Radius: torchReach, Falloff: 3, Shadows: true, Softness: 5}
					light.Intensity = 1.1 + 0.06*sin(phase) + 0.05*sin(2.7*phase)
					canvas.Light(light, props.Center(x, y), 0)
				}
			}
		}
	}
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
		pace := enemy.pace(breed, run.Now)
		sprite := creature(seats + int(enemy.Breed))
		sprite.FlipX = leftwards
		sprite.Frame = int(float32(enemy.cycle(run.Now))*pace*breed.Speed/300) % walkFrames
		pen := canvas.World(walkerLayer).ByY(at.Y - breed.Radius)
		if breed.Flies {
			pen = canvas.World(flyerLayer)
		}
		switch {
		case run.Now < enemy.FrozenUntil:
			sprite.Frame = walkFrames
		case pace == 0: // it is about to charge
			pen = pen.Flashed(render.Flash{Color: blood, Amount: 0.7})
		case run.Now < enemy.BurnsUntil:
			pen = pen.Flashed(render.Flash{Color: flame, Amount: 0.5 + 0.2*sin(float32(enemy.cycle(run.Now))/2)})
		}
		if age := run.Now - enemy.WoundedAt; enemy.WoundedAt > 0 && age < flashTicks {
			pen = pen.Flashed(render.Flash{Amount: min(4/breed.Radius, 0.8)}) // fainter on a boss, which is hit all the time
		}
		pen.Sprite(sprite, at.Add(xy(0, 3)), 0)
		if breed.Boss {
			canvas.Light(render.Light{Color: blood.Lerp(bone, 0.4), Radius: 70, Intensity: 0.5}, at, 0)
			drawMeter(canvas.World(numberLayer), at.Add(xy(0, 26)), 36, enemy.Health/(breed.Health*enemy.Toughness), blood)
		}
	}
	return func() {
		seen := inSight(canvas.World(walkerLayer), 32)
		for chunk := range enemies.Chunks() {
			horde, positions, velocities := chunk.Columns()
			for i, at := range positions {
				if seen.Contains(at.Vec()) {
					pose, _ := poses.Value(chunk.Entities()[i])
					draw(&horde[i], pose.Position, velocities[i].X < 0)
				}
			}
		}
	}
}

// drawMeter draws a thin bar around a point.
func drawMeter(pen render.Pen, at engine.Vec2, width, fraction float32, color render.Color) {
	pen.Rect(render.RectAt(at.X-width/2-1, at.Y-2, width+2, 4), 0, render.Material{Fill: ink})
	pen.Rect(render.RectAt(at.X-width/2, at.Y-1, width*min(fraction, 1), 2), 0, render.Material{Fill: color})
}

func drawItems(s *engine.System) func() {
	run := engine.ReadResource[Run](s.Sim())
	pickups := archetype.NewQuery2[Pickup, engine.Position](s.Sim())
	shots := archetype.NewQuery2[Shot, engine.Velocity](s.Sim())
	poses := engine.NewInterpolator(s)
	canvas := render.NewCanvas(s)
	floor := canvas.World(litterLayer)
	air := canvas.World(sparkLayer)
	return func() {
		seen := inSight(floor, 16)
		for pickup, at := range pickups.All() {
			left := pickup.Until - run.Now
			if !seen.Contains(at.Vec()) || left < 3*second && left/6%2 == 0 { // it blinks before it goes
				continue
			}
			switch {
			case pickup.Heart:
				air.Sprite(item(heartItem), at.Vec().Add(xy(0, 2*sin(float32(left)/8))), 0)
			case pickup.Worth > 10:
				air.Sprite(item(gemItem+2), at.Vec(), 0)
			default:
				floor.Sprite(item(gemItem+min(int(pickup.Worth)/2, 1)), at.Vec(), 0)
			}
		}
		for row := range shots.Rows() {
			shot, velocity := row.Get()
			pose, _ := poses.Value(row.Entity())
			switch shot.Element {
			case Fire:
				flown := float32(shot.Until-run.Now) / bombTicks
				at := pose.Position.Add(xy(0, 120*flown*(1-flown)))
				air.Sprite(item(bombItem), at, 9*flown)
				canvas.Light(render.Light{Color: flame, Radius: 40}, at, 0)
			case Venom:
				air.Sprite(item(venomItem), pose.Position, 0)
			default:
				air.Sprite(item(boltItem), pose.Position, velocity.Vec().Angle())
			}
		}
	}
}

// drawHeroes draws them over the horde, so that they are never lost in it.
func drawHeroes(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	heroes := archetype.NewQuery1[Hero](s.Sim())
	poses := engine.NewInterpolator(s)
	canvas := render.NewCanvas(s)
	pen := canvas.World(heroLayer)
	return func() {
		for row := range heroes.Rows() {
			hero := row.Get()
			pose, _ := poses.Value(row.Entity())
			at := pose.Position
			canvas.Light(render.Light{Color: render.Hex(0xffe0b0), Radius: 190, Intensity: 0.65, Falloff: 2, Shadows: true, Softness: 6}, at, 0)
			sprite := creature(hero.Seat)
			if !hero.stands() {
				pen.Sprite(sprite, at, math.Pi/2)
				drawMeter(pen, at.Add(xy(0, -10)), 16, 1-float32(hero.GetsUp-run.Now)/second/tuning.Hero.Revival, ash)
				continue
			}
			sprite.FlipX = hero.Heading.X < 0
			if hero.Plan.Move != (engine.Vec2{}) {
				sprite.Frame = int(run.Now/6) % walkFrames
			}
			var flash render.Flash
			if run.Now < hero.SafeUntil && run.Now/4%2 == 0 {
				flash.Amount = 0.8
			}
			pen.Flashed(flash).Sprite(sprite, at.Add(xy(0, 3)), 0)
			drawMeter(pen, at.Add(xy(0, -10)), 16, hero.Health/hero.fullHealth(tuning), blood)
			if wait := hero.DashesAt - run.Now; wait > 0 {
				drawMeter(pen, at.Add(xy(0, -13)), 16, float32(wait)/second/tuning.Hero.DashEvery, rime)
			}
			if hero.Ranks[Blades] > 0 {
				blades := hero.weapon(tuning, Blades)
				for i := range blades.Count {
					pen.Sprite(item(bladeItem), at.Add(blades.blade(i, float32(run.Now)/second)), float32(run.Now%600)/3)
				}
			}
		}
	}
}
