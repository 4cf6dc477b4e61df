package archetype

import "github.com/colonnade-engine/colonnade/storage"

// This file disables and enables entities and components. What is disabled is hidden from queries, but stays stored.
// Each component of an entity has a disabled flag, and so has the entity itself. The entity's flag is stored as that of
// the pseudo-component World.entities.

// Disable hides e from every query that lacks [IncludeDisabled]. The entity stays in its table, and handles can still
// read and write its components. Disable reports whether e is alive.
func (w *World) Disable(e Entity) bool { return w.rootScope.setDisabled(e, w.entities, true) }

// Enable undoes [World.Disable], and leaves disabled components disabled.
func (w *World) Enable(e Entity) bool { return w.rootScope.setDisabled(e, w.entities, false) }

// Enabled reports whether e is alive and not disabled.
func (w *World) Enabled(e Entity) bool {
	p, placed := w.store.Find(e)
	return placed && !w.entities.isDisabled(p) || !placed && w.Alive(e) // the second case is a queued spawn
}

// isDisabled reports whether c's own flag is set in the row at p.
func (c *component) isDisabled(p storage.Place) bool {
	return c.disabled != nil && c.disabled.Has(p) && *(*byte)(c.disabled.At(p)) != 0
}

func (c *component) enabled(w *World, e Entity) bool {
	p, alive := w.store.Find(e)
	return alive && c.Has(p) && !c.isDisabled(p)
}

// addDisabledFlags gives c its column of disabled flags, if it has none yet.
func (w *World) addDisabledFlags(c *component) {
	if c.disabled == nil {
		c.disabled = newSideColumn[byte](w, c)
		w.addSideColumns(c)
		w.rematch() // Without can now match tables that have c
	}
}

// togglesSilently reports whether enabling or disabling c is only the writing of a flag: c has flags, and no observer can
// hear of it. An entity's own flag concerns the observers of all its components.
func (c *component) togglesSilently() bool {
	return c.disabled != nil && !c.isEntity && len(c.observers[eventEnable])+len(c.observers[eventDisable]) == 0
}

// toggle is setDisabled for a handle, with a fast path. The handle's column is c's, and is the shortest way to the slots.
func (s *scope) toggle(e Entity, column *storage.Column, c *component, disabled bool) bool {
	if s.world.locks > 0 || !c.togglesSilently() {
		return s.setDisabled(e, c, disabled)
	}
	p, alive := column.Locate(e)
	return alive && c.setFlag(p, disabled)
}

// setFlag writes the flag of a component that toggles silently, and reports whether the row at p has the component.
func (c *component) setFlag(p storage.Place, disabled bool) bool {
	if !c.disabled.Has(p) {
		return false
	}
	*storage.Cell[bool](c.disabled, p) = disabled // a bool is stored as 0 or 1
	return true
}

// setDisabled disables or enables e's component c, and reports whether e has c. It calls the OnEnable or OnDisable
// observers of each component that becomes visible to queries, or hidden from them.
func (w *World) setDisabled(e Entity, c *component, disabled bool) bool {
	p, alive := w.store.Find(e)
	if !alive || !c.Has(p) {
		return false
	}
	if c.isDisabled(p) == disabled {
		return true
	}

	w.addDisabledFlags(c)
	*(*byte)(c.disabled.At(p)) ^= 1
	event := eventEnable
	if disabled {
		event = eventDisable
	}
	if c != w.entities {
		if !w.entities.isDisabled(p) {
			w.notify(event, c, e)
		}
		return true
	}
	for _, c := range w.chunkTables[p.Chunk()].components {
		if !c.isDisabled(p) {
			w.notify(event, c, e)
		}
	}
	return true
}
