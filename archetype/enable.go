package archetype

import "github.com/colonnade-engine/colonnade/storage"

// An entity's own switch is that of w.entities, which stands for it as a component.

// Disable hides e from every query that lacks [IncludeDisabled]. Nothing moves, and
// handles still reach its components. It reports whether e is alive.
func (w *World) Disable(e Entity) bool { return w.own.turn(e, w.entities, true) }

// Enable undoes [World.Disable], and leaves each component's own switch as it is.
func (w *World) Enable(e Entity) bool { return w.own.turn(e, w.entities, false) }

// Enabled reports whether e is alive and not disabled.
func (w *World) Enabled(e Entity) bool {
	p, placed := w.store.Find(e)
	return placed && !w.entities.isOff(p) || !placed && w.Alive(e)
}

// isOff reports whether c's own switch is off in the row at p.
func (c *component) isOff(p storage.Place) bool {
	return c.off != nil && c.off.Has(p) && *(*byte)(c.off.At(p)) != 0
}

func (c *component) enabled(w *World, e Entity) bool {
	p, alive := w.store.Find(e)
	return alive && c.Has(p) && !c.isOff(p)
}

func (w *World) addSwitch(c *component) {
	if c.off == nil {
		c.off = newSideColumn[byte](w, c)
		w.hook(c)
		w.rematch() // Without can now match tables that have c
	}
}

// turn sets a switch, and reports whether e has c. Observers hear of the components
// that queries begin or cease to see.
func (w *World) turn(e Entity, c *component, off bool) bool {
	p, alive := w.store.Find(e)
	if !alive || !c.Has(p) {
		return false
	}
	if c.isOff(p) == off {
		return true
	}
	w.addSwitch(c)
	*(*byte)(c.off.At(p)) ^= 1
	event := eventEnable
	if off {
		event = eventDisable
	}
	if c != w.entities {
		if !w.entities.isOff(p) {
			w.notify(event, c, e)
		}
		return true
	}
	for _, c := range w.owners[p.Chunk()].components {
		if !c.isOff(p) {
			w.notify(event, c, e)
		}
	}
	return true
}
