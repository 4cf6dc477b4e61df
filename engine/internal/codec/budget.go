package codec

import (
	"errors"
	"fmt"
)

// A small file could ask for a great deal of memory. A field takes no bytes in it if the field was added later, or is
// tagged transient. And one object, the stored content of a slice, a pointer or a map, can be read as many different
// types. So decoding may use baseMemory bytes, plus memoryPerByte for each encoded byte.
const (
	baseMemory    = 256 << 20
	memoryPerByte = 64
)

// ErrOverBudget is for values that take too much memory for their encoded size.
var ErrOverBudget = errors.New("over the limit")

// budget counts the memory of decoded values. An encoder keeps the same count, so it writes nothing that cannot be read.
type budget struct {
	bytes uint64 // the size of the encoded data
	spent uint64 // the memory that the decoded values take, in bytes
}

// Allow raises the limit on memory, for the given number of encoded bytes.
func (b *budget) Allow(bytes int) { b.bytes += uint64(bytes) }

// spend counts n values of the given size.
func (b *budget) spend(n int, size uintptr) { b.spent += uint64(n) * uint64(size) }

// check fails if more has been spent than the limit allows.
func (b *budget) check() error {
	if limit := baseMemory + memoryPerByte*b.bytes; b.spent > limit {
		return fmt.Errorf("%d bytes of values take %d in memory, %w of %d", b.bytes, b.spent, ErrOverBudget, limit)
	}
	return nil
}

// charge is spend and check together. If the limit is passed, it records the error in w and reports false.
func (b *budget) charge(w *Wire, n int, size uintptr) bool {
	b.spend(n, size)
	err := b.check()
	if err != nil {
		w.fail(err)
	}
	return err == nil
}
