package main

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// Restart is a command: the presentation sends it, and the simulation gets it with a tick's input.
type Restart struct{}

func simulateRestart(app *engine.App) { app.Add(engine.Update, restart) }

func presentMenu(app *engine.App) { app.Add(engine.Draw, menu) }

func restart(s *engine.System) func() {
	restarts := engine.CommandsOf[Restart](s)
	level := engine.StateOf[Level](s)
	return func() {
		for range restarts.All() {
			level.Go(Ruins)
		}
	}
}

func menu(s *engine.System) func() {
	gui := ui.Of(s)
	keys := engine.NewReader[input.KeyDown](s)
	open := engine.Local[bool](s)
	saves := engine.NewWriter[launcher.Save](s)
	loads := engine.NewWriter[launcher.Load](s)
	resume := func() {
		*open = false
		s.SetTimeScale(1)
	}
	return func() {
		for down := range keys.All() {
			if down.Key == input.KeyEscape {
				*open = true
				s.SetTimeScale(0)
			}
		}
		if !*open {
			return
		}
		gui.Menu("Paused", func() {
			if gui.Button("Resume") || gui.Canceled() {
				resume()
			}
			if gui.Button("Save") {
				saves.Send(launcher.Save{})
				resume()
			}
			if gui.Button("Load") {
				loads.Send(launcher.Load{})
				resume()
			}
			if gui.Button("Restart") {
				s.Command(0, Restart{})
				resume()
			}
			if gui.Button("Quit") {
				s.Quit()
			}
		})
	}
}
