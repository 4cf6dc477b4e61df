package main

import (
	"runtime"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file is the page from which a player hosts, joins or leaves a network match. A join code is the text that a host
// gives to those who may join. The page only sends events, such as launcher.Host, on which the launcher acts.

const (
	networkWidth = 520 // the page's width in points, before Layout.Unit scales it to the window
	longestCode  = 400 // the most characters in the fields for a join code and an address
)

// NetworkPage is the presentation resource of the page for hosting and joining, which is shown in place of the
// menu.
type NetworkPage struct {
	Open     bool
	Peers    int    // how many other players to wait for, as the host
	Code     string // the join code that the player has entered
	Spectate bool
	Copied   bool // the match's join code has been copied to the clipboard
}

// networkMenu describes the network page to the GUI.
type networkMenu struct {
	*NetworkPage
	gui      *ui.GUI
	status   *netplay.Status
	settings *Settings
	claim    *input.Claim // used here only to reach the clipboard
	host     engine.Writer[launcher.Host]
	join     engine.Writer[launcher.Join]
	leave    engine.Writer[launcher.Leave]
}

// showNetwork shows the network page when the player asks for it, while a network match waits to begin, and
// when the host has ended one.
func showNetwork(s *engine.System) func() {
	m := networkMenu{
		NetworkPage: engine.Resource[NetworkPage](s),
		gui:         ui.Of(s),
		status:      engine.ReadResource[netplay.Status](s),
		settings:    engine.Resource[Settings](s),
		claim:       engine.Resource[input.Claim](s),
		host:        engine.NewWriter[launcher.Host](s),
		join:        engine.NewWriter[launcher.Join](s),
		leave:       engine.NewWriter[launcher.Leave](s),
	}
	layout := engine.ReadResource[Layout](s)
	state := engine.StateOf[GameState](s)
	settingsPage := engine.Resource[SettingsPage](s)
	restores := engine.NewReader[engine.Restored](s)
	keys := keysOf(s)
	pressed := newShortcuts(s)
	offline := m.offline // the method values are made once, so that no frame allocates them
	online := m.online
	return func() {
		// A spectator cannot pause, so the pause key opens this page instead. A player's pages close when
		// anyone resumes the match.
		watching := m.status.Online && m.status.Seat == netplay.NoSeat
		waiting := m.status.Online && !m.status.Playing
		inMenu := state.Current() == Paused || state.Current() == Over
		// each passes on keys only while no page is open, so this can open the page but never close it.
		pressed.each(func(key input.Key) { m.Open = watching && slices.Contains(keys.Pause, key) })
		settingsPage.Open = settingsPage.Open && inMenu
		if drain(restores) || !inMenu && !watching { // a load or a seek closes the page too
			m.Open = false
		}
		// Even when it is not open, the page is shown while the match waits to begin, and, unless a menu is up, after
		// it has ended.
		if !m.Open && !waiting && (!m.status.Ended || inMenu) {
			return
		}

		u := layout.Unit
		panel := "Play online"
		contents := offline
		if m.status.Online {
			panel = "Online"
			contents = online
		}
		area := layout.Arena.inset(padding * u)
		m.gui.Theme.Size = 15 * u
		m.gui.Panel(ui.Panel{Title: panel, Area: render.RectAt(area.X, area.Y, area.W, area.H), Width: networkWidth * u}, contents)
	}
}

// offline describes the page before a network game: how to join one, or host one.
func (m networkMenu) offline() {
	gui := m.gui
	if !netplay.Available() {
		if runtime.GOOS == "js" {
			gui.Label("Online play is not available in a browser.")
			gui.Label("The desktop version can host and join matches.")
		} else {
			gui.Label("This version was built without online play.")
		}
		m.Open = !gui.Button("Back") && !gui.Canceled()
		return
	}

	most := min(m.settings.Players, netplay.MaxPlayers) - 1 // the seats besides the host's
	gui.Heading("Join a friend")
	gui.Label("Paste their join code with Ctrl+V.")
	_, entered := gui.TextField("Code", &m.Code, longestCode)
	gui.Toggle("Only watch", &m.Spectate)
	if gui.Button("Join") || entered {
		m.join.Send(launcher.Join{Code: m.Code, Spectate: m.Spectate})
	}

	gui.Heading("Host a match")
	gui.TextField("Address", &m.settings.Address, longestCode)
	m.Peers = max(m.Peers, 1)
	if most > 1 {
		gui.IntSlider("Other players", &m.Peers, 1, most)
	}
	if gui.Button("Host") {
		m.host.Send(launcher.Host{Address: m.settings.Address, Peers: m.Peers})
	}
	m.Open = !gui.Button("Back") && !gui.Canceled()
}

// online describes the page during a network game: its code, and the way to leave.
func (m networkMenu) online() {
	gui := m.gui
	if m.status.Ended {
		gui.Label("The host has ended the match.")
		if gui.Button("Leave") {
			m.leave.Send(launcher.Leave{})
		}
		return
	}

	gui.Label("Whoever has this code can join:")
	gui.Label(m.status.Code)
	label := "Copy the code"
	if m.Copied {
		label = "Copied"
	}
	if gui.Button(label) {
		m.claim.SetClipboard(m.status.Code)
		m.Copied = true
	}

	label = "Leave"
	if m.status.Hosting && m.status.Playing {
		label = "End the match for everyone"
	}
	if gui.Button(label) {
		m.leave.Send(launcher.Leave{})
	}
	if m.status.Playing && (gui.Button("Back") || gui.Canceled()) {
		m.Open = false
		m.Copied = false
	}
}

// dismissAbsent hands the other seats to the computer when a network game's save is loaded offline.
// People, in the saved simulation, then still says Online and lists who had seats. The system unseats all of them but
// localSeat, the person at this window, and seats that person if need be.
func dismissAbsent(s *engine.System) func() {
	people := engine.ReadResource[People](s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	return func() {
		if network.Online || !people.Online {
			return
		}
		for seat, taken := range people.Seats {
			if taken && seat != localSeat {
				s.Command(seat, engine.Unseated{})
			} else if !taken && seat == localSeat {
				s.Command(seat, engine.Seated{})
			}
		}
	}
}
