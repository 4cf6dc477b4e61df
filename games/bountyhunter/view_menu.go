package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render"
)

// A menu, in designed points.
const (
	menuWidth  = 380
	menuHeader = 118
	menuLine   = 40
)

// drawCountdown counts the match in, and says what it is about.
func drawCountdown(s *engine.System) func() {
	match, layout := engine.ReadResource[Match](s.Sim()), engine.ReadResource[Layout](s)
	pen, second := render.NewCanvas(s).Screen(menuLayer), int(s.Timer(1).Length)
	return func() {
		u, center := layout.Arena.W/designSize, layout.Arena.at(0.5, 0.47)
		fresh := float32((match.Countdown.Left()+second-1)%second) / float32(second)
		pen.Text(digits(seconds(s, match.Countdown)), center, large(u, white.Alpha(0.35+fresh)))
		drawBriefing(pen, center.Add(engine.Vec2{Y: 80 * u}), layout.Unit)
	}
}

// drawGo ends the countdown, in the first half second of play.
func drawGo(s *engine.System) func() {
	match, layout := engine.ReadResource[Match](s.Sim()), engine.ReadResource[Layout](s)
	pen, second := render.NewCanvas(s).Screen(menuLayer), float32(s.Timer(1).Length)
	return func() {
		if elapsed := float32(match.Clock.Elapsed) / second; elapsed < 0.5 {
			pen.Text("GO", layout.Arena.at(0.5, 0.47), large(layout.Arena.W/designSize, gold.Alpha(1-2*elapsed)))
		}
	}
}

func large(u float32, color render.Color) render.TextStyle {
	return render.TextStyle{Size: 150 * u, Bold: true, Color: color, Align: render.Center, VAlign: render.Middle}
}

// drawBriefing writes below a point, and dims the bounties behind the words.
func drawBriefing(pen render.Pen, top engine.Vec2, u float32) {
	const briefing = "Collect bounties. Bring them home.\nA crash empties your pocket."
	style := render.TextStyle{Size: 18 * u, Color: wall, Align: render.Center}
	size := pen.Measure(briefing, style)
	rect{top.X - size.X/2, top.Y, size.X, size.Y}.inset(-8*u).draw(pen, 8*u, render.Material{Fill: night.Alpha(0.75)})
	pen.Text(briefing, top, style)
}

// menu is what a pause or the end of a match shows.
type menu struct {
	heading, detail string
	color           render.Color
	choices, hints  []hint
}

// drawPauseMenu shows the choices of readPauseMenu.
func drawPauseMenu(s *engine.System) func() {
	rules, keys := engine.ReadResource[Rules](s.Sim()), &engine.ReadResource[Controls](s).Keys
	layout, pen := engine.ReadResource[Layout](s), render.NewCanvas(s).Screen(menuLayer)
	menuFor := memo(func(cheats bool) menu { return pauseMenu(keys, cheats) })
	return func() { menuFor(rules.Cheats).draw(pen, layout) }
}

// drawOverMenu shows the winner, and the choices of readOverMenu.
func drawOverMenu(s *engine.System) func() {
	match, hunters := engine.ReadResource[Match](s.Sim()), engine.ReadResource[Hunters](s)
	keys := &engine.ReadResource[Controls](s).Keys
	layout, pen := engine.ReadResource[Layout](s), render.NewCanvas(s).Screen(menuLayer)
	type ending struct {
		outcome Outcome
		winner  Hunter // a cheat can still rename it
	}
	menuFor := memo(func(e ending) menu { return overMenu(keys, e.outcome, hunters) })
	return func() { menuFor(ending{match.Outcome, hunters.Seats[max(match.Winner, 0)]}).draw(pen, layout) }
}

func pauseMenu(keys *Keys, cheats bool) menu {
	m := menu{
		heading: "Paused", detail: "Fly through a wall to come out on the far side.", color: white,
		choices: []hint{{keys.Menu1, "Resume"}, {keys.Menu2, "Restart"}, {keys.Menu3, "Quit"}},
	}
	if cheats {
		m.hints = []hint{
			{keys.TakeControl, "take over"}, {keys.ReleaseControl, "hand back"}, {keys.NextPlayer, "next seat"},
			{keys.PreviousPlayer, "previous seat"}, {keys.KillCollectors, "kill collectors"},
			{keys.KillBounties, "kill bounties"}, {keys.ListBodies, "list bodies"},
		}
	}
	return m
}

func overMenu(keys *Keys, outcome Outcome, hunters *Hunters) menu {
	m := menu{
		heading: "A draw", detail: "No one stash is the largest.", color: white,
		choices: []hint{{keys.Menu1, "Play again"}, {keys.Menu2, "Quit"}},
	}
	if outcome.Winner == nobody {
		return m
	}
	winner := &hunters.Seats[outcome.Winner]
	m.heading, m.color = winner.Name+" wins", winner.Color
	if winner.Local() {
		m.heading = "You win!"
	}
	switch {
	case outcome.Reason == ByTime:
		m.detail = fmt.Sprintf("Time is up, and the largest stash is %d.", int(winner.Stash))
	case winner.Pickups == 1:
		m.detail = "First to fill a stash, in one pickup."
	default:
		m.detail = fmt.Sprintf("First to fill a stash, in %d pickups.", winner.Pickups)
	}
	return m
}

func (m menu) draw(pen render.Pen, layout *Layout) {
	u := min(layout.Unit, layout.Arena.W/(menuWidth+2*padding))
	height := float32(menuHeader + len(m.choices)*menuLine + 2*padding)
	if len(m.hints) > 0 {
		height += 3*helpLine + padding
	}
	center := layout.Arena.at(0.5, 0.5)
	box := rect{center.X - menuWidth*u/2, center.Y - height*u/2, menuWidth * u, height * u}
	box.draw(pen, 14*u, render.Material{
		Fill: shade(card, 0.5), Outline: shade(m.color, 0.55), OutlineWidth: 1.5 * u, Glow: m.color.Alpha(0.22), GlowRadius: 36 * u,
	})

	header, rest := box.split(menuHeader * u)
	pen.Text(m.heading, header.at(0.5, 0.42), render.TextStyle{Size: 44 * u, Bold: true, Color: m.color, Align: render.Center, VAlign: render.Middle})
	pen.Text(m.detail, header.at(0.5, 0.78), render.TextStyle{Size: 14 * u, Color: muted, Align: render.Center, VAlign: render.Middle})
	for _, choice := range m.choices {
		var line rect
		line, rest = rest.split(menuLine * u)
		at := drawKeycap(pen, line.at(0.33, 0.5), keyName(choice.keys), 1.45*u)
		pen.Text(choice.text, at.Add(engine.Vec2{X: 6 * u}), render.TextStyle{Size: 20 * u, VAlign: render.Middle})
	}
	drawHints(pen, rest.inset(1.5*padding*u), u, m.hints)
}
