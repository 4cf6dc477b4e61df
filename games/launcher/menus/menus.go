// Package menus has the controls that most games' menus need: to send a command, to save and continue, to play online,
// and to set a volume.
//
// A game describes them inside its own panels, among the controls of package ui, so they have the game's theme and
// skin. They send the launcher's requests and follow its answers. The package itself shows two things, over the game's
// panels: the page that [Controls.Online] opens, and the lobby of a network match.
//
// A match is a network game, from the moment that it is hosted or joined until it is left.
package menus

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// installed is the presentation resource that says whether [Install] has been called.
type installed struct{ done bool }

// Install adds the package's systems to app. Call it in [launcher.Game].Present. Doing so again has no effect.
func Install(app *engine.App) {
	state := engine.Resource[installed](app.View())
	if state.done {
		return
	}
	state.done = true
	ui.Install(app)
	audio.Install(app)
	launcher.Remember[volumes](app, "volumes")

	// The launcher answers before the first frame, so a menu opens with its Continue, and with the focus on that.
	engine.NewWriter[launcher.ListSlots](app.View()).Send(launcher.ListSlots{})

	app.Add(engine.Draw, restoreVolumes, engine.Priority(engine.First))
	app.Add(engine.Draw, trackSlots, engine.Priority(engine.First))
	app.Add(engine.Draw, showPages, engine.Priority(engine.Last+1)) // after the game's panels, and before the GUI draws
}

// Controls describes controls to the GUI for one Draw system. Call its methods inside a panel.
type Controls struct {
	system *engine.System
	gui    *ui.GUI
	match  *netplay.Status
	mixer  *audio.Mixer

	slots   *slots
	page    *onlinePage
	volumes *volumes

	saves  engine.Writer[launcher.Save]
	loads  engine.Writer[launcher.Load]
	leaves engine.Writer[launcher.Leave]
}

// Of returns the controls, for the set-up function of a Draw system.
func Of(s *engine.System) *Controls {
	if !engine.ReadResource[installed](s).done {
		panic("menus: Of: this world has no menus; call menus.Install in Present, and use them from a system in engine.Draw")
	}
	return &Controls{
		system:  s,
		gui:     ui.Of(s),
		match:   engine.ReadResource[netplay.Status](s),
		mixer:   audio.MixerOf(s),
		slots:   engine.Resource[slots](s),
		page:    engine.Resource[onlinePage](s),
		volumes: engine.Resource[volumes](s),
		saves:   engine.NewWriter[launcher.Save](s),
		loads:   engine.NewWriter[launcher.Load](s),
		leaves:  engine.NewWriter[launcher.Leave](s),
	}
}

// Command is a button that sends the simulation a command from seat 0, which in a match stands for this player's seat.
// It reports whether it was pressed.
//
// Go allocates to pass a value as an any, unless it is a constant, empty, or one integer from 0 to 255. To keep a
// frame free of allocations, hold any other command in a variable of type any.
func (c *Controls) Command(label string, command any) bool {
	if command == nil {
		panic("menus: Command " + label + ": the command is nil; pass a value of a type that the simulation reads")
	}
	pressed := c.gui.Button(label)
	if pressed {
		c.system.Command(0, command)
	}
	return pressed
}
