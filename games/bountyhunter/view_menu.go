package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file draws what covers the arena: the countdown, and the menus for a pause and for the end of a match. A button
// sends a request, which is an event such as ResumeGame. The menus' shortcut keys are read in view_keys.go. u is the
// factor that scales all sizes to the window; it is 1 when the arena is about designSize points across.
//
// Places are rects: at(x, y) is the point at those fractions of the width and height, and split cuts off a top part of
// the given height. Colours such as card, wall and night come from view_palette.go, and shade dims one. A hint is a key
// binding with a label.

// The sizes of a menu, in points before they are scaled by u.
const (
	menuWidth   = 380
	menuHeader  = 118 // the height of the banner
	menuLine    = 40  // the height of a button and its gap
	buttonWidth = 240
)

// drawCountdown draws the seconds until the match starts, and the briefing.
func drawCountdown(s *engine.System) func() {
	match := engine.ReadResource[Match](s.Sim())
	layout := engine.ReadResource[Layout](s)
	pen := render.NewCanvas(s).Screen(menuLayer)
	second := int(s.Timer(1).Length) // in ticks
	return func() {
		u := layout.Arena.W / designSize
		center := layout.Arena.at(0.5, 0.47)
		// fresh falls from nearly 1 to 0 in each second, so that each digit fades.
		fresh := float32((match.Countdown.Left()+second-1)%second) / float32(second)
		pen.Numbers("%d", center, largeStyle(u, white.Alpha(0.35+fresh)), secondsLeft(s, match.Countdown))
		drawBriefing(pen, center.Add(engine.Vec2{Y: 80 * u}), layout.Unit)
	}
}

// drawGo shows "GO" in the first half second of play.
func drawGo(s *engine.System) func() {
	match := engine.ReadResource[Match](s.Sim())
	layout := engine.ReadResource[Layout](s)
	pen := render.NewCanvas(s).Screen(menuLayer)
	second := float32(s.Timer(1).Length)
	return func() {
		if elapsed := float32(match.Clock.Elapsed) / second; elapsed < 0.5 {
			pen.Text("GO", layout.Arena.at(0.5, 0.47), largeStyle(layout.Arena.W/designSize, gold.Alpha(1-2*elapsed)))
		}
	}
}

func largeStyle(u float32, color render.Color) render.TextStyle {
	return render.TextStyle{Size: 150 * u, Bold: true, Color: color, Align: render.Center, VAlign: render.Middle}
}

// drawBriefing writes the aim of the game below a point, and dims the bounties behind the words.
func drawBriefing(pen render.Pen, top engine.Vec2, u float32) {
	const briefing = "Collect bounties. Bring them home.\nA crash empties your pocket."
	style := render.TextStyle{Size: 18 * u, Color: wall, Align: render.Center}
	size := pen.Measure(briefing, style)
	backdrop := rect{X: top.X - size.X/2, Y: top.Y, W: size.X, H: size.Y}.inset(-8 * u)
	backdrop.draw(pen, 8*u, render.Material{Fill: night.Alpha(0.75)})
	pen.Text(briefing, top, style)
}

// banner is what a menu says above its buttons.
type banner struct {
	heading, detail string
	color           render.Color
}

// menus draws a card in the middle of the arena, and has the GUI put buttons on it.
type menus struct {
	gui          *ui.GUI
	devices      *input.Devices
	pen          render.Pen
	layout       *Layout
	settingsPage *SettingsPage
	networkPage  *NetworkPage
}

func newMenus(s *engine.System) menus {
	return menus{
		gui:          ui.Of(s),
		devices:      engine.ReadResource[input.Devices](s),
		pen:          render.NewCanvas(s).Screen(menuLayer),
		layout:       engine.ReadResource[Layout](s),
		settingsPage: engine.Resource[SettingsPage](s),
		networkPage:  engine.Resource[NetworkPage](s),
	}
}

// covered reports whether the settings page or the network page is shown in place of the menu.
func (m menus) covered() bool { return m.settingsPage.Open || m.networkPage.Open }

// choice is a button that shows its shortcut, and sends a request.
type choice struct {
	hint
	send func()
}

// newChoice returns a choice that sends the request T.
func newChoice[T request](s *engine.System, keys *[]input.Key, label string) choice {
	requests := engine.NewWriter[T](s)
	return choice{
		hint: hint{keys: keys, text: label},
		send: func() { requests.Send(*new(T)) },
	}
}

// showPauseMenu shows the choices of readPauseMenu.
func showPauseMenu(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	keys := keysOf(s)
	m := newMenus(s)
	people := engine.ReadResource[People](s.Sim())
	resume := newChoice[ResumeGame](s, &keys.Menu1, "Resume")
	choices := []choice{resume, newChoice[RestartGame](s, &keys.Menu2, "Restart"), newChoice[QuitGame](s, &keys.Menu3, "Quit")}
	cheatHints := []hint{
		{&keys.TakeControl, "take over"},
		{&keys.ReleaseControl, "hand back"},
		{&keys.NextPlayer, "next seat"},
		{&keys.PreviousPlayer, "previous seat"},
		{&keys.KillCollectors, "kill collectors"},
		{&keys.KillBounties, "kill bounties"},
		{&keys.ListBodies, "list bodies"},
	}
	return func() {
		if m.covered() {
			return
		}
		var hints []hint
		if rules.Cheats && !people.Online {
			hints = cheatHints
		}
		m.show(banner{heading: "Paused", detail: "Fly through a wall to come out on the far side.", color: white}, choices, hints)
		if m.gui.Canceled() {
			resume.send()
		}
	}
}

// showOverMenu shows the winner, and the choices of readOverMenu.
func showOverMenu(s *engine.System) func() {
	match := engine.ReadResource[Match](s.Sim())
	hunters := engine.ReadResource[Hunters](s) // each player's name, colour and score (its Stash)
	keys := keysOf(s)
	m := newMenus(s)
	choices := []choice{newChoice[RestartGame](s, &keys.Menu1, "Play again"), newChoice[QuitGame](s, &keys.Menu2, "Quit")}
	type ending struct {
		outcome Outcome
		winner  Hunter // part of the key, since a cheat can still change the winner's name
	}
	// memo makes the banner again only when the ending, its key, changes.
	bannerFor := memo(func(e ending) banner { return overBanner(e.outcome, hunters) })
	return func() {
		if !m.covered() {
			// In a draw, Winner is nobody, which is -1, so seat 0 stands in.
			m.show(bannerFor(ending{match.Outcome, hunters.Seats[max(match.Winner, 0)]}), choices, nil)
		}
	}
}

// overBanner returns the banner that announces a match's outcome.
func overBanner(outcome Outcome, hunters *Hunters) banner {
	m := banner{heading: "A draw", detail: "No one stash is the largest.", color: white}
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

// show draws a menu: the banner, a button for each choice and for each page, and the hints below.
func (m menus) show(b banner, choices []choice, hints []hint) {
	pen := m.pen
	layout := m.layout
	u := min(layout.Unit, layout.Arena.W/(menuWidth+2*padding))
	buttons := float32((len(choices) + 2) * menuLine) // the two more are "Play online" and "Settings"
	height := menuHeader + buttons + 1.5*padding
	if len(hints) > 0 {
		height += 3*helpLine + padding // room for three lines of hints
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
		m.networkPage.Open = m.gui.Button("Play online")
		m.settingsPage.Open = m.gui.Button("Settings")
	})

	_, rest = rest.split(buttons * u)
	drawHints(pen, m.devices, rest.inset(padding*u), u, hints)
}
