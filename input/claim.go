package input

import "github.com/colonnade-engine/colonnade/engine"

// Claim is the presentation resource through which a user interface keeps input from the
// game. Package render/ui uses it. A claim is made in Draw and lapses at the next Draw,
// so a menu that is no longer drawn cannot keep input from the game.
//
// To take a key or an action is to hide it from the game. If it was held, the game sees it released at once,
// and sees it again only when it is next pressed. Each [Event] is sent regardless.
type Claim struct {
	seats    seatSet           // whose actions are taken
	all      bool              // set by TakeAll
	keys     [keyCount]bool    // by Key: whether it is taken
	padKeys  [keyCount]seatSet // by Key: the seats on whose gamepads it is taken
	areas    [][2]engine.Vec2  // the low and the high corner of each rectangle of TakeArea
	requests Requests
}

// seatSet has bit n set if it holds seat n.
type seatSet uint64

const everySeat = ^seatSet(0)

// has reports whether the set holds a seat. It never holds NoSeat.
func (s seatSet) has(seat int) bool { return seat >= 0 && s>>seat&1 != 0 }

// Requests are what a [Claim] asks of the input source, such as package sdlinput.
type Requests struct {
	// Text asks for typed and pasted text. Caret is the bottom of the text cursor, in the pointer's
	// coordinates, so that an input method (IME) can show its candidate list there.
	Text  bool
	Caret engine.Vec2
	// Clipboard, unless empty, is to be put on the clipboard.
	Clipboard string
}

// TakeActions stops the devices from driving the actions of any seat, that is, of any player. [State] and the
// events are not affected.
func (c *Claim) TakeActions() { c.seats = everySeat }

// TakeSeat is [Claim.TakeActions] for one seat. It also takes the given buttons, as [Claim.TakeKeys] does, but
// only on that seat's gamepads.
func (c *Claim) TakeSeat(seat int, buttons ...Key) {
	mustBeBelow("TakeSeat", "seat", seat, engine.MaxSeats)
	for _, button := range buttons {
		if !button.OnGamepad() {
			misuse("TakeSeat", button, "it is not on a gamepad", "use TakeKeys")
		}
	}
	c.seats |= 1 << seat
	for _, button := range buttons {
		c.padKeys[button] |= 1 << seat
	}
}

// TakeKeys hides keys from actions, from [State] and from events such as [KeyDown].
func (c *Claim) TakeKeys(keys ...Key) {
	for _, key := range keys {
		c.keys[key] = true
	}
}

// TakeAll takes the actions, every key of every device, and text.
func (c *Claim) TakeAll() {
	c.seats = everySeat
	c.all = true
}

// TakeArea takes the clicks and the scrolling that begin within a rectangle of window points.
func (c *Claim) TakeArea(low, high engine.Vec2) { c.areas = append(c.areas, [2]engine.Vec2{low, high}) }

// WantText switches on text entry. It is otherwise off, so that an input method does not
// open over a game that is steered by letters.
func (c *Claim) WantText(caret engine.Vec2) {
	c.requests.Text = true
	c.requests.Caret = caret
}

// SetClipboard copies text to the system's clipboard.
func (c *Claim) SetClipboard(text string) { c.requests.Clipboard = text }

// Requests returns what the claim asks for. An input source calls it between frames. It gives the clipboard's
// text only once.
func (c *Claim) Requests() Requests {
	r := c.requests
	c.requests.Clipboard = ""
	return r
}

// takes reports whether the claim hides a key of a device from the game.
func (c *Claim) takes(k deviceKey, b *Bindings) bool {
	return c.all || c.keys[k.key] || c.padKeys[k.key] != 0 && c.padKeys[k.key].has(b.SeatOf(k.gamepad))
}

// covers reports whether the claim takes clicks and scrolling at p.
func (c *Claim) covers(p engine.Vec2) bool {
	for _, a := range c.areas {
		if p.X >= a[0].X && p.Y >= a[0].Y && p.X < a[1].X && p.Y < a[1].Y {
			return true
		}
	}
	return c.all
}

// lapse is the system that ends the last frame's claim. Text for the clipboard is kept until the source has
// collected it.
func lapse(s *engine.System) func() {
	claim := engine.Resource[Claim](s)
	return func() {
		*claim = Claim{areas: claim.areas[:0], requests: Requests{Clipboard: claim.requests.Clipboard}}
	}
}
