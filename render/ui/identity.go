package ui

// This file decides which control of the last frame each new control continues: its predecessor. A control is
// known by its kind and label, but a label may show a value, and so change while the control is in use.
//
// The decision is made twice. While the game describes a control, the rest of its panel is unknown, so a control
// with a new label might be an old one or a new one. It collects the user's input only if there is no doubt. Once the
// frame is complete, each panel is compared with its last form. The focus and the pointer's grab then follow
// their control, and input that nobody collected is carried over, to be collected in the next frame.

// describedPanel follows the last frame's form of the panel that is being described.
type describedPanel struct {
	at, end int  // the indices in GUI.shown of the control reached so far, and past the panel's last node
	changed bool // a control so far has differed from the one that was in its place
}

// link is what a control knows of its neighbours in time.
type link struct {
	predecessor int  // its index in the previous frame, or 0 for none, since a frame starts with a panel
	successor   id   // in the next frame
	duplicate   bool // another control of its panel has the same kind and label
	collected   bool // a control of the next frame has taken its input
	carried     bool // its input came from its predecessor
}

func (n *node) sameAs(other *node) bool { return n.kind == other.kind && n.label == other.label }

// controlFrom returns the index of the first control from at onwards, in steps of 1 or -1, or else stop.
func (f *frame) controlFrom(at, step, stop int) int {
	for at != stop && f.nodes[at].kind < button {
		at += step
	}
	return at
}

// collect returns the node from which n, which has just been added, takes its state and the user's input. If its
// predecessor is in doubt, that is a node without input.
func (g *GUI) collect(n *node) *node {
	f := &g.shown
	p := &g.described
	g.noPrevious = node{}
	if n.kind == panel {
		*p = describedPanel{}
		if at, ok := f.index[n.id]; ok {
			*p = describedPanel{at: at + 1, end: f.nodes[at].end}
			return &f.nodes[at]
		}
		return &g.noPrevious
	}

	inPlace := &g.noPrevious
	p.at = f.controlFrom(p.at, 1, p.end)
	if p.at < p.end {
		inPlace = &f.nodes[p.at]
		p.at++
	}
	p.changed = p.changed || !n.sameAs(inPlace)

	// Carried input goes by place, or a control whose label changes in every frame would never get it.
	was := inPlace
	byPlace := inPlace.carried && inPlace.kind == n.kind
	if p.changed && !byPlace {
		was = f.find(n.id)
		if was != nil && was.duplicate {
			was = nil
		}
	}
	if was != nil && !was.collected {
		was.collected = true
		return was
	}

	if inPlace.kind == n.kind { // the likeliest predecessor lends its scroll position and its formatted value
		g.noPrevious = *inPlace
		g.noPrevious.activated = false
		g.noPrevious.changed = false
	}
	return &g.noPrevious
}

// followControls links the controls of the previous frame to those on show, and moves all that refers to the former.
func (g *GUI) followControls(before *frame) {
	f := &g.shown
	for i := 0; i < len(f.nodes); i = f.nodes[i].end {
		if at, ok := before.index[f.nodes[i].id]; ok {
			before.nodes[at].successor = f.nodes[i].id
			g.matchPanel(before, at, i)
		}
	}

	follow := func(refs ...*id) {
		for _, ref := range refs {
			if was := before.find(*ref); was != nil && was.successor != 0 {
				*ref = was.successor
			}
		}
	}
	follow(&g.pointer.hovered, &g.pointer.held, &g.pointer.clicked, &g.pointer.bar, &g.pointer.lastClick.on)
	for i := range g.users {
		u := &g.users[i]
		follow(&u.focus, &u.capture.owner, &u.pressed)
		for j := range u.menuStack {
			follow(&u.menuStack[j].focus)
		}
	}
}

// matchPanel links the controls of the panel at oldRoot in before to those of the panel on show at newRoot.
func (g *GUI) matchPanel(before *frame, oldRoot, newRoot int) {
	f := &g.shown
	oldEnd := before.nodes[oldRoot].end
	newEnd := f.nodes[newRoot].end

	// Link what is unchanged at the panel's start, and then at its end.
	linkRun := func(old, now, step, oldStop, newStop int) {
		for {
			old = before.controlFrom(old+step, step, oldStop)
			now = f.controlFrom(now+step, step, newStop)
			if old == oldStop || now == newStop {
				return
			}
			if was, n := &before.nodes[old], &f.nodes[now]; was.successor != 0 || n.predecessor != 0 || !n.sameAs(was) {
				return
			}
			g.linkControls(before, old, now)
		}
	}
	linkRun(oldRoot, newRoot, 1, oldEnd, newEnd)
	linkRun(oldEnd, newEnd, -1, oldRoot, newRoot)

	// Link the controls that have only moved.
	for now := newRoot + 1; now < newEnd; now++ {
		if n := &f.nodes[now]; n.kind >= button && n.predecessor == 0 {
			if old, ok := before.index[n.id]; ok && before.nodes[old].successor == 0 {
				g.linkControls(before, old, now)
			}
		}
	}

	// A control that is left has been renamed, if one of its kind has gone from after the same neighbour.
	neighbor := oldRoot
	for now := newRoot + 1; now < newEnd; now++ {
		n := &f.nodes[now]
		if n.kind < button {
			continue
		}
		for old := neighbor + 1; n.predecessor == 0 && old < oldEnd && before.nodes[old].successor == 0; old++ {
			if before.nodes[old].kind == n.kind {
				g.linkControls(before, old, now)
			}
		}
		if n.predecessor != 0 {
			neighbor = n.predecessor
		}
	}
}

// linkControls makes the control at old in before the predecessor of the one on show at now, and carries over any
// input that has not been collected.
func (g *GUI) linkControls(before *frame, old, now int) {
	was := &before.nodes[old]
	n := &g.shown.nodes[now]
	was.successor = n.id
	n.predecessor = old
	if was.collected || n.disabled || !was.activated && !was.changed {
		return
	}

	n.carried = true
	n.activated = was.activated
	n.changed = was.changed
	if u := g.userOf(n); u.pauseFrames > 0 {
		u.pauseFrames++ // the game learns of the press a frame later
	}
	switch {
	case !was.changed:
	case n.kind == slider:
		n.slider.value = was.slider.value
	case n.kind == field:
		n.text = was.text
	case n.kind == list:
		n.items.selected = min(was.items.selected, n.items.total-1)
	case n.kind == binding:
		n.key = was.key
	}
}
