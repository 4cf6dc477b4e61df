package main

import (
	"math"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws the arena and what is in it. Each player drives a collector, picks up prizes called bounties, carries
// their value in a pocket, and takes it home to a stash. A Hunter is one player's data for this frame, and
// Hunters.Local is the player at this window, called "the human" here. A gauge is a ring that shows how full something
// is.
//
// Lengths are in world units, except that text sizes are in points, which Layout.Unit scales to the window. Colours
// such as steel, grid and wall come from view_palette.go, and shade dims a colour towards the floor's.

const (
	gridCells      = 12 // along each side of the floor
	gaugeRadius    = 3.6
	fadeTime       = 4    // seconds over which a bounty fades away
	popTime        = 0.25 // seconds in which it appears
	beatTime       = 0.75 // seconds between the rings that pulse around the human's stash
	crowdedPlayers = 24   // with more players than this, only the human's stash has room for a name and a gauge
	guideHomeAt    = 0.6  // the human is shown the way home once the pocket is this full
)

// drawFloor draws plates for the lights to fall on. Without lights it draws only a grid, which costs far fewer pixels.
func drawFloor(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	controls := &engine.ReadResource[Settings](s).Controls
	pen := render.NewCanvas(s).World(floorLayer)
	return func() {
		edge := rules.Match.Bounds + wallGap // from the centre to a wall
		if controls.Effects {
			drawPlates(pen, edge)
			return
		}
		for i := 1; i < gridCells; i++ {
			at := edge * (2*float32(i)/gridCells - 1)
			pen.Line(engine.Vec2{X: at, Y: -edge}, engine.Vec2{X: at, Y: edge}, 0, grid)
			pen.Line(engine.Vec2{X: -edge, Y: at}, engine.Vec2{X: edge, Y: at}, 0, grid)
		}
	}
}

// drawPlates fills the floor with square plates, in a check of two shades.
func drawPlates(pen render.Pen, edge float32) {
	const across = 2 * gridCells
	side := 2 * edge / across
	shape := render.Box(0.95*side, 0.95*side).Rounded(0.08 * side)
	for i := range across * across {
		column := i % across
		row := i / across
		at := engine.Vec2{X: (float32(column)+0.5)*side - edge, Y: (float32(row)+0.5)*side - edge}
		pen.Shape(shape, at, 0, render.Material{Fill: shade(plate, 1-0.16*float32((column+row)%2))})
	}
}

// drawMarkings draws the circle within which bounties appear, and the walls.
func drawMarkings(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	controls := &engine.ReadResource[Settings](s).Controls
	hunters := engine.ReadResource[Hunters](s)
	pen := render.NewCanvas(s).World(markingLayer)
	return func() {
		edge := rules.Match.Bounds + wallGap      // from the centre to a wall
		reach := bountyReach * rules.Match.Bounds // the radius within which bounties appear
		for degrees := float32(0); degrees < 360; degrees += 3 {
			pen.Shape(render.Circle(0.22), engine.Direction(degrees*degree).Mul(reach), 0, render.Material{Fill: steel})
		}
		for degrees := float32(0); degrees < 360; degrees += 90 {
			pen.Shape(render.Box(0.3, 2*edge+0.3), engine.Direction(degrees*degree).Mul(edge), degrees*degree,
				render.Material{Fill: shade(wall, 0.5), Glow: render.Hex(0x5a6cff).Alpha(0.3), GlowRadius: 3})
		}

		if controls.ShowSpawns {
			pen.Shape(render.Box(2*reach, 2*reach), engine.Vec2{}, 0, render.Material{Fill: render.RGB(1, 1, 0).Alpha(0.2)})
			for _, h := range hunters.Seats {
				pen.Shape(render.Box(2*stashSize, 2*stashSize), h.Home, 0, render.Material{Fill: render.RGB(0, 1, 0).Alpha(0.33)})
			}
		}
	}
}

// drawStashes fills each stash from the bottom, as far as its score has come, and draws a gauge around it.
func drawStashes(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	hunters := engine.ReadResource[Hunters](s)
	layout := engine.ReadResource[Layout](s)
	canvas := render.NewCanvas(s)
	pen := canvas.World(pieceLayer)
	labels := canvas.Screen(labelLayer)
	return func() {
		for _, h := range hunters.Seats {
			full := h.Stash / rules.Match.Stash                             // the fraction of the winning score
			background := len(hunters.Seats) > crowdedPlayers && !h.Local() // drawn dimly, with no gauge or name
			outline := h.Color
			if background {
				outline = shade(h.Color, 0.55)
			}
			pen.Shape(render.Box(stashSize, stashSize).Rounded(0.5), h.Home, 0, render.Material{
				Fill: shade(h.Color, 0.12), Outline: outline, OutlineWidth: 0.3,
				Glow: h.Color.Alpha(0.3 + 0.5*full), GlowRadius: 3.5,
			})
			level := (stashSize - 1) * full // the height of the filling, which is inset by 0.5 on each side
			pen.Shape(render.Box(stashSize-1, level), h.Home.Add(engine.Vec2{Y: (level - stashSize + 1) / 2}), 0, render.Material{Fill: h.Color})

			if background {
				continue
			}
			drawGauge(pen, h.Home, gaugeRadius+0.4, full, h.Color, shade(h.Color, 0.22))
			if h.Local() {
				continue // drawGuides labels it
			}
			labels.Text(h.Name, canvas.ToScreen(inwards(h.Home, 9.5)), render.TextStyle{
				Size: 12 * layout.Unit, Color: h.Color.Lerp(white, 0.15), Align: render.Center, VAlign: render.Middle,
			})
		}
	}
}

// inwards returns the point at some distance from p towards the centre.
func inwards(p engine.Vec2, by float32) engine.Vec2 { return p.Sub(p.Normalized().Mul(by)) }

// drawGauge draws a ring that fills clockwise from the top.
func drawGauge(pen render.Pen, at engine.Vec2, radius, full float32, color, track render.Color) {
	pen.Shape(render.Ring(radius, 0.3), at, 0, render.Material{Fill: track})
	pen.Shape(render.Arc(radius+0.15, 0.6, math.Pi/2, -2*math.Pi*full), at, 0, render.Material{Fill: color})
}

// shownBounty is a bounty as it is drawn.
type shownBounty struct {
	At            engine.Vec2
	Size, Opacity float32
	Color         render.Color
}

// shownBounties lists the bounties that are in play, which swell into view and fade as they age.
type shownBounties struct {
	query     *archetype.Query4[Bounty, Lifetime, Respawn, engine.Position]
	match     *Match
	fade, pop float32 // in ticks
}

func newShownBounties(s *engine.System) *shownBounties {
	return &shownBounties{
		query: archetype.NewQuery4[Bounty, Lifetime, Respawn, engine.Position](s.Sim()),
		match: engine.ReadResource[Match](s.Sim()),
		fade:  float32(s.Timer(fadeTime).Length),
		pop:   float32(s.Timer(popTime).Length),
	}
}

func (b *shownBounties) all(yield func(shownBounty) bool) {
	for row := range b.query.Rows() {
		bounty, lifetime, life, position := row.Get()
		if !life.Alive() {
			continue
		}
		shown := shownBounty{At: position.Vec(), Size: bounty.Size, Opacity: min(1, float32(lifetime.Left())/b.fade), Color: bountyColor(*bounty)}
		// A bounty that is as old as the match was already visible in the countdown, so it does not swell.
		if lifetime.Elapsed != b.match.Clock.Elapsed {
			shown.Size *= min(1, float32(lifetime.Elapsed)/b.pop)
		}
		if !yield(shown) {
			return
		}
	}
}

// drawBounties draws each bounty as a glowing square with a diamond in it.
func drawBounties(s *engine.System) func() {
	pen := render.NewCanvas(s).World(pieceLayer)
	bounties := newShownBounties(s)
	return func() {
		for b := range bounties.all {
			pen.Shape(render.Box(b.Size, b.Size).Rounded(b.Size/6), b.At, 0, render.Material{
				Fill: b.Color.Alpha(b.Opacity), Outline: b.Color.Lerp(white, 0.45*b.Opacity).Alpha(3 * b.Opacity), OutlineWidth: 0.25,
				Glow: b.Color.Alpha(0.6 * b.Opacity), GlowRadius: 2.5 + b.Size/2,
			})
			pen.Shape(render.Box(b.Size*0.36, b.Size*0.36), b.At, math.Pi/4, render.Material{Fill: white.Alpha(0.75 * b.Opacity)})
		}
	}
}

// drawCollectors draws each collector, inside a gold gauge that shows how full its pocket is.
func drawCollectors(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	hunters := engine.ReadResource[Hunters](s)
	pen := render.NewCanvas(s).World(pieceLayer)
	return func() {
		for _, h := range hunters.Seats {
			if !h.Life.Alive() {
				// While it is dead, its outline fades in at home, facing the centre, as the delay until its respawn passes.
				pen.Shape(render.Triangle(hull()), h.Home, h.Home.Angle()+math.Pi/2,
					render.Material{Outline: white.Alpha(0.7 * h.Life.Delay.Fraction())})
				continue
			}
			paint := render.Material{
				Fill: h.Color, Outline: h.Color.Lerp(white, 0.6), OutlineWidth: 0.2, Glow: h.Color.Alpha(0.45), GlowRadius: 3,
			}
			if h.Local() {
				paint.Fill = white
				paint.Outline = h.Color
				paint.OutlineWidth = 0.3
				if h.Possessed { // just taken over by a cheat
					paint.Fill = red
				}
			}
			pen.Shape(render.Triangle(hull()), h.At, h.Angle, paint)
			// A notch marks the rear, so that the collector's direction is clear.
			stern := h.At.Sub(heading(h.Angle).Mul(hullSize / 2.0))
			pen.Shape(render.Triangle(engine.Vec2{Y: 0.9}, engine.Vec2{X: -0.8}, engine.Vec2{X: 0.8}), stern, h.Angle,
				render.Material{Fill: shade(h.Color, 0.35)})
			if h.Pocket > 0 {
				drawGauge(pen, h.At, gaugeRadius-0.3, h.Pocket/rules.Collector.Pocket, gold, gold.Alpha(0.14))
			}
		}
	}
}

// drawGuides shows the human where its collector is, where it points, and the way home.
func drawGuides(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	match := engine.ReadResource[Match](s.Sim())
	hunters := engine.ReadResource[Hunters](s)
	layout := engine.ReadResource[Layout](s)
	canvas := render.NewCanvas(s)
	floor := canvas.World(trailLayer)
	pen := canvas.World(effectLayer)
	labels := canvas.Screen(labelLayer)
	state := engine.StateOf[GameState](s)
	beatTicks := s.Timer(beatTime).Length
	return func() {
		h := hunters.Local()
		if h == nil {
			return
		}

		at := canvas.ToScreen(inwards(h.Home, 13))
		style := render.TextStyle{Size: 14 * layout.Unit, Bold: true, Color: h.Color.Lerp(white, 0.4), Align: render.Center, VAlign: render.Middle}
		switch {
		case !h.Life.Alive():
			labels.Numbers("%d", at, style, secondsLeft(s, h.Life.Delay))
		case h.At.Sub(h.Home).Len() < stashSize && h.Pocket == 0:
			labels.Text("YOU", at, style)
		default:
			labels.Text("HOME", at, style)
		}

		laden := h.Pocket >= guideHomeAt*rules.Collector.Pocket
		// beat rises from 0 to 1 in each beatTime, while one ring spreads from the stash and fades.
		beat := float32((match.Countdown.Elapsed+match.Clock.Elapsed)%beatTicks) / float32(beatTicks)
		if laden || !h.Life.Alive() || state.Current() == Started {
			floor.Shape(render.Ring(4+14*beat, 0.5), h.Home, 0, render.Material{Fill: h.Color.Alpha(1 - beat)})
		}
		if !h.Life.Alive() {
			return
		}

		// An open ring around the collector, with an arrowhead in the gap. If it is laden, a dotted line leads home.
		pen.Shape(render.Arc(5, 0.35, 115*degree, 310*degree), h.At, h.Angle, render.Material{Fill: white.Alpha(0.9)})
		pen.Shape(render.Triangle(engine.Vec2{Y: 6.4}, engine.Vec2{X: -1, Y: 4.6}, engine.Vec2{X: 1, Y: 4.6}), h.At, h.Angle, render.Material{})
		if laden {
			way := h.At.Sub(h.Home)
			// A dot every 4 units, except within 7 of the stash and of the collector.
			for step := float32(7); step < way.Len()-7; step += 4 {
				floor.Shape(render.Circle(0.35), h.Home.Add(way.Normalized().Mul(step)), 0, render.Material{Fill: h.Color.Alpha(0.55)})
			}
		}
	}
}

// secondsLeft returns the seconds that are left on a timer, rounded up.
func secondsLeft(s *engine.System, t engine.Timer) int {
	second := int(s.Timer(1).Length)
	return (t.Left() + second - 1) / second
}
