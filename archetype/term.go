package archetype

import (
	"reflect"

	"github.com/colonnade-engine/colonnade/storage"
)

// maxArity is the most components that a query or a typed spawner can name.
const maxArity = 8

// columns is the columns of a query's or a spawner's type parameters, in order.
type columns [maxArity]*storage.Column

// typeRef carries a type parameter into code that is not generic.
type typeRef struct {
	reflect reflect.Type
	resolve func(*World) *component
}

func ref[T any]() typeRef { return typeRef{reflect.TypeFor[T](), componentOf[T]} }

// Term refines a query. See [Read], [Optional], [With] and [Without].
type Term struct {
	role role
	typeRef
}

type role uint8

const (
	roleRead role = iota + 1
	roleOptional
	roleWith
	roleWithout
)

// Read declares that the query does not write T, one of its own components.
func Read[T any]() Term { return Term{roleRead, ref[T]()} }

// Optional also matches entities that lack T, one of the query's own components.
// Its pointer, or its slice of a chunk, is then nil.
func Optional[T any]() Term { return Term{roleOptional, ref[T]()} }

// With matches only entities that have T, without reading it.
func With[T any]() Term { return Term{roleWith, ref[T]()} }

// Without matches only entities that lack T.
func Without[T any]() Term { return Term{roleWithout, ref[T]()} }
