package ui

import (
	"cmp"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file lets a panel belong to one seat, and decides whose each input event is. A user is whoever works a set of
// panels: either one seat, or, for the panels that belong to no seat, everyone together. Each user has a focus and a
// front menu. A command is what a key does in a menu.

// Seat says whose a panel is, and with which keys that player works it.
//
// The seat's gamepads work the panel as they do any other. On the keyboard, a key is the seat's if it is listed here
// or is in the seat's [input.Map]. A key that is nobody's, such as Escape, goes to the lowest seat that plays on the
// keyboard and has a menu open. After [input.Bindings.AssignKeyboard], the keyboard and the mouse work only the panels
// of the seat that has them.
type Seat struct {
	Number int

	// Each list replaces the usual keys of the devices that it names, so a game can pass the keys of its own
	// actions. Only a stick's direction replaces the left stick. The mouse's buttons are passed over, since the mouse
	// works a panel by pointing.
	Up, Down, Left, Right, Accept, Cancel []input.Key
}

// anySeat is the seat of the user who works the panels that belong to no seat.
const anySeat = -1

// user is the state of one focus.
type user struct {
	seat     int
	commands [256]command // by key
	listed   [256]bool    // by key: the Seat names it

	menu           int  // the index in GUI.shown of the user's last menu, or -1
	keyboard       bool // the seat plays on the keyboard
	mouse          bool // the mouse may work the user's panels
	sharesKeyboard bool // another seat plays on the keyboard
	onGamepad      bool // the user's latest press was on a gamepad

	focus          id          // the control that keys go to, or 0
	requestedFocus id          // the control that the game called Focus for
	canceledMenu   id          // the menu that was cancelled in this frame
	scrollToFocus  bool        // the focus is to be scrolled into view
	menuStack      []menuVisit // the menus that led to the one on show, which is last
	pauseFrames    int         // frames for which the user's input must wait, so that the game can react to a press
	pressed        id          // the control that was pressed last
	pressedAt      float64     // the GUI.time of that press
	keys           keyboard    // which key may auto-repeat
	editor         editor      // the caret and the selection of the focused text field
	capture        capture     // the Binding control that is waiting for a key, if any
}

// SeatPanel is [GUI.Panel] for a panel that belongs to one seat. Only that seat's devices work it, with a focus of
// their own. As a menu, it takes only that seat's actions, covers only that seat's panels, and shades only its Area.
func (g *GUI) SeatPanel(seat Seat, p Panel, contents func()) {
	if seat.Number < 0 || seat.Number >= engine.MaxSeats {
		misuse("SeatPanel", cmp.Or(p.Name, p.Title), fmt.Sprintf("there is no seat %d", seat.Number), fmt.Sprintf("use 0 to %d", engine.MaxSeats-1))
	}
	owner := 0
	for owner < len(g.users) && g.users[owner].seat != seat.Number {
		owner++
	}
	if owner == len(g.users) {
		g.users = append(g.users, user{seat: seat.Number, menu: -1, commands: keyCommands})
	}
	if u := &g.users[owner]; !p.HUD || u.menu < 0 { // a HUD must not change the keys of the seat's menu
		u.setKeys(&seat)
	}
	g.addPanel(owner, p, contents)
}

// SeatFocused is [GUI.Focused] for the panels of one seat.
func (g *GUI) SeatFocused(seat int) (label string, ok bool) {
	if seat == anySeat {
		return "", false
	}
	return g.focusedLabel(seat)
}

// setKeys gives each key its command: the usual one, unless seat replaces it.
func (u *user) setKeys(seat *Seat) {
	u.commands = keyCommands
	clear(u.listed[:])
	lists := [...][]input.Key{goUp: seat.Up, goDown: seat.Down, goLeft: seat.Left, goRight: seat.Right, accept: seat.Accept, cancel: seat.Cancel}
	for cmd, keys := range lists {
		for _, key := range keys {
			if !key.Valid() {
				misuse("SeatPanel", key.String(), "there is no such key", "use one of package input's constants")
			}
			if key.OnMouse() {
				continue
			}
			for _, usual := range menuKeys {
				if keyCommands[usual] == command(cmd) && replaces(key, usual) && !u.listed[usual] {
					u.commands[usual] = 0
				}
			}
			u.commands[key] = command(cmd)
			u.listed[key] = true
		}
	}
}

// replaces reports whether a seat's key takes the place of a usual one. A game's actions often name the D-pad and leave
// the stick to [engine.Input.Direction], so only a stick's direction replaces the left stick.
func replaces(key, usual input.Key) bool {
	return usual.OnGamepad() == key.OnGamepad() && (onStick(key) || !onStick(usual))
}

func onStick(key input.Key) bool { return key >= input.LeftStickLeft && key <= input.RightStickDown }

// everyone returns the user of the panels that belong to no seat.
func (g *GUI) everyone() *user { return &g.users[0] }

// seats returns the users that are seats.
func (g *GUI) seats() []user { return g.users[1:] }

func (g *GUI) userOf(n *node) *user { return &g.users[n.user] }

// arrangePanels finds each user's front menu and the panels that it covers, after a new frame has become GUI.shown.
func (g *GUI) arrangePanels() {
	f := &g.shown
	for i := range g.users {
		g.users[i].menu = -1
	}
	for i := 0; i < len(f.nodes); i = f.nodes[i].end {
		if p := &f.nodes[i]; !p.options.HUD {
			g.userOf(p).menu = i
		}
	}
	for i := 0; i < len(f.nodes); i = f.nodes[i].end {
		p := &f.nodes[i]
		p.covered = i < max(g.everyone().menu, g.userOf(p).menu)
	}
}

// findDevices notes which seats have the keyboard and the mouse.
func (g *GUI) findDevices(bindings *input.Bindings) {
	seats := g.seats()
	if len(seats) == 0 {
		return
	}
	var typists uint64 // the seats that have a key of the keyboard
	owner := bindings.KeyboardSeat()
	for i := range seats {
		seats[i].mouse = owner == input.AllSeats || owner == seats[i].seat
	}
	for _, key := range deskKeys {
		g.keySeats[key] = bindings.SeatsUsing(key)
		for i := range seats {
			if u := &seats[i]; u.listed[key] && u.mouse {
				g.keySeats[key] |= 1 << u.seat
			}
		}
		if key.OnKeyboard() {
			typists |= g.keySeats[key]
		}
	}
	for i := range seats {
		u := &seats[i]
		u.keyboard = u.mouse && (typists == 0 || typists&(1<<u.seat) != 0)
		u.sharesKeyboard = typists&^(1<<u.seat) != 0
	}
}

// deskKeys are the keys of the keyboard and the mouse, and padKeys those of a gamepad.
var deskKeys, padKeys = func() (desk, pad []input.Key) {
	for i := range 256 {
		if key := input.Key(i); key.OnGamepad() {
			pad = append(pad, key)
		} else if key.Valid() {
			desk = append(desk, key)
		}
	}
	return desk, pad
}()

// inMenu reports whether u has a menu that nothing covers.
func (g *GUI) inMenu(u *user) bool { return u.menu >= 0 && !g.shown.nodes[u.menu].covered }

// listening reports whether u's keys are for the GUI, and not for the game.
func (g *GUI) listening(u *user) bool { return g.inMenu(u) || g.focused(u) != nil }

// editing reports whether u's focus is in a text field.
func (g *GUI) editing(u *user) bool {
	n := g.focused(u)
	return n != nil && n.kind == field
}

// lowestSeat returns the listening seat with the lowest number that passes a test, or nil.
func (g *GUI) lowestSeat(test func(*user) bool) (lowest *user) {
	seats := g.seats()
	for i := range seats {
		if u := &seats[i]; (lowest == nil || u.seat < lowest.seat) && test(u) && g.listening(u) {
			lowest = u
		}
	}
	return lowest
}

// typist returns the user who is typing in a text field, or nil. Text needs every letter, so the typist has the
// whole keyboard. A seat that is using its gamepad therefore does not become the typist at another player's cost.
func (g *GUI) typist() *user {
	if g.editing(g.everyone()) && !g.inMenu(g.everyone()) { // a chat line, which the user has clicked on
		return g.everyone()
	}
	mayType := func(u *user) bool { return u.keyboard && g.editing(u) && (!u.onGamepad || !u.sharesKeyboard) }
	return cmp.Or(
		g.lowestSeat(func(u *user) bool { return u.focus == g.pointer.clicked && mayType(u) }),
		g.lowestSeat(mayType),
	)
}

// recipient returns the user whose event e is. The mouse's events go to everyone, unless a binding is waiting for
// them; the control that they land on then has its own user.
func (g *GUI) recipient(e input.Event, bindings *input.Bindings) *user {
	switch {
	case len(g.seats()) == 0 || g.everyone().capture.owner != 0 || e.Kind == input.FocusLost:
		return g.everyone()
	case e.Key.OnGamepad():
		seat := bindings.SeatOf(e.Gamepad)
		return cmp.Or(g.lowestSeat(func(u *user) bool { return u.seat == seat }), g.everyone())
	case e.Kind == input.Scrolled:
		return g.keyOwner(wheelKey(e.Wheel))
	default:
		return g.keyOwner(e.Key)
	}
}

// keyOwner returns the user who gets a key of the keyboard or the mouse. Key 0 stands for typed text.
func (g *GUI) keyOwner(key input.Key) *user {
	if typist := g.typist(); typist != nil && !key.OnMouse() {
		return typist
	}
	seats := g.keySeats[key]
	available := func(u *user) bool { return seats&(1<<u.seat) != 0 || seats == 0 && u.keyboard }
	if u := g.lowestSeat(func(u *user) bool { return u.capture.owner != 0 && available(u) }); u != nil || key.OnMouse() {
		return cmp.Or(u, g.everyone())
	}
	return cmp.Or(
		g.lowestSeat(func(u *user) bool { return available(u) && u.listed[key] }),
		g.lowestSeat(func(u *user) bool { return available(u) && (seats != 0 || u.commands[key] != 0) }),
		g.everyone(),
	)
}

// othersUse reports whether a key of the keyboard or the mouse belongs to a seat other than u's.
func (g *GUI) othersUse(u *user, key input.Key) bool {
	return g.keySeats[key]&^(1<<u.seat) != 0
}

// claimForSeat keeps from the game what the seat u's panels would respond to, and nothing of another seat's.
func (g *GUI) claimForSeat(u *user, c *input.Claim, held modifiers) {
	capturing := u.capture.owner != 0
	if !g.inMenu(u) && !g.editing(u) && !capturing {
		return
	}
	c.TakeSeat(u.seat)
	for _, key := range padKeys {
		if capturing || u.commands[key] != 0 {
			c.TakeSeat(u.seat, key)
		}
	}
	typing := g.typist() == u
	for _, key := range deskKeys {
		wanted := capturing || u.commands[key] != 0 && !g.isShortcut(u, u.commands[key], held)
		if typing && key.OnKeyboard() || wanted && !g.othersUse(u, key) && g.keyOwner(key) == u {
			c.TakeKeys(key)
		}
	}
}
