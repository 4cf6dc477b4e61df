package storage

import "unsafe"

// This file moves many rows, one column at a time. The caller works out the moves once, as a list of transfers, and
// each column then runs through that list in a loop of its own.

// Transfer moves Len neighbouring rows from one place to another. Each end lies within one chunk.
type Transfer struct {
	From, To Place
	Len      int32
}

// Transfer makes the transfers in c, in order. The two ends of one may overlap. The values stay behind at their old
// places too, so the caller must overwrite those, or clear them with [Type.Forget].
func (c *Column) Transfer(transfers []Transfer) {
	switch c.plainSize { // 0 for a type with pointers
	case 1:
		transfer[byte](c, transfers)
	case 4:
		transfer[[4]byte](c, transfers)
	case 8:
		transfer[[8]byte](c, transfers)
	case 12:
		transfer[[12]byte](c, transfers)
	case 16:
		transfer[[16]byte](c, transfers)
	default:
		for _, m := range transfers {
			c.CopyRun(c.At(m.To), c.At(m.From), int(m.Len))
		}
	}
}

// transfer is Column.Transfer for a type without pointers, which has the size of T.
func transfer[T any](c *Column, transfers []Transfer) {
	for _, m := range transfers {
		to := Cell[T](c, m.To)
		from := Cell[T](c, m.From)
		if m.Len == 1 {
			*to = *from
		} else {
			copy(unsafe.Slice(to, m.Len), unsafe.Slice(from, m.Len))
		}
	}
}

// Permute reorders the rows of c. It sets aside the rows that singles move, which have a Len of 1, then makes the
// shifts, and then puts the rows that were set aside in their new places.
func (c *Column) Permute(shifts, singles []Transfer) {
	if c.aside.Type == nil {
		c.aside = MakeBuffer(&c.Type)
	}
	c.aside.Reserve(len(singles))
	aside := c.aside.Extend(len(singles))
	switch c.plainSize {
	case 4:
		permute[[4]byte](c, shifts, singles, aside)
	case 8:
		permute[[8]byte](c, shifts, singles, aside)
	case 16:
		permute[[16]byte](c, shifts, singles, aside)
	default:
		for i, m := range singles {
			c.Assign(c.aside.At(i), c.At(m.From))
		}
		c.Transfer(shifts)
		for i, m := range singles {
			c.Assign(c.At(m.To), c.aside.At(i))
		}
	}
	c.aside.Reset()
}

// permute is Column.Permute for a type without pointers, which has the size of T. Its loops are short enough for the
// cache misses of many rows to overlap.
func permute[T any](c *Column, shifts, singles []Transfer, room unsafe.Pointer) {
	aside := unsafe.Slice((*T)(room), len(singles))
	for i, m := range singles {
		aside[i] = *Cell[T](c, m.From)
	}
	transfer[T](c, shifts)
	for i, m := range singles {
		*Cell[T](c, m.To) = aside[i]
	}
}

// CopyRun copies n neighbouring values, and leaves src as it is. The two runs may overlap.
func (t *Type) CopyRun(dst, src unsafe.Pointer, n int) {
	if t.pointers {
		t.typed.assign(t, dst, src, n)
	} else {
		copy(t.bytes(dst, n), t.bytes(src, n))
	}
}
