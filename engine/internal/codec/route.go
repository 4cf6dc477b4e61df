package codec

import (
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// A value whose type has been refactored is read along a route: steps that take layers off the saved type, or put
// layers of the Go type around it, until what is left can be read directly. From []int to struct{ Items *[]int }, the
// steps are wrapStruct and wrapList.
//
// A saved type is given by its number in the file's schema, and a pairing is a saved type with the Go type that it is
// read into. A list is an array, a slice, a pointer or an archetype.Buffer.

// step removes or adds one layer.
// Of two routes that are equally short, the decoder takes the one whose steps come first in this list.
type step int

const (
	unwrapList   step = iota // to the first element, or to what a pointer points to
	unwrapStruct             // to the only field
	wrapList                 // as the only element, or behind a pointer
	wrapStruct               // as the only field, or the one tagged `was:"value"`
	unbox                    // out of an interface; nothing follows it
	box                      // into an interface; nothing precedes or follows it
	stepCount
)

// Types can be recursive, so the search is bounded.
const (
	maxSteps   = 3                 // the most steps in a route, including the steps for its elements
	maxDescent = 8                 // the most levels of elements that are compared
	noRoute    = math.MaxInt32 / 4 // a length so great that it means failure, and small enough to add
)

// search is a point in the search for a route: the two types that are left, and how it came to them.
type search struct {
	saved   int          // what is left of the saved type
	typ     reflect.Type // what is left of the Go type
	taken   []step       // the steps since the latest descent into elements
	spent   int          // the number of steps so far, at all levels
	descent int          // how many levels of elements it has entered
}

// route finds the shortest way to read a saved type. Its length counts the steps
// that the elements will need, and is noRoute or more if there is no way.
func (d *Decoder) route(s search) (steps []step, length int) {
	direct := d.directLength(s)
	if direct == 0 || s.spent == maxSteps {
		return nil, direct
	}
	length = noRoute
	for next := range stepCount {
		inner, ok := d.take(s, next)
		if !ok {
			continue
		}
		var rest []step
		restLength := 0
		if next != unbox && next != box {
			rest, restLength = d.route(inner)
		}
		if 1+restLength < length {
			steps = append([]step{next}, rest...)
			length = 1 + restLength
		}
	}
	// On a tie, prefer wrapping the whole value to wrapping each element.
	// So when []Point becomes [][]Point, the result is one list with all the points.
	if direct < length {
		return nil, direct
	}
	return steps, length
}

// take returns the types that are left after a step, if it applies.
func (d *Decoder) take(s search, next step) (inner search, ok bool) {
	saved := &d.schema[s.saved]
	kind, _ := kindOf(s.typ)
	// A route must not leave one struct and enter another: that would put a removed field's value in an unrelated new field.
	leftStruct := slices.Contains(s.taken, unwrapStruct)
	enteredStruct := slices.Contains(s.taken, wrapStruct)
	// A struct that has kept its name has only gained or lost fields, so it has not been wrapped or unwrapped.
	sameStruct := kind == Struct && saved.Kind == Struct && d.hasName(s.typ, saved.Name)
	switch next {
	case unwrapList:
		s.saved, ok = d.schema.element(s.saved)
	case unwrapStruct:
		ok = saved.Kind == Struct && len(saved.Fields) == 1 && !enteredStruct && !sameStruct
		if ok {
			s.saved = saved.Fields[0].Type
		}
	case wrapList:
		s.typ, ok = elementOf(s.typ)
	case wrapStruct:
		field, found := valueField(s.typ)
		s.typ = field.Type
		ok = found && !leftStruct && (!sameStruct || slices.Contains(field.OldNames, "value"))
	case unbox:
		_, list := elementOf(s.typ)
		intoList := list && len(s.taken) > 0 // one element of a list of interfaces must not stand for the whole
		ok = saved.Kind == Interface && !leftStruct && !enteredStruct && !intoList
	default: // box
		ok = kind == Interface && len(s.taken) == 0 && d.contentType(s.saved, s.typ) != nil
	}
	s.taken = append(slices.Clip(s.taken), next)
	s.spent++
	return s, ok
}

// directLength is the length of the route that takes no step at this level, or noRoute. The elements of a collection
// may still need steps, and a change in the kind or the length of a list counts as one.
func (d *Decoder) directLength(s search) int {
	saved := &d.schema[s.saved]
	kind, ok := kindOf(s.typ)
	savedElem, savedList := d.schema.element(s.saved)
	elem, list := elementOf(s.typ)
	switch {
	case !ok: // the Go type cannot be saved at all
		return noRoute
	case savedList && list && (saved.Kind == Pointer) == (kind == Pointer): // a pointer pairs directly only with a pointer
		length := d.elementLength(s, savedElem, elem)
		if kind != saved.Kind || kind == Array && s.typ.Len() != saved.Len {
			length++
		}
		return length
	case kind == Map && saved.Kind == Map:
		return min(d.elementLength(s, saved.Key, s.typ.Key())+d.elementLength(s, saved.Elem, s.typ.Elem()), noRoute)
	case kind == Struct && saved.Kind == Struct:
		if saved.empty() || d.matchFields(pairing{saved: s.saved, typ: s.typ}).anyMatched {
			return 0
		}
		return noRoute
	case kind == saved.Kind && !list && kind != Array,
		kind.numeric() && saved.Kind.numeric(),
		kind.complex() && saved.Kind.complex(),
		d.isText(s.saved, s.typ),                             // a string to or from bytes or an interned string
		kind == Interned && d.schema.isHandleStruct(s.saved): // a unique.Handle[string], saved as struct{ value *string }
		return 0
	case kind == Array && s.typ.Len() == 0 && savedList:
		return 0
	case (kind == Array || kind == Slice) && saved.Kind == Struct && saved.empty(): // an array of length 0 is saved as an empty struct
		return 0
	}
	return noRoute
}

// elementLength is the length of the route for a collection's elements or keys.
func (d *Decoder) elementLength(s search, saved int, elem reflect.Type) int {
	// If the element type has kept its name, the elements correspond one to one, however that type has changed.
	// So a queue of events keeps its length.
	if s.descent == maxDescent || d.hasName(elem, d.schema[saved].Name) {
		return 0
	}
	_, length := d.route(search{saved: saved, typ: elem, spent: s.spent, descent: s.descent + 1})
	return min(length, noRoute)
}

// follow returns the function that reads a pairing along the given steps.
func (d *Decoder) follow(p pairing, steps []step) codeFunc {
	p = p.labelledByType()
	if len(steps) == 0 {
		return d.directReader(p)
	}
	after, _ := d.take(search{saved: p.saved, typ: p.typ}, steps[0])
	inner := func() *reader { return &reader{d.follow(pairing{after.saved, after.typ, p.label}, steps[1:])} }
	switch steps[0] {
	case unwrapList:
		return d.firstReader(p, inner())
	case unwrapStruct:
		return inner().read // a struct is written as its fields
	case wrapList:
		return d.listReader(p, d.single, inner())
	case wrapStruct:
		field, _ := valueField(p.typ)
		r := inner()
		return func(w *Wire, at unsafe.Pointer) { r.read(w, unsafe.Add(at, field.Offset)) }
	case unbox:
		return d.heldReader(p, func(held int) *reader { return d.reader(pairing{held, p.typ, p.label}) })
	default: // box
		return d.nested(d.contentReader(p, p.saved))
	}
}
