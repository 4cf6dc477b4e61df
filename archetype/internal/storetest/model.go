package storetest

import "slices"

// This file is the model: a plain map of entities and components, with which the store under test is compared. Each
// component value is represented by one number.

// A record is one entity in the model, with a cell for each kind of component.
type record [kinds]cell

// A cell is one component in the model. n is the number that its value stands for; see encode.
type cell struct {
	n       int
	present bool
}

func (r record) matches(f Filter) bool {
	has := func(k Kind) bool { return r[k].present }
	lacks := func(k Kind) bool { return !has(k) }
	return !slices.ContainsFunc(f.Columns.kinds(), lacks) && !slices.ContainsFunc(f.With, lacks) && !slices.ContainsFunc(f.Without, has)
}

// A model holds the record of each living entity.
type model[E comparable] map[E]record

// put sets or clears a cell, and reports whether e is alive.
func (m model[E]) put(e E, k Kind, c cell) bool {
	r, alive := m[e]
	if alive {
		r[k] = c
		m[e] = r
	}
	return alive
}

func (m model[E]) matches(f Filter) map[E]bool {
	found := map[E]bool{}
	for e, r := range m {
		if r.matches(f) {
			found[e] = true
		}
	}
	return found
}

// A handle is a store's Handle without its component type. It takes and gives numbers in place of values.
type handle[E, Q any] struct {
	read      func(E) (c cell, consistent bool) // consistent is whether Get, Has and Value agree
	write     func(E, int) bool                 // through Get
	set       func(E, int) bool
	setAll    func(Q, int)
	remove    func(E) bool
	removeAll func(Q)
}

// untyped wraps the typed handle for the kind k.
func untyped[E, Q, T any](k Kind, h Handle[E, Q, T]) handle[E, Q] {
	value := func(n int) T {
		v, _ := encode(k, n).(T)
		return v
	}
	return handle[E, Q]{
		read: func(e E) (cell, bool) {
			v, ok := h.Value(e)
			if !ok {
				return cell{}, !h.Has(e) && h.Get(e) == nil
			}
			return cell{decode(&v), true}, h.Has(e) && decode(h.Get(e)) == decode(&v)
		},
		write: func(e E, n int) bool {
			p := h.Get(e)
			if p != nil {
				*p = value(n)
			}
			return p != nil
		},
		set:       func(e E, n int) bool { return h.Set(e, value(n)) },
		setAll:    func(q Q, n int) { h.SetAll(q, value(n)) },
		remove:    h.Remove,
		removeAll: h.RemoveAll,
	}
}
