// Package ui draws menus, and lets the mouse, the keyboard and gamepads work them.
//
// It is an immediate-mode GUI: a Draw system describes what is on show in every frame, and each control
// changes the variable that it is given and reports what the user did. To close a menu, stop
// describing it.
//
// A frame has three steps. First the input is applied to the last frame's controls, which are what the user
// saw. Then the game's systems describe the new controls, and each collects what happened to its predecessor:
// the control of the same kind and label in the same panel, or if its label has changed, the one in its place.
// Last the new controls are laid out and drawn, and claim the next ticks' input from the game; see [input.Claim].
//
// All of an app's systems share one [GUI]. It has one focus, and another for each seat that has panels of its
// own. It keeps no pointer to the variables of its controls.
package ui

import (
	"cmp"
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// GUI is the presentation resource through which Draw systems describe their panels.
type GUI struct {
	// Theme may be changed at any time.
	Theme Theme
	// Inert panels are only shown, as in a replay: they neither respond to input nor keep it from the game.
	Inert bool

	installed  bool
	describing bool           // the game's Draw systems are running, and may add nodes
	next       frame          // the frame being described
	shown      frame          // the frame that the user sees, which input applies to
	parent     int            // the index in next of the container being described, or -1
	described  describedPanel // the last frame's form of the panel being described
	noPrevious node           // stands for the predecessor of a new control
	look       resolvedTheme  // Theme with its defaults filled in, as of the frame on show

	users    []user        // first everyone together, and then each seat that has had a panel
	keySeats [256]uint64   // by key of the keyboard or the mouse: a bit for each seat whose key it is
	queue    []input.Event // input that has not been applied yet
	time     float64       // in seconds; the sum of the frames' lengths
	pointer  pointer       // what the mouse is over, or is dragging

	guardClock guardClock
}

// Install adds the GUI's systems to app, with those of packages input and render.
// Doing so again has no effect.
func Install(app *engine.App) {
	g := engine.Resource[GUI](app.View())
	if g.installed {
		return
	}
	g.installed = true
	g.shown.reset()
	g.users = []user{{seat: anySeat, menu: -1, commands: keyCommands, keyboard: true, mouse: true}}
	input.Install(app)
	render.Install(app)
	app.Add(engine.Draw, operate, engine.Priority(engine.First))
	app.Add(engine.Draw, show, engine.Priority(engine.Last))
}

// Of returns the GUI, for a Draw system's set-up function, or for a test given the app's View.
func Of(in engine.Scope) *GUI {
	g := engine.Resource[GUI](in)
	if !g.installed {
		panic("ui: Of: this world has no GUI; call ui.Install, and use it from a system in engine.Draw")
	}
	return g
}

// operate is the system that applies the input to the frame on show, and starts the next frame's description.
func operate(s *engine.System) func() {
	g := Of(s)
	state := engine.ReadResource[input.State](s)
	claim := engine.Resource[input.Claim](s)
	bindings := engine.ReadResource[input.Bindings](s)
	events := engine.NewReader[input.Event](s)
	render.NewCanvas(s) // declares that this system uses the fonts, which it does to place the caret
	return func() {
		g.time += float64(s.Delta())
		g.guardClock.advance(s)
		for e := range events.All() {
			if !g.Inert {
				g.queue = append(g.queue, e)
			}
		}
		g.processInput(state.Pointer(), bindings, claim)
		g.next.reset()
		g.describing = true
		g.parent = -1
	}
}

// show is the system that lays out and draws the frame that the game has described.
func show(s *engine.System) func() {
	g := Of(s)
	claim := engine.Resource[input.Claim](s)
	bindings := engine.ReadResource[input.Bindings](s)
	state := engine.ReadResource[input.State](s)
	devices := engine.ReadResource[input.Devices](s)
	canvas := render.NewCanvas(s)
	screen := engine.ReadResource[render.Screen](s)
	return func() {
		g.describing = false
		g.next, g.shown = g.shown, g.next
		if len(g.shown.nodes) > 0 {
			g.look.resolve(&g.Theme, canvas, screen)
			g.findDevices(bindings)
			g.nameKeys(devices)
		}
		g.arrangePanels()
		g.followControls(&g.next)
		for i := range g.users {
			g.updateFocus(&g.users[i], &g.next)
		}
		g.dropLostGrab()
		g.layOut()
		g.paint()
		if !g.Inert {
			g.claim(claim, state)
		}
	}
}

// claim keeps from the game whatever the panels now on show would respond to.
func (g *GUI) claim(c *input.Claim, state *input.State) {
	const far = 1e9 // large enough for the area to cover any window
	held := modifiers{
		alt:   state.Held(input.KeyLeftAlt) || state.Held(input.KeyRightAlt),
		super: state.Held(input.KeyLeftSuper) || state.Held(input.KeyRightSuper),
	}
	everyone := g.everyone()
	if everyone.menu >= 0 {
		c.TakeActions()
		c.TakeArea(engine.Vec2{X: -far, Y: -far}, engine.Vec2{X: far, Y: far})
		for _, key := range menuKeys {
			if key.OnGamepad() || !g.isShortcut(everyone, keyCommands[key], held) {
				c.TakeKeys(key)
			}
		}
	}
	if everyone.capture.owner != 0 || g.editing(everyone) {
		c.TakeAll()
	}
	for i := range g.seats() {
		g.claimForSeat(&g.seats()[i], c, held)
	}

	for i := range g.shown.nodes {
		n := &g.shown.nodes[i]
		u := g.userOf(n)
		if g.blocksPointer(n) {
			area := n.rect.intersect(g.shown.nodes[n.root].rect)
			c.TakeArea(area.Min, area.Max)
		}
		// Text entry starts before the field has the focus, or quick typing would lose its first letter.
		if n.kind == field && u.keyboard && u.capture.owner == 0 && (g.shown.inMenu(n) || g.hasFocus(n)) {
			c.WantText(cmp.Or(g.typist(), u).editor.caretBottom)
		}
	}
}

// Find returns where the last frame put the topmost thing with a label, in screen coordinates. For a
// control with a label beside it, that is the part to click. A panel is found by its Name, or by its Title if
// it has no Name.
func (g *GUI) Find(label string) (render.Rect, bool) {
	for i := len(g.shown.nodes) - 1; i >= 0; i-- {
		if n := &g.shown.nodes[i]; n.label == label {
			return render.Rect(n.part), true
		}
	}
	return render.Rect{}, false
}

func misuse(operation, label, reason, remedy string) {
	panic(fmt.Sprintf("ui: %s %q: %s; %s", operation, label, reason, remedy))
}
