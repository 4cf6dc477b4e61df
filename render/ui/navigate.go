package ui

// This file moves a user's focus among the controls of a panel, for the commands of the keyboard and gamepads. A
// panel's descendants are the nodes after it in GUI.shown, up to the index node.end.

// navigate moves u's focus, or scrolls its panel. The page keys scroll by 0.8 of the panel's height.
func (g *GUI) navigate(u *user, cmd command, repeated bool) {
	from := g.focused(u)
	root := u.menu
	if from != nil {
		root = from.root
	}
	p := &g.shown.nodes[root]
	var to *node
	switch cmd {
	case goNext, goBack:
		to = g.nextControl(p, from, cmd == goNext)
	case goHome, goEnd:
		to = g.nextControl(p, nil, cmd == goHome)
	case pageUp:
		g.scrollPanel(p, -0.8*float64(p.rect.Size().Y))
	case pageDown:
		g.scrollPanel(p, 0.8*float64(p.rect.Size().Y))
	case goLeft, goRight:
		to = g.nearestControl(p, from, cmd)
		if to == nil && from != nil && from.kind == list { // left and right leave a list at once, however long it is
			to = g.nextControl(p, from, cmd == goRight)
		}
	case goUp, goDown:
		by := 2 * float64(g.look.lineHeight)
		if cmd == goUp {
			by = -by
		}
		// Scroll to any text past the last control before the focus wraps round.
		to = g.nearestControl(p, from, cmd)
		if to == nil && !g.scrollPanel(p, by) && !repeated {
			to = g.wrapRound(p, from, cmd)
		}
	}
	if to != nil {
		g.setFocus(u, to)
		u.scrollToFocus = true
	}
}

// wrapRound returns the control at the other end of panel p, when goUp or goDown has found none beyond from. A
// single row has no other end, so a stick that is pushed at a slant does not jump along it.
func (g *GUI) wrapRound(p, from *node, cmd command) *node {
	back := goUp
	if cmd == goUp {
		back = goDown
	}
	if from != nil && g.nearestControl(p, from, back) == nil {
		return from
	}
	return g.nextControl(p, nil, cmd == goDown)
}

// nextControl returns the control of panel p that comes after or before from, wrapping round. If from is nil,
// it returns the first or the last.
func (g *GUI) nextControl(p, from *node, forward bool) *node {
	nodes := g.shown.nodes[p.root:p.end]
	at := 0
	step := 1
	if from != nil {
		at = g.shown.index[from.id] - p.root
	}
	if !forward {
		step = len(nodes) - 1 // one back, modulo the length
	}
	for range nodes {
		at = (at + step) % len(nodes)
		if nodes[at].usable() {
			return &nodes[at]
		}
	}
	return nil
}

// nearestControl returns the control of panel p that is nearest to from in the direction cmd, or nil.
func (g *GUI) nearestControl(p, from *node, cmd command) (best *node) {
	if from == nil {
		return nil
	}
	// turn transforms a rectangle so that the direction cmd points down.
	turn := func(r rect) rect {
		if cmd == goLeft || cmd == goRight {
			r = rect{vec(r.Min.Y, r.Min.X), vec(r.Max.Y, r.Max.X)}
		}
		if cmd == goLeft || cmd == goUp {
			r.Min.Y, r.Max.Y = -r.Max.Y, -r.Min.Y
		}
		return r
	}
	a := turn(from.rect)
	least := float32(0)
	for i := p.root; i < p.end; i++ {
		n := &g.shown.nodes[i]
		b := turn(n.rect)
		// ahead is the gap in the direction of travel, and aside is the gap across it, negative for an overlap.
		// Skip controls that are behind, allowing half a point for rounding, and on a sideways move those that are
		// not level with from. A gap aside costs an eighth as much as a gap ahead.
		ahead := b.Min.Y - a.Max.Y
		aside := max(b.Min.X-a.Max.X, a.Min.X-b.Max.X)
		sideways := cmd == goLeft || cmd == goRight
		if !n.usable() || n == from || ahead < -0.5 || aside >= 0 && sideways {
			continue
		}
		if cost := ahead + max(aside, 0)/8; best == nil || cost < least {
			best = n
			least = cost
		}
	}
	return best
}
