package storage

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

func TestExhaustedSlotIsRetired(t *testing.T) {
	var s Slots
	first := s.take(ChunkRows)
	s.Release(first)
	s.slots[first.index].generation = math.MaxUint32 - 1
	last := s.take(ChunkRows)
	if last != (Entity{first.index, math.MaxUint32}) {
		t.Fatalf("the slot's last occupant is %v", last)
	}
	s.Release(last)

	if next := s.take(ChunkRows); next.index == first.index || next.IsZero() {
		t.Fatalf("after the last generation came %v", next)
	}
	for _, e := range []Entity{first, last, {}} {
		if _, alive := s.Find(e); alive || s.Reserved(e) {
			t.Errorf("%v is alive", e)
		}
	}
	if err := s.Validate(1); err != nil {
		t.Fatal(err)
	}
}

func TestReserveGivesWhatTakeWould(t *testing.T) {
	for _, freed := range []int{0, 70} {
		var reserving, taking Slots
		var stale []Entity
		for range freed {
			stale = append(stale, reserving.take(ChunkRows))
		}
		for _, e := range stale {
			reserving.Release(e)
		}
		taking.CopyFrom(&reserving)

		var entities []Entity
		for range 200 {
			want := taking.take(0)
			if reserving.Reserved(want) {
				t.Fatalf("%v is reserved too early", want)
			}
			if got := reserving.Reserve(); got != want || !reserving.Reserved(got) {
				t.Fatalf("Reserve = %v, want %v", got, want)
			}
			entities = append(entities, want)
		}
		if slices.ContainsFunc(stale, reserving.Reserved) {
			t.Fatal("a stale handle counts as reserved")
		}
		reserving.Commit()
		if !slices.Equal(reserving.slots, taking.slots) || slices.ContainsFunc(entities, reserving.Reserved) {
			t.Fatal("Commit did not do what Take does")
		}
	}
}

func TestValidateFindsDamage(t *testing.T) {
	for name, damage := range map[string]func(*Slots){
		"a cycle":             func(s *Slots) { s.slots[1].place = 2 },
		"a lost slot":         func(s *Slots) { s.free = 1 },
		"a living free slot":  func(s *Slots) { s.slots[1].place = 3 },
		"an entity in no row": func(s *Slots) { s.take(ChunkRows) },
	} {
		var s Slots
		a, b := s.take(ChunkRows), s.take(ChunkRows)
		s.take(ChunkRows)
		s.Release(a)
		s.Release(b)
		if err := s.Validate(1); err != nil {
			t.Fatal(err)
		}
		damage(&s)
		if s.Validate(1) == nil {
			t.Errorf("%s went unnoticed", name)
		}
	}
}

func TestBlocksAreReusedInAddressOrder(t *testing.T) {
	var s Store
	column := s.NewColumn(reflect.TypeFor[int64]())
	attach := func() (chunks []Place, addresses []uintptr) {
		for range 2 * maxSlabBlocks {
			chunk := s.NewChunk()
			column.Resize(chunk, 0, ChunkRows)
			chunks = append(chunks, chunk)
			addresses = append(addresses, uintptr(column.At(chunk)))
		}
		return chunks, addresses
	}
	chunks, first := attach()
	if span := first[len(first)-1] - first[maxSlabBlocks]; span != (maxSlabBlocks-1)*ChunkRows*unsafe.Sizeof(int64(0)) {
		t.Errorf("the last slab's blocks span %d bytes, so they do not lie end to end", span)
	}
	for i := range chunks {
		chunk := chunks[i*7%len(chunks)]
		column.Detach(chunk)
		s.FreeChunk(chunk)
	}
	slices.Sort(first)
	if _, second := attach(); !slices.Equal(second, first) {
		t.Errorf("blocks came back as %x, want %x", second, first)
	}
}
