package main

import (
	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/games/launcher/menus"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file shows the menus. The simulation's state chooses among them, so they are right after a load too.

const (
	saveSlot = "night"
	guard    = 0.4 // a menu that opens by itself ignores presses for so long, since the key that chooses also dashes
	help     = "Move: WASD or arrows     Dash: Space or Enter     Aim: hold the mouse button     Map: Tab     Pause: Esc"
)

var offerTitles = [seats]string{"Blue levels up!", "Orange levels up!"}

func showTitle(s *engine.System) func() {
	settings := engine.ReadResource[Settings](s)
	gui := ui.Of(s)
	m := menus.Of(s)
	pen := render.NewCanvas(s).Screen(0)
	return func() {
		pen.Sprite(logo, xy(viewWidth/2, 54), 0)
		pen.Text(help, xy(viewWidth/2, viewHeight-48), lettering(1, render.Center, bone))
		gui.Panel(ui.Panel{Name: "title", Width: 130, Area: render.RectAt(0, 100, viewWidth, 200), Bare: true, ResetFocus: true}, func() {
			m.Continue("Continue", saveSlot)
			m.Command("One player", Start{Players: 1})
			m.Command("Two players", Start{Players: 2})
			m.Online("Play online", launcher.Host{Address: settings.Address, Peers: seats - 1})
			if gui.Button("Quit") {
				s.Quit()
			}
		})
	}
}

// showPause shows the menu of a night that is paused, or over.
func showPause(s *engine.System) func() {
	party := engine.ReadResource[Party](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	gui := ui.Of(s)
	m := menus.Of(s)
	return func() {
		over := run.decided() && !party.Watch
		panel := ui.Panel{Title: "Paused", Width: 200, ResetFocus: true}
		switch {
		case over && run.Won:
			panel = ui.Panel{Title: "Dawn has come", Anchor: ui.Bottom, ResetFocus: true, Guard: guard}
		case over:
			panel = ui.Panel{Title: "The horde has won", Anchor: ui.Bottom, ResetFocus: true, Guard: guard}
		case !run.Paused:
			return
		}
		gui.Panel(panel, func() {
			if !over {
				m.Command("Resume", Pause(false))
				if m.Save("Save and leave", saveSlot) {
					s.Command(0, Leave{})
				}
				m.Volume("Effects", audio.Effects)
				m.Volume("Music", audio.Music)
			}
			m.Command("Start again", Start{Players: party.Players})
			if m.Leave("Leave") {
				s.Command(0, Leave{})
			}
		})
		if gui.Canceled() {
			s.Command(0, Pause(false))
		}
	}
}

// showOffers gives each player at this screen a menu of upgrades.
func showOffers(s *engine.System) func() {
	party := engine.ReadResource[Party](s.Sim())
	tuning := engine.ReadResource[Tuning](s.Sim())
	heroes := archetype.NewQuery1[Hero](s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	bindings := engine.ReadResource[input.Bindings](s)
	gui := ui.Of(s)
	var shown [seats]Hero
	card := func(c ui.Control) { drawCard(c, tuning, &shown[c.Seat]) }
	return func() {
		for hero := range heroes.All() {
			if !hero.Choosing {
				continue
			}
			width := float32(viewWidth / party.Players) // each hero has a side of the screen
			panel := ui.Panel{Title: offerTitles[hero.Seat], Area: render.RectAt(width*float32(hero.Seat), 0, width, viewHeight), ResetFocus: true, Guard: guard}
			if network.Online && hero.Seat != network.Seat {
				gui.Panel(ui.Panel{Title: "The other player is choosing…", Area: panel.Area, HUD: true}, func() {})
				continue
			}
			seat := hero.Seat - network.Seat // online, a machine's own player has its seat 0
			shown[seat] = *hero
			keys := bindings.Map(seat)
			gui.SeatPanel(ui.Seat{Number: seat, Up: keys[Up], Down: keys[Down], Accept: keys[Dash]}, panel, func() {
				for i, upgrade := range hero.Offers {
					if gui.Custom(tuning.Upgrades[upgrade].Name, xy(200, 50), card) {
						s.Command(seat, Choose(i))
					}
				}
			})
			if gui.Canceled() {
				s.Command(0, Pause(true))
			}
		}
	}
}

func drawCard(c ui.Control, tuning *Tuning, hero *Hero) {
	upgrade := hero.Offers[c.Index]
	card := render.Sprite{Image: skinSheet, Region: render.Region{Y: 24, W: 200, H: 50}}
	if c.Focused {
		card.Frame = 1
	}
	icon := item(int(upgrade))
	icon.Size.X = 28
	corner := c.Rect.Center().Sub(xy(100, 25))
	c.Pen.Sprite(card, c.Rect.Center(), 0)
	c.Pen.Sprite(icon, corner.Add(xy(25, 25)), 0)
	c.Pen.Text(c.Label, corner.Add(xy(50, 12)), lettering(1, render.Left, gold))
	c.Pen.Numbers("Rank %d", corner.Add(xy(192, 12)), lettering(1, render.Right, bile), hero.Ranks[upgrade]+1)
	c.Pen.Text(tuning.Upgrades[upgrade].Text, corner.Add(xy(50, 27)), lettering(1, render.Left, bone))
}
