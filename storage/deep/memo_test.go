package deep

import (
	"maps"
	"slices"
	"testing"
)

// releasedSums holds what the first release, commit 0681409, gives for pinnedRows. Never change them.
var releasedSums = map[string]uint64{
	"boxed array":   0x6a15088f6590a68d,
	"boxed pointer": 0xa92d240770373226,
	"boxed slice":   0x9979a7d9d2d3bb7d,
	"clique":        0x9409e1f83b36bcb7,
	"deep chain":    0x14a0249e5296efb1,
	"everything":    0x945212af41a39d09,
	"handle":        0x1853b99464e95334,
	"in maps":       0x5aa25d25c5d6df3e,
	"map":           0x4650f160228a56f7,
	"map of lists":  0x5daca92d6fca81e8,
	"one word":      0xa4674fbf9c009af0,
	"padded":        0x1c3480d1727ea928,
	"pointer":       0x18d7d2832a0ec75a,
	"slice":         0x260e33cc22a9a2ee,
	"string":        0xea2a85f7aeb491cb,
	"tree":          0x1cb5941a874c2bc7,
}

// pass hashes rows as one pass of m. It also returns the work, which is roughly the number of bytes read.
func pass(t testing.TB, m *Memo, rows any) (sum uint64, work uintptr) {
	t.Helper()
	defer m.EndPass()
	h := Hasher{Memo: m}
	sum = addRows(t, &h, rows)
	return sum, h.work
}

func TestHashesKeepTheirReleasedValues(t *testing.T) {
	for name, rows := range pinnedRows() {
		if got := addRows(t, new(Hasher), rows); got != releasedSums[name] {
			t.Errorf("%s: got %#x, want %#x", name, got, releasedSums[name])
		}
		var m Memo
		for i := range 3 {
			if got, _ := pass(t, &m, rows); got != releasedSums[name] {
				t.Errorf("%s, pass %d of a memo: got %#x, want %#x", name, i, got, releasedSums[name])
			}
		}
	}
}

func TestARepeatedHashReadsASharedValueAFewTimes(t *testing.T) {
	const rows = 100
	single := sharingWays(1)
	for name, way := range sharingWays(rows) {
		var m Memo
		_, one := pass(t, new(Memo), single[name].rows)
		pass(t, &m, way.rows)
		for i := range 3 {
			const perRow = 3 * largeWork // what the recalling of a row's references counts as
			if _, work := pass(t, &m, way.rows); work > 3*one+rows*perRow {
				t.Errorf("%s, repeat %d: the work is %d, and that of one row %d", name, i, work, one)
			}
		}
	}
}

func TestAMemoSeesEveryEdit(t *testing.T) {
	for name, way := range sharingWays(4) {
		var m Memo
		before, _ := pass(t, &m, way.rows)
		way.edit()
		want := addRows(t, new(Hasher), way.rows)
		for range 2 {
			if got, _ := pass(t, &m, way.rows); got != want || got == before {
				t.Errorf("%s: got %#x after the edit, and %#x before; want %#x", name, got, before, want)
			}
		}
	}
}

func TestAMemoTellsTypesApart(t *testing.T) {
	// These have equal lengths and equal digests, but add different words.
	pointers := repeated(200, &[1]uint64{})
	words := repeated(200, [2]uint64{1, hashOf(t, [1]uint64{})})

	var m Memo
	for _, rows := range []any{repeated(1, pointers), repeated(1, words)} {
		h := Hasher{Memo: &m}
		addRows(t, &h, rows) // a memo records nothing for the first reference
		h.state = 0
		if addRows(t, &h, rows) != addRows(t, new(Hasher), rows) {
			t.Errorf("the memo changed the hash of a %T", rows)
		}
	}
}

func TestAMemoKeepsOnlyTheLastPass(t *testing.T) {
	type row struct {
		tick  int
		large *[2000]byte
	}
	rows := repeated(50, row{large: new([2000]byte)})
	var m Memo
	for tick := range 10 {
		rows[0].tick = tick
		pass(t, &m, rows)
		if kept := len(m.previous) + len(m.current); kept != len(rows)-1 {
			t.Fatalf("after tick %d it has %d transitions", tick, kept)
		}
	}
	pass(t, &m, rows[:0])
	if len(m.previous) != 0 || m.current != nil || len(m.large.entries)+len(m.digests.entries) != 0 {
		t.Errorf("after an empty pass it has %v", slices.Collect(maps.Keys(m.previous)))
	}

	for i := range maxTransitions + 10 {
		m.record(transition{before: uint64(i)}, 0)
	}
	if len(m.current) != maxTransitions {
		t.Errorf("one pass keeps %d transitions", len(m.current))
	}
}
