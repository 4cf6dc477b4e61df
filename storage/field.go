package storage

import "unsafe"

// Field pairs a field of some struct with the column that stores values of the field's type.
type Field struct {
	Column *Column
	Offset uintptr
}

// PutFields copies the fields of the struct at value into the row at p.
func PutFields(fields []Field, p Place, value unsafe.Pointer) {
	if len(fields) == 0 {
		return
	}
	c := fields[0].Column
	to := c.At(p)
	for i := 0; ; i++ {
		from := unsafe.Add(value, fields[i].Offset)

		// Work out the next address before this store, for the reason given in MoveRow.
		var next *Column
		var nextTo unsafe.Pointer
		if i+1 < len(fields) {
			next = fields[i+1].Column
			nextTo = next.At(p)
		}

		switch c.plainSize { // the commonest sizes are repeated from Type.Assign, to save a call for each field
		case 8:
			*(*[8]byte)(to) = *(*[8]byte)(from)
		case 16:
			*(*[16]byte)(to) = *(*[16]byte)(from)
		case 4:
			*(*[4]byte)(to) = *(*[4]byte)(from)
		default:
			c.Assign(to, from)
		}

		if next == nil {
			return
		}
		c = next
		to = nextTo
	}
}

// Assign copies one value, and leaves src as it is.
func (t *Type) Assign(dst, src unsafe.Pointer) {
	if t.pointers {
		t.typed.assign(t, dst, src, 1)
	} else {
		t.Move(dst, src) // a move of plain bytes leaves them where they were
	}
}

// AssignStrided copies n values, which lie stride bytes apart from src on, to neighbouring values from dst on.
func (t *Type) AssignStrided(dst, src unsafe.Pointer, stride uintptr, n int) {
	switch t.plainSize {
	case 4:
		assignStrided[[4]byte](dst, src, stride, n)
	case 8:
		assignStrided[[8]byte](dst, src, stride, n)
	case 16:
		assignStrided[[16]byte](dst, src, stride, n)
	default:
		for i := range uintptr(n) {
			t.Assign(unsafe.Add(dst, i*t.size), unsafe.Add(src, i*stride))
		}
	}
}

func assignStrided[T any](dst, src unsafe.Pointer, stride uintptr, n int) {
	values := unsafe.Slice((*T)(dst), n)
	for i := range values {
		values[i] = *(*T)(unsafe.Add(src, uintptr(i)*stride))
	}
}
