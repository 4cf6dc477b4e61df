package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// A menu, in designed points.
const (
	menuWidth   = 380
	menuHeader  = 118
	menuLine    = 40
	buttonWidth = 240
)

// drawCountdown counts the match in, and says what it is about.
func drawCountdown(s *engine.System) func() {
	match := engine.ReadResource[Match](s.Sim())
	layout := engine.ReadResource[Layout](s)
	pen := render.NewCanvas(s).Screen(menuLayer)
	second := int(s.Timer(1).Length)
	return func() {
		u := layout.Arena.W / designSize
		center := layout.Arena.at(0.5, 0.47)
		fresh := float32((match.Countdown.Left()+second-1)%second) / float32(second)
		pen.Text(digits(seconds(s, match.Countdown)), center, large(u, white.Alpha(0.35+fresh)))
		drawBriefing(pen, center.Add(engine.Vec2{Y: 80 * u}), layout.Unit)
	}
}

// drawGo ends the countdown, in the first half second of play.
func drawGo(s *engine.System) func() {
	match := engine.ReadResource[Match](s.Sim())
	layout := engine.ReadResource[Layout](s)
	pen := render.NewCanvas(s).Screen(menuLayer)
	second := float32(s.Timer(1).Length)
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

// banner is what a menu says above its buttons.
type banner struct {
	heading, detail string
	color           render.Color
}

// menus draws a card in the middle of the arena, and has the GUI put buttons on it.
type menus struct {
	gui    *ui.GUI
	pen    render.Pen
	layout *Layout
	page   *SettingsPage
	online *NetworkPage
}

func newMenus(s *engine.System) menus {
	return menus{
		ui.Of(s), render.NewCanvas(s).Screen(menuLayer), engine.ReadResource[Layout](s),
		engine.Resource[SettingsPage](s), engine.Resource[NetworkPage](s),
	}
}

// covered reports whether a page stands in for the menu.
func (m menus) covered() bool { return m.page.Open || m.online.Open }

// choice is a button that shows its shortcut, and sends a request.
type choice struct {
	hint
	send func()
}

func offer[T request](s *engine.System, keys *[]input.Key, label string) choice {
	requests := engine.NewWriter[T](s)
	return choice{hint{keys, label}, func() { requests.Send(*new(T)) }}
}

// showPauseMenu shows the choices of readPauseMenu.
func showPauseMenu(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	keys := keysOf(s)
	m := newMenus(s)
	people := engine.ReadResource[People](s.Sim())
	resume := offer[ResumeGame](s, &keys.Menu1, "Resume")
	choices := []choice{resume, offer[RestartGame](s, &keys.Menu2, "Restart"), offer[QuitGame](s, &keys.Menu3, "Quit")}
	cheats := map[bool][]hint{true: {
		{&keys.TakeControl, "take over"}, {&keys.ReleaseControl, "hand back"}, {&keys.NextPlayer, "next seat"},
		{&keys.PreviousPlayer, "previous seat"}, {&keys.KillCollectors, "kill collectors"},
		{&keys.KillBounties, "kill bounties"}, {&keys.ListBodies, "list bodies"},
	}}
	return func() {
		if !m.covered() {
			m.show(banner{"Paused", "Fly through a wall to come out on the far side.", white}, choices, cheats[rules.Cheats && !people.Online])
			if m.gui.Canceled() {
				resume.send()
			}
		}
	}
}

// showOverMenu shows the winner, and the choices of readOverMenu.
func showOverMenu(s *engine.System) func() {
	match := engine.ReadResource[Match](s.Sim())
	hunters := engine.ReadResource[Hunters](s)
	keys := keysOf(s)
	m := newMenus(s)
	choices := []choice{offer[RestartGame](s, &keys.Menu1, "Play again"), offer[QuitGame](s, &keys.Menu2, "Quit")}
	type ending struct {
		outcome Outcome
		winner  Hunter // a cheat can still rename it
	}
	bannerFor := memo(func(e ending) banner { return overBanner(e.outcome, hunters) })
	return func() {
		if !m.covered() {
			m.show(bannerFor(ending{match.Outcome, hunters.Seats[max(match.Winner, 0)]}), choices, nil)
		}
	}
}

func overBanner(outcome Outcome, hunters *Hunters) banner {
	m := banner{"A draw", "No one stash is the largest.", white}
	if outcome.Winner == nobody {
		return m
	}
	winner := &hunters.Seats[outcome.Winner]
	m.heading = winner.Name + " wins"
	m.color = winner.Color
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

func (m menus) show(b banner, choices []choice, hints []hint) {
	pen := m.pen
	layout := m.layout
	u := min(layout.Unit, layout.Arena.W/(menuWidth+2*padding))
	buttons := float32((len(choices) + 2) * menuLine)
	height := menuHeader + buttons + 1.5*padding
	if len(hints) > 0 {
		height += 3*helpLine + padding
	}
	center := layout.Arena.at(0.5, 0.5)
	box := rect{center.X - menuWidth*u/2, center.Y - height*u/2, menuWidth * u, height * u}
	box.draw(pen, 14*u, render.Material{
		Fill: shade(card, 0.5), Outline: shade(b.color, 0.55), OutlineWidth: 1.5 * u, Glow: b.color.Alpha(0.22), GlowRadius: 36 * u,
	})

	header, rest := box.split(menuHeader * u)
	pen.Text(b.heading, header.at(0.5, 0.42), render.TextStyle{Size: 44 * u, Bold: true, Color: b.color, Align: render.Center, VAlign: render.Middle})
	pen.Text(b.detail, header.at(0.5, 0.78), render.TextStyle{Size: 14 * u, Color: muted, Align: render.Center, VAlign: render.Middle})
	column := render.RectAt(center.X-buttonWidth*u/2, rest.Y, buttonWidth*u, rest.H)
	m.gui.Theme.Size = 16 * u // which makes a button and its gap one menuLine
	m.gui.Panel(ui.Panel{Name: b.heading, Area: column, Width: buttonWidth * u, Anchor: ui.Top, Bare: true}, func() {
		for _, c := range choices {
			if m.gui.Button(c.text) {
				c.send()
			}
			if len(*c.keys) > 0 {
				m.gui.Keycap((*c.keys)[0])
			}
		}
		m.online.Open = m.gui.Button("Play online")
		m.page.Open = m.gui.Button("Settings")
	})
	_, rest = rest.split(buttons * u)
	drawHints(pen, rest.inset(padding*u), u, hints)
}
