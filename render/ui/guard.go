package ui

import "github.com/colonnade-engine/colonnade/engine"

// This file implements [Panel].Guard, the time after a panel opens during which its controls ignore the user.

// guardClock measures how long panels have been open. It follows the frames, since ticks may be stopped. But a test
// runs each tick itself and then a frame of no length, so such a frame counts as long as a tick.
type guardClock struct {
	seconds float64
	tick    uint64 // the latest, as of the previous frame
}

func (c *guardClock) advance(s *engine.System) {
	c.seconds += float64(s.Delta())
	if s.Delta() == 0 && s.Ticks() != c.tick {
		tickRate := s.Timer(1).Length
		c.seconds += 1 / float64(tickRate)
	}
	c.tick = s.Ticks()
}

// guarded reports whether n, a node on show, is in a panel whose guard has not passed yet.
func (g *GUI) guarded(n *node) bool {
	p := &g.shown.nodes[n.root]
	return g.guardClock.seconds-p.openedAt < float64(p.options.Guard)
}

// keysGuarded reports whether the keys of u, who is listening, go to a guarded panel.
func (g *GUI) keysGuarded(u *user) bool {
	if n := g.focused(u); n != nil {
		return g.guarded(n)
	}
	return g.guarded(&g.shown.nodes[u.menu])
}
