package main

import (
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file shows the menus. The simulation's state chooses among them, so they are right after a load too.

const (
	saveSlot = "night"
	// A menu that opens by itself ignores presses for so long, since the key that chooses is also the one that dashes.
	guardTicks = second * 2 / 5
)

// Page is the presentation resource that says what the player has opened.
type Page struct {
	WholeMap, Online, Paused bool
	Code                     string // the join code that has been typed
	HasSave                  bool
}

// showOffers gives each player at this screen a menu of upgrades.
func showOffers(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s.Sim())
	run := engine.ReadResource[Run](s.Sim())
	party := engine.ReadResource[Party](s.Sim())
	network := engine.ReadResource[netplay.Status](s)
	heroes := newHeroQuery(s.Sim())
	gui := ui.Of(s)
	pen := render.NewCanvas(s).Screen(0)
	var drawCards [seats]func(ui.Control)
	var shown [seats]Hero
	var keys [seats + 1]ui.Seat // the last is for a player who is alone at this screen
	for seat, m := range [...]input.Map{seatKeys[0], seatKeys[1], joined(seatKeys[:]...)} {
		keys[seat] = ui.Seat{Number: seat % seats, Up: m[Up], Down: m[Down], Accept: m[Dash]}
	}
	for seat := range drawCards {
		drawCards[seat] = func(c ui.Control) { drawCard(c, tuning, &shown[seat]) }
	}
	return func() {
		for hero := range heroes.All() {
			if hero.Offers.Count == 0 {
				continue
			}
			seat := keys[seats]
			panel := ui.Panel{Title: "Level up!"}
			switch {
			case network.Online && hero.Seat != network.Seat:
				pen.Text("The other player is choosing…", xy(viewWidth/2, viewHeight-50), lettering(1, render.Center, gold))
				continue
			case !network.Online && party.Players == seats:
				seat = keys[hero.Seat]
				panel = ui.Panel{Title: [seats]string{"Blue hero", "Orange hero"}[hero.Seat]}
				panel.Area = render.RectAt(float32(hero.Seat*viewWidth/2), 0, viewWidth/2, viewHeight)
			}
			shown[hero.Seat] = *hero
			gui.SeatPanel(seat, panel, func() {
				for i, upgrade := range hero.Offers.Items[:hero.Offers.Count] {
					if gui.Custom(tuning.Upgrades[upgrade].Name, xy(200, 50), drawCards[hero.Seat]) && run.Choosing > guardTicks {
						s.Command(seat.Number, Choose(i))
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
	upgrade := hero.Offers.Items[c.Index]
	stats := &tuning.Upgrades[upgrade]
	card := skinPart(0, 24, 200, 50)
	if c.Focused {
		card.Frame = 1
	}
	corner := c.Rect.Center().Sub(xy(100, 25))
	icon := item(int(upgrade))
	icon.Size.X = 28
	c.Pen.Sprite(card, c.Rect.Center(), 0)
	c.Pen.Sprite(icon, corner.Add(xy(25, 25)), 0)
	c.Pen.Text(stats.Name, corner.Add(xy(50, 8)), lettering(1, render.Left, gold))
	c.Pen.Text(stats.Text, corner.Add(xy(50, 21)), lettering(1, render.Left, bone))
	if upgrade < weaponCount && hero.Ranks[upgrade] == 0 {
		c.Pen.Text("New weapon", corner.Add(xy(192, 8)), lettering(1, render.Right, bile))
	}
	for rank := range stats.Ranks {
		pip := render.Material{Fill: ink}
		if rank < hero.Ranks[upgrade] {
			pip.Fill = gold
		} else if rank == hero.Ranks[upgrade] {
			pip.Fill = bile
		}
		c.Pen.Rect(render.RectAt(corner.X+float32(50+10*rank), corner.Y+37, 8, 4), 0, pip)
	}
}

// menus describes all the other menus to the GUI.
type menus struct {
	*engine.System
	gui      *ui.GUI
	page     *Page
	settings *Settings
	network  *netplay.Status
	party    *Party
	claim    *input.Claim
	save     engine.Writer[launcher.Save]
	load     engine.Writer[launcher.Load]
	host     engine.Writer[launcher.Host]
	join     engine.Writer[launcher.Join]
	leave    engine.Writer[launcher.Leave]
}

func showMenus(s *engine.System) func() {
	m := menus{
		System: s, gui: ui.Of(s), page: engine.Resource[Page](s), settings: engine.Resource[Settings](s),
		network: engine.ReadResource[netplay.Status](s), party: engine.ReadResource[Party](s.Sim()), claim: engine.Resource[input.Claim](s),
		save: engine.NewWriter[launcher.Save](s), load: engine.NewWriter[launcher.Load](s),
		host: engine.NewWriter[launcher.Host](s), join: engine.NewWriter[launcher.Join](s), leave: engine.NewWriter[launcher.Leave](s),
	}
	run := engine.ReadResource[Run](s.Sim())
	stage := engine.StateOf[Stage](s.Sim())
	var lastPlayed uint64 // the latest tick in which the night went on
	return func() {
		if run.Outcome == Undecided {
			lastPlayed = s.Ticks()
		}
		m.page.Paused = m.page.Paused && run.Paused && stage.Current() == Night
		switch {
		case m.network.Online && !m.network.Playing || m.network.Ended:
			m.gui.Panel(ui.Panel{Name: "lobby", Width: 300}, m.lobby)
		case stage.Current() == Title && m.page.Online:
			m.gui.Panel(ui.Panel{Name: "online", Width: 300}, m.online)
		case stage.Current() == Title:
			m.gui.Panel(ui.Panel{Name: "title", Width: 130, Area: render.RectAt(0, 100, viewWidth, 200), Bare: true}, m.title)
		case run.Outcome != Undecided && !m.party.Watch:
			m.gui.Panel(ui.Panel{Title: [...]string{Won: "Dawn has come", Lost: "The horde has won"}[run.Outcome], Anchor: ui.Bottom}, func() {
				if m.gui.Button("Play again") && s.Ticks()-lastPlayed > guardTicks {
					s.Command(0, Start{Players: m.party.Players})
				}
				m.offerToLeave()
			})
		case run.Paused:
			m.gui.Panel(ui.Panel{Title: "Paused", Width: 200}, m.paused)
		}
	}
}

func (m menus) offer(label string, command any) {
	if m.gui.Button(label) {
		m.Command(0, command)
	}
}

func (m menus) offerToLeave() {
	if !m.network.Online {
		m.offer("Title", Leave{})
	} else if m.gui.Button("Leave the match") {
		m.leave.Send(launcher.Leave{})
	}
}

func (m menus) title() {
	if m.page.HasSave && m.gui.Button("Continue") {
		m.load.Send(launcher.Load{Slot: saveSlot})
	}
	m.offer("One player", Start{Players: 1})
	m.offer("Two players", Start{Players: 2})
	m.page.Online = netplay.Available() && m.gui.Button("Play online")
	if m.gui.Button("Quit") {
		m.Quit()
	}
}

func (m menus) paused() {
	m.offer("Resume", Pause(false))
	if !m.page.Paused {
		m.page.Paused = true
		m.gui.Focus() // or it would be where it was left, which may be on Restart
	}
	if !m.network.Online && m.gui.Button("Save and leave") {
		m.save.Send(launcher.Save{Slot: saveSlot})
	}
	m.gui.Slider("Effects", &m.settings.Effects, 0, 1, 0.1)
	m.gui.Slider("Music", &m.settings.Music, 0, 1, 0.1)
	m.offer("Restart", Start{Players: m.party.Players})
	m.offerToLeave()
	if m.gui.Canceled() {
		m.Command(0, Pause(false))
	}
}

func (m menus) online() {
	if m.gui.Button("Host a match") {
		m.host.Send(launcher.Host{Address: m.settings.Address, Peers: seats - 1})
	}
	_, entered := m.gui.TextField("Code", &m.page.Code, 400)
	if m.gui.Button("Join with that code") || entered {
		m.join.Send(launcher.Join{Code: m.page.Code})
	}
	m.page.Online = !m.gui.Button("Back") && !m.gui.Canceled()
}

// lobby is shown before a match begins, and when its host has ended it.
func (m menus) lobby() {
	if !m.network.Ended {
		m.gui.Label(m.network.Code)
		if m.gui.Button("Copy the join code") {
			m.claim.SetClipboard(m.network.Code)
		}
	}
	m.offerToLeave()
}

// trackSave finds out whether there is a night to continue, and leaves a night once it is safely on the disk.
func trackSave(s *engine.System) func() {
	page := engine.Resource[Page](s)
	list := engine.NewWriter[launcher.ListSlots](s)
	listed := engine.NewReader[launcher.SlotsListed](s)
	saved := engine.NewReader[launcher.Saved](s)
	stage := engine.StateOf[Stage](s.Sim())
	asked := false
	return func() {
		if stage.Current() == Title && !asked {
			asked = true
			list.Send(launcher.ListSlots{})
		}
		for answer := range listed.All() {
			page.HasSave = slices.ContainsFunc(answer.Slots, func(slot launcher.Slot) bool { return slot.Name == saveSlot })
		}
		for answer := range saved.All() {
			if answer.Slot == saveSlot && answer.Err == nil {
				page.HasSave = true
				s.Command(0, Leave{})
			}
		}
	}
}
