package main

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

const settingsWidth = 460 // in points, before Layout.Unit scales it to the window

// SettingsPage is the presentation resource that says whether the settings are shown in place of the menu.
type SettingsPage struct{ Open bool }

// showSettings shows the settings page. Changes apply at once, and the launcher saves them when the page
// closes.
func showSettings(s *engine.System) func() {
	gui := ui.Of(s)
	page := engine.Resource[SettingsPage](s)
	controls := &engine.Resource[Settings](s).Controls
	layout := engine.ReadResource[Layout](s)
	seats := engine.Resource[input.Bindings](s)      // the keys that drive each seat; localSeat is this window's
	keep := engine.NewWriter[launcher.Keep](s)       // asks the launcher to save the settings
	restores := engine.NewReader[engine.Restored](s) // a load or a seek, which closes the page
	bindings := controls.Keys.bindings()             // for each binding, a label and a pointer to its keys in the settings

	// The GUI edits an input.Map. Every binding is copied into keys and back, with its index standing in for an
	// action, so that the GUI can move a key from one binding to another.
	keys := input.Map{}
	contents := func() {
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

		gui.Toggle("Lights, glow, sparks and shaking", &controls.Effects)
		gui.Toggle("Mark where things appear", &controls.ShowSpawns)
		gui.Row(ui.Layout{}, func() {
			page.Open = !gui.Button("Back") && !gui.Canceled()
			if gui.Button("Defaults") {
				controls.Keys = defaults().Keys
				controls.Keys.avoidBrowserKeys()
				controls.Effects = defaults().Effects
				controls.ShowSpawns = defaults().ShowSpawns
				changed = true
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
