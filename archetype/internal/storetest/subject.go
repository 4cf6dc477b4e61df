// Package storetest is the model test that both stores must pass: archetypes and sparse
// sets. It makes random calls on a store and on a model made of maps, and compares every
// result. The sparse store's run of it is here too, since storage cannot see this folder.
//
// The stores differ in one way, which the model leaves open: whether a value that is replaced
// inside a loop shows before the loop ends, once some change to its entity has been queued.
package storetest

import (
	"iter"
	"strconv"
)

// The components have the sizes that stores treat differently.
type (
	// Position takes 16 bytes.
	Position struct{ X, Y float64 }
	// Health takes 8 bytes.
	Health struct{ Points int64 }
	// Odd has a size that no fast path covers.
	Odd [5]byte
	// Frozen is a tag.
	Frozen struct{}
	// Bag holds the only references to one of each kind of heap object.
	Bag struct {
		Text    string
		Numbers []int
		Index   map[string]int
		Pointer *int
	}
)

// Kind stands for a component type.
type Kind int

// The kinds, in the order in which queries name them.
const (
	KindPosition Kind = iota
	KindHealth
	KindOdd
	KindBag
	KindFrozen
	kinds
)

// encode returns the component that stands for n, which is from 0 to 65,535.
func encode(k Kind, n int) any {
	switch k {
	case KindPosition:
		return Position{float64(n), float64(-n)}
	case KindHealth:
		return Health{int64(n) * (1<<32 + 1)}
	case KindOdd:
		return Odd{0: byte(n), 4: byte(n >> 8)}
	case KindBag:
		text := strconv.Itoa(n)
		return Bag{text, []int{n}, map[string]int{text: n}, &n}
	}
	return Frozen{}
}

// decode returns the number that a component stands for, or -1 if any part of it is damaged.
func decode(pointer any) int {
	switch v := pointer.(type) {
	case *Position:
		if v.X == -v.Y {
			return int(v.X)
		}
	case *Health:
		if v.Points%(1<<32+1) == 0 {
			return int(v.Points >> 32)
		}
	case *Odd:
		return int(v[0]) | int(v[4])<<8
	case *Bag:
		if p := v.Pointer; p != nil && v.Text == strconv.Itoa(*p) && len(v.Numbers) == 1 && v.Numbers[0] == *p && v.Index[v.Text] == *p {
			return *p
		}
	case *Frozen:
		return 0
	}
	return -1
}

// Subject is an empty world whose entities are E and whose batches take a Q.
type Subject[E comparable, Q any] struct {
	World interface {
		Spawn(components ...any) E
		Despawn(E) bool
		DespawnAll(Q)
		Alive(E) bool
		Len() int
		Validate() error
	}
	Spawner interface {
		Spawn(Position, Health, Bag) E
		SpawnMany(int, func(int, []E, []Position, []Health, []Bag))
	}
	Position Handle[E, Q, Position]
	Health   Handle[E, Q, Health]
	Odd      Handle[E, Q, Odd]
	Bag      Handle[E, Q, Bag]
	Frozen   Handle[E, Q, Frozen]

	// NewQuery is called outside loops, at any time, and at most once for each filter.
	NewQuery func(Filter) Query[E, Q]
}

// Handle reaches one component.
type Handle[E, Q, T any] interface {
	Get(E) *T
	Value(E) (T, bool)
	Has(E) bool
	Set(E, T) bool
	Remove(E) bool
	SetAll(Q, T)
	RemoveAll(Q)
}

// Query is a store's query.
type Query[E, Q any] struct {
	Query Q
	Count func() int
	Rows  iter.Seq2[E, []any] // a pointer to each column's value
}

// Columns says which components a query reaches.
type Columns int

// The columns that filters use.
const (
	OnlyPosition Columns = iota
	PositionHealth
	OddBag
	PositionHealthOddBag
)

func (c Columns) kinds() []Kind {
	return [][]Kind{{KindPosition}, {KindPosition, KindHealth}, {KindOdd, KindBag}, {KindPosition, KindHealth, KindOdd, KindBag}}[c]
}

// Filter describes a query.
type Filter struct {
	Name          string
	Columns       Columns
	With, Without []Kind
}

func filters() []Filter {
	return []Filter{
		{"placed", OnlyPosition, nil, nil},
		{"statues", OnlyPosition, []Kind{KindFrozen}, []Kind{KindBag}},
		{"units", PositionHealth, nil, nil},
		{"movers", PositionHealth, nil, []Kind{KindFrozen, KindOdd}},
		{"carriers", OddBag, []Kind{KindHealth}, nil},
		{"stored", OddBag, nil, []Kind{KindPosition}},
		{"wide", PositionHealthOddBag, nil, nil},
		{"wide and frozen", PositionHealthOddBag, []Kind{KindFrozen}, nil},
	}
}

// Rows1 adapts the rows of a query with one column to [Query.Rows].
func Rows1[E, A any, R interface {
	Entity() E
	Get() *A
}](rows iter.Seq[R]) iter.Seq2[E, []any] {
	return adapt(rows, func(r R) (E, []any) { return r.Entity(), list(r.Get()) })
}

// Rows2 is Rows1 for two columns.
func Rows2[E, A, B any, R interface {
	Entity() E
	Get() (*A, *B)
}](rows iter.Seq[R]) iter.Seq2[E, []any] {
	return adapt(rows, func(r R) (E, []any) { return r.Entity(), list(r.Get()) })
}

// Rows4 is Rows1 for four columns.
func Rows4[E, A, B, C, D any, R interface {
	Entity() E
	Get() (*A, *B, *C, *D)
}](rows iter.Seq[R]) iter.Seq2[E, []any] {
	return adapt(rows, func(r R) (E, []any) { return r.Entity(), list(r.Get()) })
}

func adapt[E, R any](rows iter.Seq[R], open func(R) (E, []any)) iter.Seq2[E, []any] {
	return func(yield func(E, []any) bool) {
		for row := range rows {
			if !yield(open(row)) {
				return
			}
		}
	}
}

func list(pointers ...any) []any { return pointers }
