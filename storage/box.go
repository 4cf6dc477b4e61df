package storage

import "unsafe"

// box has the layout of a value of type any. For a type without pointers, data always points at the value; only a
// type that is itself one pointer is stored in data directly. A test holds the compiler to both.
type box struct {
	typ, data unsafe.Pointer
}

// TypeID identifies a Go type within one process. Unlike a reflect.Type, it is compared and hashed as one word.
// Types are never moved, and whoever keeps a TypeID must keep its type alive too.
type TypeID uintptr

// TypeIDOf returns the ID of the type that value holds, or 0 if value is nil.
func TypeIDOf(value any) TypeID { return TypeID((*box)(unsafe.Pointer(&value)).typ) }

// Put stores value, which must be of this type, at dst.
func (t *Type) Put(dst unsafe.Pointer, value any) {
	if t.pointers {
		// Typed code runs the write barriers. The call also shows the compiler that what the value points to escapes.
		t.typed.put(t, dst, value)
		return
	}
	t.Move(dst, (*box)(unsafe.Pointer(&value)).data)
}

// PutBoxed stores each of values in the row at p, in the column of the same index, whose type it must have.
func PutBoxed(columns []*Column, p Place, values []any) {
	if len(values) == 0 {
		return
	}
	columns = columns[:len(values)]
	to := columns[0].At(p)
	for i, c := range columns {
		from := (*box)(unsafe.Pointer(&values[i])).data

		// Work out the next address before this store, for the reason given in MoveRow.
		var nextTo unsafe.Pointer
		if i+1 < len(columns) {
			nextTo = columns[i+1].At(p)
		}

		switch c.plainSize { // the commonest sizes are repeated from Type.Put, to save two calls for each value
		case 8:
			*(*[8]byte)(to) = *(*[8]byte)(from)
		case 16:
			*(*[16]byte)(to) = *(*[16]byte)(from)
		case 4:
			*(*[4]byte)(to) = *(*[4]byte)(from)
		default:
			c.Put(to, values[i])
		}
		to = nextTo
	}
}
