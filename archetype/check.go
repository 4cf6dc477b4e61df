package archetype

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Trespass is for schedulers; games do not need it. It is a use of a world that a [Stage] did not declare.
type Trespass struct {
	// Name is that of a component or a variable. It is empty for a structural change
	// through another scope.
	Name     string
	Variable bool

	// Write is whether it was written, and ReadOnly whether the stage declared that it reads it.
	Write, ReadOnly bool
}

func (t *Trespass) Error() string { return fmt.Sprintf("archetype: an undeclared use: %+v", *t) }

func (a *access) trespass(use claim) error {
	if a.allows(use) {
		return nil
	}
	return &Trespass{use.name(), use.variable != nil, use.write, a.allows(claim{use.component, use.variable, false})}
}

// watched is something that a checked stage must not write, with its digest from before.
type watched struct {
	claim
	sum uint64
}

// BeginCheck holds the world to this stage's declarations, until EndCheck. Any other use of
// a handle or a query panics with a [*Trespass]. A write through a pointer is found by
// hashing: of what the stage only reads, and if thorough of all that it did not declare.
//
// The world must be deferred, and nothing else may run in it. A stage that may write
// everything is not checked.
func (s *Stage) BeginCheck(thorough bool) {
	w := s.own.world
	a := &s.own.access
	if a.unbounded() {
		return
	}
	w.checking = &s.own
	watch := func(c claim) {
		if write := (claim{c.component, c.variable, true}); !a.allows(write) && (thorough || a.allows(c)) {
			w.watched = append(w.watched, watched{write, w.digest(c)})
		}
	}
	for _, c := range w.components {
		c.Forbid(a.trespass(claim{component: c}), a.trespass(claim{component: c, write: true}))
		watch(claim{component: c})
	}
	for _, v := range w.variables {
		watch(claim{variable: v})
	}
}

// EndCheck returns a [*Trespass] if something was written that should not have been.
func (s *Stage) EndCheck() (err error) {
	w := s.own.world
	for _, c := range w.components {
		c.Forbid(nil, nil)
	}
	for _, before := range w.watched {
		if err == nil && w.digest(before.claim) != before.sum {
			err = s.own.access.trespass(before.claim)
		}
	}
	w.checking = nil
	w.watched = w.watched[:0]
	return err
}

// checkLoop is for a query that runs while some stage is checked. A foreign one is let
// through if it does no more than the stage declared.
func (q *query) checkLoop() {
	for _, c := range q.own {
		if err := q.world.checking.access.trespass(claim{component: c, write: q.writes(c)}); err != nil {
			panic(err)
		}
	}
}

func (w *World) digest(of claim) uint64 {
	var h deep.Hasher
	if of.variable != nil {
		hashLeniently(&h, of.variable.typ, of.variable.value, 1)
		return h.Sum()
	}
	for _, t := range w.tables {
		if t.signature.has(of.component) {
			for r := range t.runs(0) {
				hashLeniently(&h, of.component.Reflect(), of.component.At(r.place), r.len)
			}
		}
	}
	return h.Sum()
}

// hashLeniently falls back on the values' own bytes, for types that hold functions or channels.
func hashLeniently(h *deep.Hasher, t reflect.Type, values unsafe.Pointer, n int) {
	if plan, err := deep.For(t); err != nil || h.Values(plan, values, n) != nil {
		h.String(unsafe.String((*byte)(values), n*int(t.Size())))
	}
}
