package codec

import (
	"fmt"
)

// The limits on what a file may describe.
const (
	maxTypes  = 1 << 16
	maxFields = 1 << 16 // in one struct
	maxArray  = 1 << 30 // elements
	maxDepth  = 1000    // how deep values may nest; the count starts again behind a pointer, a slice or a map
)

// Kind is how the values of a type are written. The numbers are part of the format. An object, below, is the content
// of a slice, a pointer or a map, which is stored separately and numbered. A large string or interface may be
// an object too; see share.go.
type Kind int

// The kinds.
const (
	Bool       Kind = iota // one byte
	Int                    // a zigzag varint, whatever its size
	Uint                   // a varint, likewise
	Float32                // its bits
	Float64                // its bits
	String                 // a length, and the bytes
	Entity                 // its number, as a varint
	Struct                 // its fields; a zero byte if it has none
	Array                  // its elements; a zero byte if it has none
	Slice                  // 0 for nil, 1 for empty, or 2 plus the number of an object
	Pointer                // the same
	Map                    // the same
	Interface              // 0 for nil; or 1 plus the number of a type, and the value
	Complex64              // two Float32
	Complex128             // two Float64
	Zone                   // a *time.Location: 0 for nil, 1 for UTC, 2 for Local; or 3 if fixed, 4 if not, its name and its offset
	Interned               // a unique.Handle[string]: a Bool for whether there is one, and the string
	kindCount
)

// Schema lists types, which refer to one another by their numbers in it.
type Schema []Type

// Type describes a Go type as it was when its values were written.
type Type struct {
	Kind      Kind
	Name      string // empty for such types as []int
	Len       int    // the length of an array
	Key, Elem int    // the numbers of a map's key type, and of the type of elements or of what a pointer points to
	Fields    []Field
}

// Field is a field of a struct.
type Field struct {
	Name string
	Type int // its number in the schema
}

// Code writes the schema, or reads and checks it. A Wire's methods do either, depending on w.Reading.
func (s *Schema) Code(w *Wire) {
	reference := func(number *int) { w.Number(number, len(*s)-1, "the number of a type") }
	List(w, (*[]Type)(s), maxTypes, "types", func(t *Type) {
		w.Number((*int)(&t.Kind), int(kindCount)-1, "the kind of a type")
		w.Name(&t.Name)
		switch t.Kind {
		case Struct:
			List(w, &t.Fields, maxFields, "fields", func(f *Field) {
				w.Name(&f.Name)
				reference(&f.Type)
			})
		case Array:
			w.Number(&t.Len, maxArray, "the length of an array")
			reference(&t.Elem)
		case Map:
			reference(&t.Key)
			reference(&t.Elem)
		case Slice, Pointer:
			reference(&t.Elem)
		default:
		}
	})

	depths := make([]int, len(*s))
	for i := 0; i < len(*s) && w.Err == nil; i++ {
		if s.depth(i, 0, depths) > maxDepth {
			w.Failf("the type %q contains itself, or is nested over %d deep", (*s)[i].Name, maxDepth)
		}
	}
}

// depth counts the levels of structs and arrays in a type, and gives up past maxDepth.
// above is how many levels enclose the type. known caches the results, by type number.
func (s Schema) depth(number, above int, known []int) int {
	if known[number] != 0 {
		return known[number]
	}
	if above > maxDepth {
		return above
	}
	t := &s[number]
	below := 0
	if t.Kind == Array {
		below = s.depth(t.Elem, above+1, known)
	}
	for i := 0; i < len(t.Fields) && below <= maxDepth; i++ {
		below = max(below, s.depth(t.Fields[i].Type, above+1, known))
	}
	known[number] = below + 1
	return below + 1
}

// Skip reads one value of a type, and returns its bytes.
func (s Schema) Skip(w *Wire, number int) []byte {
	start := w.Data
	s.skip(w, number, 0)
	return start[:len(start)-len(w.Data)]
}

func (s Schema) skip(w *Wire, number, depth int) {
	if depth > maxDepth {
		w.fail(errDeep)
		return
	}
	var ignored uint64
	switch t := &s[number]; t.Kind {
	case Float32:
		w.Next(4)
	case Float64, Complex64:
		w.Next(8)
	case Complex128:
		w.Next(16)
	case String:
		skipString(w)
	case Zone:
		new(zone).code(w)
	case Interned:
		w.Uint(&ignored)
		skipString(w)
	case Interface:
		if _, shared := w.TakeShared(); shared {
			return
		}
		if held, ok := s.held(w); ok {
			s.skip(w, held, depth+1)
		}
	case Struct, Array:
		if t.empty() {
			w.Next(1)
		}
		for i := 0; i < len(t.Fields) && w.Err == nil; i++ {
			s.skip(w, t.Fields[i].Type, depth+1)
		}
		for i := 0; i < t.Len && w.Err == nil; i++ {
			s.skip(w, t.Elem, depth+1)
		}
	default: // every other kind is one varint
		w.Uint(&ignored)
	}
}

func skipString(w *Wire) {
	if _, shared := w.TakeShared(); !shared {
		w.Next(w.count(0)) // count reads the length, and Next passes over that many bytes
	}
}

var errDeep = fmt.Errorf("a value is nested over %d deep", maxDepth)

// empty reports whether a struct or an array has nothing in it.
func (t *Type) empty() bool { return len(t.Fields) == 0 && t.Len == 0 }

// held reads the start of an interface: the number of the type that it holds. It reports false for a nil interface.
func (s Schema) held(w *Wire) (number int, ok bool) {
	w.Number(&number, len(s), "the number of a type")
	return number - 1, number > 0
}
