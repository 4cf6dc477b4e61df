// Package storetest is the model test that both stores must pass: archetypes and sparse sets. It makes the same
// random calls on a store and on a model made of maps, and compares every result. The sparse store's test is in
// this folder too, because packages under storage cannot import it.
//
// The stores differ in one way, which the model leaves open. Inside a loop, a Set may replace a value of an entity
// that already has a queued change. The new value may show at once, or only when the loop ends.
package storetest

import (
	"iter"
)

// Subject is the store under test, as an empty world with its handles. E is its type of entity, and Q is the type
// of query that its batches take.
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

// kinds lists the components of the columns, in order.
func (c Columns) kinds() []Kind {
	return [][]Kind{{KindPosition}, {KindPosition, KindHealth}, {KindOdd, KindBag}, {KindPosition, KindHealth, KindOdd, KindBag}}[c]
}

// Filter describes a query.
type Filter struct {
	Name          string
	Columns       Columns
	With, Without []Kind
}

// filters lists the queries that the test makes.
func filters() []Filter {
	return []Filter{
		{Name: "placed", Columns: OnlyPosition},
		{Name: "statues", Columns: OnlyPosition, With: []Kind{KindFrozen}, Without: []Kind{KindBag}},
		{Name: "units", Columns: PositionHealth},
		{Name: "movers", Columns: PositionHealth, Without: []Kind{KindFrozen, KindOdd}},
		{Name: "carriers", Columns: OddBag, With: []Kind{KindHealth}},
		{Name: "stored", Columns: OddBag, Without: []Kind{KindPosition}},
		{Name: "wide", Columns: PositionHealthOddBag},
		{Name: "wide and frozen", Columns: PositionHealthOddBag, With: []Kind{KindFrozen}},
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
