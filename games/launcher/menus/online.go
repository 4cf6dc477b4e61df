package menus

import (
	"cmp"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/network"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

// This file has the buttons of network play, and the pages that the package shows by itself. A join code is the text
// that a host gives to those who may join.

const (
	longestCode     = 400 // in characters
	pageWidth       = 28  // in multiples of the theme's Size
	defaultTextSize = 16  // the Size of a theme that gives none
	endGuard        = 0.5 // in seconds; a match may end while the player is tapping a key
)

// Words is the presentation resource that holds the text of the package's own pages. To translate them, set it at any
// time. An empty field stands for the English in its comment.
type Words struct {
	Host    string // Host a match
	Code    string // Code
	Join    string // Join with that code
	Back    string // Back
	Joining string // Joining…

	Invite string // Whoever has this code can join:
	Copy   string // Copy the code
	Copied string // Copied
	Leave  string // Leave the match
	Ended  string // The match has ended.
}

// onlinePage is the presentation resource of the page for hosting and joining.
type onlinePage struct {
	open    bool
	label   string        // of the button that opened it, and so its title
	host    launcher.Host // what that button offers
	offered bool          // that button has been described in this frame
	code    string        // as the player has typed it
}

// Online is a button that opens a page, on which the player can host a match as host says, or enter a join code. The
// label is the page's title too. The page closes when the player backs out, or the button is no longer described.
//
// The button is shown only where [netplay.Available], and never in a match.
func (c *Controls) Online(label string, host launcher.Host) {
	if !netplay.Available() || c.match.Online {
		return
	}
	if c.gui.Button(label) {
		c.page.open = true
		c.page.label = label
	}
	if c.page.label == label {
		c.page.offered = true
		c.page.host = host
	}
}

// Leave is a button that leaves a match, after which the launcher begins a local game. Outside a match it only
// reports whether it was pressed, and the game decides where that leads. In a match it returns false.
func (c *Controls) Leave(label string) bool {
	pressed := c.gui.Button(label)
	if pressed && c.match.Online {
		c.leaves.Send(launcher.Leave{})
		return false
	}
	return pressed
}

// pages describes the package's own panels.
type pages struct {
	*Controls
	words   *Words
	dialing *network.Dialing
	claim   *input.Claim // only to reach the clipboard
	hosts   engine.Writer[launcher.Host]
	joins   engine.Writer[launcher.Join]
	copied  bool // the match's code has been put on the clipboard
}

// showPages is the system that shows whichever page is due.
func showPages(s *engine.System) func() {
	if !netplay.Available() { // a constant, so such a build leaves the pages out
		return func() {}
	}
	p := &pages{
		Controls: Of(s),
		words:    engine.ReadResource[Words](s),
		dialing:  engine.Resource[network.Dialing](s),
		claim:    engine.Resource[input.Claim](s),
		hosts:    engine.NewWriter[launcher.Host](s),
		joins:    engine.NewWriter[launcher.Join](s),
	}
	return p.show
}

func (p *pages) show() {
	if p.page.open && !p.page.offered {
		p.closePage()
	}
	p.page.offered = false

	width := pageWidth * cmp.Or(p.gui.Theme.Size, defaultTextSize)
	switch {
	case p.match.Ended || p.match.Disconnected:
		p.gui.Panel(ui.Panel{Name: "menus.ended", Guard: endGuard}, p.ended)
	case p.match.Online && !p.match.Playing:
		p.gui.Panel(ui.Panel{Name: "menus.lobby", Width: width}, p.lobby)
	case p.page.open && p.dialing.Active:
		p.gui.Panel(ui.Panel{Name: "menus.joining", Title: p.page.label, Width: width}, p.joining)
	case p.page.open:
		p.gui.Panel(ui.Panel{Name: "menus.online", Title: p.page.label, Width: width}, p.hostOrJoin)
	}
}

// closePage also gives up any attempt to join, which would otherwise take the player out of a later game.
func (p *pages) closePage() {
	p.page.open = false
	p.dialing.Cancel = true
}

func (p *pages) hostOrJoin() {
	if p.gui.Button(cmp.Or(p.words.Host, "Host a match")) {
		p.hosts.Send(p.page.host)
	}
	_, entered := p.gui.TextField(cmp.Or(p.words.Code, "Code"), &p.page.code, longestCode)
	if p.gui.Button(cmp.Or(p.words.Join, "Join with that code")) || entered {
		p.joins.Send(launcher.Join{Code: p.page.code})
	}
	if p.back() {
		p.closePage()
	}
}

// joining is shown until the host answers. If that fails, the launcher says why, and hostOrJoin returns.
func (p *pages) joining() {
	p.gui.Label(cmp.Or(p.words.Joining, "Joining…"))
	if p.back() {
		p.dialing.Cancel = true
	}
}

func (p *pages) back() bool { return p.gui.Button(cmp.Or(p.words.Back, "Back")) || p.gui.Canceled() }

// lobby is shown until the match begins. The launcher says how many players it still waits for.
func (p *pages) lobby() {
	if p.match.Hosting {
		p.invite()
	} else {
		p.gui.Label(cmp.Or(p.words.Joining, "Joining…"))
	}
	p.leave()
}

func (p *pages) invite() {
	p.gui.Label(cmp.Or(p.words.Invite, "Whoever has this code can join:"))
	p.gui.Label(p.match.Code)
	label := cmp.Or(p.words.Copy, "Copy the code")
	if p.copied {
		label = cmp.Or(p.words.Copied, "Copied")
	}
	if p.gui.Button(label) {
		p.claim.SetClipboard(p.match.Code)
		p.copied = true
	}
}

// ended is shown after a match's last tick. A lost connection usually ends the run before another frame is drawn, and
// the launcher then says why.
func (p *pages) ended() {
	p.gui.Label(cmp.Or(p.words.Ended, "The match has ended."))
	p.leave()
}

func (p *pages) leave() { p.Leave(cmp.Or(p.words.Leave, "Leave the match")) }
