package main

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file reads the keys of menus, of the window and of cheats. A request is an event that asks to pause, resume,
// restart or quit. Keys and menu buttons both send requests, and sendRequests passes them on to the simulation.

func keysOf(in engine.Scope) *Keys { return &engine.ReadResource[Settings](in).Keys }

// keyboard tells whether a binding was pressed in this tick.
type keyboard struct {
	*Keys
	state *input.State
}

func newKeyboard(s *engine.System) keyboard {
	return keyboard{keysOf(s), engine.ReadResource[input.State](s)}
}

func (k keyboard) pressed(keys []input.Key) bool { return slices.ContainsFunc(keys, k.state.Pressed) }

// keyName names a binding by its first key, as the player's layout has it.
func keyName(devices *input.Devices, keys []input.Key) string {
	if len(keys) == 0 {
		return "—"
	}
	return devices.KeyLabel(keys[0])
}

// readPauseKey asks for a pause when the pause key is pressed. It also asks when the window is minimised,
// unless others are playing too.
func readPauseKey(s *engine.System) func() {
	keys := newKeyboard(s)
	screen := engine.ReadResource[render.Screen](s)
	pause := engine.NewWriter[PauseGame](s)
	network := engine.ReadResource[netplay.Status](s)
	return func() {
		if network.Online && (!network.Playing || network.Seat == netplay.NoSeat) {
			return // spectators and waiting players get their menu from showNetwork
		}
		if keys.pressed(keys.Pause) || screen.Minimized && !network.Online {
			pause.Send(PauseGame{})
		}
	}
}

// shortcuts reads a menu's shortcut keys. It uses events, because a menu hides the keys that it uses, such as
// Escape, from input.State.
type shortcuts struct {
	events       engine.Reader[input.Event]
	settingsPage *SettingsPage // either page, when it is open, is shown in place of the menu
	networkPage  *NetworkPage
}

func newShortcuts(s *engine.System) shortcuts {
	return shortcuts{
		events:       engine.NewReader[input.Event](s),
		settingsPage: engine.ReadResource[SettingsPage](s),
		networkPage:  engine.ReadResource[NetworkPage](s),
	}
}

// each calls obey for every key that went down while the menu was on show.
func (c shortcuts) each(obey func(key input.Key)) {
	for e := range c.events.All() {
		if e.Kind == input.Down && !c.settingsPage.Open && !c.networkPage.Open {
			obey(e.Key)
		}
	}
}

// readPauseMenu turns the pause menu's shortcut keys into requests.
func readPauseMenu(s *engine.System) func() {
	keys := keysOf(s)
	pressed := newShortcuts(s)
	resume := engine.NewWriter[ResumeGame](s)
	restart := engine.NewWriter[RestartGame](s)
	quit := engine.NewWriter[QuitGame](s)
	obey := func(key input.Key) {
		switch {
		case slices.Contains(keys.Menu1, key), slices.Contains(keys.Pause, key):
			resume.Send(ResumeGame{})
		case slices.Contains(keys.Menu2, key):
			restart.Send(RestartGame{})
		case slices.Contains(keys.Menu3, key), slices.Contains(keys.Quit, key):
			quit.Send(QuitGame{})
		}
	}
	return func() { pressed.each(obey) }
}

// readOverMenu does the same for the menu at the end of a match.
func readOverMenu(s *engine.System) func() {
	keys := keysOf(s)
	pressed := newShortcuts(s)
	restart := engine.NewWriter[RestartGame](s)
	quit := engine.NewWriter[QuitGame](s)
	obey := func(key input.Key) {
		switch {
		case slices.Contains(keys.Menu1, key):
			restart.Send(RestartGame{})
		case slices.Contains(keys.Menu2, key), slices.Contains(keys.Quit, key):
			quit.Send(QuitGame{})
		}
	}
	return func() { pressed.each(obey) }
}

// readWindowKeys obeys the keys for fullscreen and for the debug lines.
func readWindowKeys(s *engine.System) func() {
	keys := newKeyboard(s)
	fullscreen := engine.NewWriter[render.ToggleFullscreen](s)
	debug := engine.NewWriter[render.ToggleDebugDraw](s)
	return func() {
		if keys.pressed(keys.Fullscreen) {
			fullscreen.Send(render.ToggleFullscreen{})
		}
		if keys.pressed(keys.Debug) {
			debug.Send(render.ToggleDebugDraw{})
		}
	}
}

// sendRequests puts the requests into the tick's input, the only way into the simulation.
func sendRequests(s *engine.System) func() {
	pause := engine.NewReader[PauseGame](s)
	resume := engine.NewReader[ResumeGame](s)
	restart := engine.NewReader[RestartGame](s)
	quit := engine.NewReader[QuitGame](s)
	people := engine.ReadResource[People](s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	leave := engine.NewWriter[launcher.Leave](s)
	return func() {
		// Two requests are handled here instead. drain consumes the events, and reports whether there were any.
		if people.Online && drain(quit) {
			s.Quit() // ends only this program, so that the others play on
		}
		if network.Ended && drain(restart) {
			leave.Send(launcher.Leave{}) // the host has gone, so the next match is a local one
		}
		send(s, pause)
		send(s, resume)
		send(s, restart)
		send(s, quit)
	}
}

// send passes each waiting request on to the simulation, as a command from localSeat, the person at this window.
func send[T request](s *engine.System, requests engine.Reader[T]) {
	for r := range requests.All() {
		s.Command(localSeat, r)
	}
}

// readCheatKeys sends the cheats' commands.
func readCheatKeys(s *engine.System) func() {
	keys := newKeyboard(s)
	cheats := []struct {
		keys    *[]input.Key
		command any
	}{
		{&keys.TakeControl, TakeControl{}},
		{&keys.ReleaseControl, ReleaseControl{}},
		{&keys.NextPlayer, ShiftControl{By: 1}},
		{&keys.PreviousPlayer, ShiftControl{By: -1}},
		{&keys.KillCollectors, KillCollectors{}},
		{&keys.KillBounties, KillBounties{}},
	}
	return func() {
		for _, cheat := range cheats {
			if keys.pressed(*cheat.keys) {
				s.Command(localSeat, cheat.command)
			}
		}
	}
}
