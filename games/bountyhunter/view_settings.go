package main

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

const settingsWidth = 460 // designed points

// SettingsPage is the presentation resource that says whether the settings stand in for the menu.
type SettingsPage struct{ Open bool }

// showSettings changes the controls as the player does, and has them kept when the page closes.
func showSettings(s *engine.System) func() {
	gui := ui.Of(s)
	page := engine.Resource[SettingsPage](s)
	controls := &engine.Resource[Settings](s).Controls
	layout := engine.ReadResource[Layout](s)
	seats := engine.Resource[input.Bindings](s)
	keep := engine.NewWriter[launcher.Keep](s)
	restores := engine.NewReader[engine.Restored](s)
	jobs, keys := controls.Keys.bindings(), input.Map{} // all in one map, so that a key moves from one job to another
	contents := func() {
		changed := false
		for i, job := range jobs {
			keys[engine.Action(i)] = *job.keys
		}
		for i, job := range jobs {
			changed = gui.Binding(job.label, keys, engine.Action(i)) || changed
		}
		for i, job := range jobs {
			*job.keys = keys[engine.Action(i)]
		}
		gui.Toggle("Mark where things appear", &controls.ShowSpawns)
		gui.Row(ui.Layout{}, func() {
			page.Open = !gui.Button("Back") && !gui.Canceled()
			if gui.Button("Defaults") {
				controls.Keys, controls.ShowSpawns, changed = defaults().Keys, defaults().ShowSpawns, true
			}
		})
		if changed {
			seats.Bind(localSeat, controls.Keys.actions())
		}
	}
	return func() {
		restored := drain(restores)
		if !page.Open {
			return
		}
		u := layout.Unit
		area := layout.Arena.inset(padding * u)
		gui.Theme.Size = 14 * u
		gui.Panel(ui.Panel{
			Title: "Settings", Area: render.RectAt(area.X, area.Y, area.W, area.H), Width: settingsWidth * u, Layout: ui.Layout{Gap: u},
		}, contents)
		page.Open = page.Open && !restored
		if !page.Open {
			keep.Send(launcher.Keep{})
		}
	}
}
