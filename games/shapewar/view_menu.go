package main

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file shows the menus and the settings page. A menu changes the game by sending the simulation an Order, such as
// Start or Pause, as a command from seat 0.

// gameOverDelay is the ticks between losing the last life and showing the menu, so that a late press of fire does not
// choose a button.
const gameOverDelay = second // one second's ticks

// SettingsPage is the presentation resource that says whether the settings are shown in place of the menu.
type SettingsPage struct{ Open bool }

// readKeys obeys the pause and fullscreen keys, and pauses the game when the window is minimised.
func readKeys(s *engine.System) func() {
	keys := &engine.ReadResource[Settings](s).Keys
	state := engine.ReadResource[input.State](s)
	screen := engine.ReadResource[render.Screen](s)
	fullscreen := engine.NewWriter[render.ToggleFullscreen](s)
	stage := engine.StateOf[Stage](s)
	pause := engine.PauseOf(s.Sim())
	page := engine.ReadResource[SettingsPage](s)
	return func() {
		switch pressed := slices.ContainsFunc(keys.Pause, state.Pressed); {
		case page.Open || stage.Current() != Play: // the pause key does nothing
		case !pause.On() && (pressed || screen.Minimized):
			s.Command(0, Pause)
		case pause.On() && pressed:
			s.Command(0, Resume)
		}
		if slices.ContainsFunc(keys.Fullscreen, state.Pressed) {
			fullscreen.Send(render.ToggleFullscreen{})
		}
	}
}

// showMenus chooses the menu from the simulation's state, so that it is right after a load too.
func showMenus(s *engine.System) func() {
	stage := engine.StateOf[Stage](s)
	pause := engine.PauseOf(s.Sim())
	round := engine.ReadResource[Round](s.Sim())
	gui := ui.Of(s)
	page := engine.Resource[SettingsPage](s)
	standing := engine.ReadResource[Standing](s)
	pen := render.NewCanvas(s).Screen(boardLayer)
	offer := func(label string, i icon, order Order) {
		if iconButton(gui, label, i) {
			s.Command(0, order)
		}
	}
	settings := func() { page.Open = iconButton(gui, "Settings", settingsIcon) }
	quit := func() {
		if iconButton(gui, "Quit", quitIcon) {
			s.Quit()
		}
	}
	// lower holds the buttons below the title or the final score.
	lower := ui.Panel{Area: render.RectAt(0, 300, fieldWidth, 100), Width: 120, Bare: true}
	return func() {
		switch {
		case page.Open: // showSettings draws instead
		case stage.Current() == Title:
			lower.Name = "title"
			gui.Panel(lower, func() {
				offer("Play", playIcon, Start)
				settings()
				quit()
			})
		case round.Over:
			drawEnding(pen, round.Score, standing.NewBest)
			lower.Name = "over"
			if s.Ticks() >= round.EndedAt+gameOverDelay {
				gui.Panel(lower, func() {
					offer("Play again", againIcon, Start)
					offer("Title", titleIcon, Leave)
					quit()
				})
			}
		case pause.On():
			gui.Menu("Paused", func() {
				offer("Resume", playIcon, Resume)
				offer("Restart", againIcon, Start)
				settings()
				offer("Title", titleIcon, Leave)
				quit()
			})
			if gui.Canceled() {
				s.Command(0, Resume)
			}
		}
	}
}

// drawEnding shows the final score. The number that drawText takes after the position is a multiple of the font's size.
func drawEnding(pen render.Pen, score int, newBest bool) {
	pen.Rect(render.RectAt(0, 140, fieldWidth, 144), 0, render.Material{Fill: ink.Alpha(0.8)})
	drawText(pen, "Game over", at(fieldWidth/2+2, 188), 4, render.Center, blood)
	pen.Numbers("%d", at(fieldWidth/2+2, 244), textStyle(5, render.Center, snow), score)
	if newBest {
		drawText(pen, "A new best score!", at(fieldWidth/2, 268), 1, render.Center, gold)
	} else {
		drawText(pen, "Final score", at(fieldWidth/2, 268), 1, render.Center, mist)
	}
}

// showSettings shows the settings page. Changes apply at once, and the launcher saves them when the page
// closes.
func showSettings(s *engine.System) func() {
	gui := ui.Of(s)
	page := engine.Resource[SettingsPage](s)
	settings := engine.Resource[Settings](s)
	seats := engine.Resource[input.Bindings](s)
	mixer := audio.MixerOf(s)
	keep := engine.NewWriter[launcher.Keep](s)
	restores := engine.NewReader[engine.Restored](s) // sent when a game is loaded, which closes the page
	bindings := settings.Keys.bindings()
	keys := input.Map{} // holds every binding, so that the GUI can move a key from one to another
	contents := func() {
		if gui.Slider("Effects", &settings.Volume.Effects, 0, 1, 0.1) {
			mixer.Play(hitSound)
		}
		gui.Slider("Music", &settings.Volume.Music, 0, 1, 0.1)
		gui.Space(0)

		changed := false
		for i, b := range bindings {
			keys[engine.Action(i)] = *b.keys
		}
		for i, b := range bindings {
			if gui.Binding(b.label, keys, engine.Action(i)) {
				changed = true
			}
		}
		for i, b := range bindings {
			*b.keys = keys[engine.Action(i)]
		}
		gui.Space(0)
		if iconButton(gui, "Defaults", againIcon) {
			settings.Volume = defaults().Volume
			settings.Keys = defaults().Keys
			changed = true
		}
		if changed {
			seats.Bind(0, settings.Keys.actions())
		}
		page.Open = !iconButton(gui, "Back", backIcon) && !gui.Canceled()
	}
	return func() {
		restored := drain(restores) // reads the events, and reports whether there were any
		if !page.Open {
			return
		}
		gui.Panel(ui.Panel{Title: "Settings", Width: fieldWidth}, contents)
		page.Open = page.Open && !restored
		if !page.Open {
			keep.Send(launcher.Keep{})
		}
	}
}
