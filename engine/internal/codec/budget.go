package codec

import "fmt"

// A value can be far larger than its bytes, since new and transient fields take none, and a file can
// ask for one object as many types. So memory is limited to a fixed amount, and so much for each byte.
const (
	baseMemory    = 256 << 20
	memoryPerByte = 64
)

// budget counts the memory of decoded values. An encoder keeps the same count, so it writes nothing that cannot be read.
type budget struct{ bytes, spent uint64 }

// Allow makes room for the values of so many encoded bytes.
func (b *budget) Allow(bytes int) { b.bytes += uint64(bytes) }

func (b *budget) spend(n int, size uintptr) { b.spent += uint64(n) * uint64(size) }

func (b *budget) check() error {
	if limit := baseMemory + memoryPerByte*b.bytes; b.spent > limit {
		return fmt.Errorf("%d bytes of values take %d in memory, over the limit of %d", b.bytes, b.spent, limit)
	}
	return nil
}

// afford spends, and fails the wire if that was too much.
func (b *budget) afford(w *Wire, n int, size uintptr) bool {
	b.spend(n, size)
	err := b.check()
	if err != nil {
		w.fail(err)
	}
	return err == nil
}
