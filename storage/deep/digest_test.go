package deep

import (
	"reflect"
	"runtime/debug"
	"strings"
	"testing"
	"unsafe"
)

type tagged[T any] struct {
	value T `colonnade:"digest"`
}

// taggedRows puts each element of a slice in a tagged field, after a number. If separate is set, each row has its own
// deep copy.
func taggedRows(t *testing.T, rows any, number int, separate bool) any {
	v := reflect.ValueOf(rows)
	row := reflect.StructOf([]reflect.StructField{
		{Name: "Number", Type: reflect.TypeFor[int]()},
		{Name: "Value", Type: v.Type().Elem(), Tag: `colonnade:"digest"`},
	})
	p, err := For(row)
	if err != nil {
		t.Fatal(err)
	}
	result := reflect.MakeSlice(reflect.SliceOf(row), v.Len(), v.Len())
	for i := range v.Len() {
		result.Index(i).Field(0).SetInt(int64(number))
		result.Index(i).Field(1).Set(v.Index(i))
		if !separate {
			continue
		}
		at := result.Index(i).Addr().UnsafePointer()
		if err := new(Copier).Copy(p, at, at, 1); err != nil {
			t.Fatal(err)
		}
	}
	return result.Interface()
}

func TestATaggedValueIsReadOnce(t *testing.T) {
	const rows = 100
	single := sharingWays(1)
	for name, way := range sharingWays(rows) {
		_, one := pass(t, new(Memo), taggedRows(t, single[name].rows, 0, false))
		const perRow = 256
		if _, work := pass(t, new(Memo), taggedRows(t, way.rows, 0, false)); work > one+rows*perRow {
			t.Errorf("%s: the work is %d, and that of one row %d", name, work, one)
		}
		all := Hasher{Memo: new(Memo), DigestAll: true}
		addRows(t, &all, way.rows)
		if all.work > one+rows*perRow {
			t.Errorf("%s, with DigestAll: the work is %d, and that of one row %d", name, all.work, one)
		}
	}
}

func TestADigestDependsOnContentAlone(t *testing.T) {
	ways := sharingWays(3)
	clique := newClique(9)
	ways["clique"] = sharing{repeated(3, clique), func() { clique.next[8].value++ }}
	chain := deepChain()
	ways["deep chain"] = sharing{chain, func() { chain[0].table[2].boxed.([]byte)[0]++ }}
	for name, way := range ways {
		var m Memo
		want, _ := pass(t, &m, taggedRows(t, way.rows, 0, false))
		if got, _ := pass(t, &m, taggedRows(t, way.rows, 0, true)); got != want {
			t.Errorf("%s: separate copies have another hash", name)
		}
		if addRows(t, new(Hasher), taggedRows(t, way.rows, 0, false)) != want {
			t.Errorf("%s: the hash depends on the memo", name)
		}
		if got, _ := pass(t, &m, taggedRows(t, way.rows, 1, false)); got == want {
			t.Errorf("%s: the hash missed the field beside the tagged one", name)
		}
		way.edit()
		if got, _ := pass(t, &m, taggedRows(t, way.rows, 0, false)); got == want {
			t.Errorf("%s: the hash missed an edit", name)
		}
	}
}

// Replays store these sums too.
func TestDigestsKeepTheirValues(t *testing.T) {
	for name, want := range map[string]uint64{
		"everything": 0x66caa609a33b53a3,
		"clique":     0xcbf82da0a56fc145,
		"deep chain": 0xad4b5b5ec59ab178,
		"one word":   0xf876f8760d998447,
	} {
		if got := addRows(t, new(Hasher), taggedRows(t, pinnedRows()[name], 0, false)); got != want {
			t.Errorf("%s: got %#x, want %#x", name, got, want)
		}
	}
}

func TestSharingInsideADigestDoesNotCount(t *testing.T) {
	// Each level refers twice to the one below, so a walk that shared no work would never end.
	ladder := func(levels int) *node {
		n := &node{}
		for range levels {
			n = &node{next: []*node{n, n}}
		}
		return n
	}
	shared := ladder(60)
	forked := &node{next: []*node{ladder(59), ladder(59)}}
	if hashOf(t, tagged[*node]{shared}) != hashOf(t, tagged[*node]{forked}) {
		t.Error("the hashes differ")
	}
}

// Whether content is too deep for a tree must not depend on the digests that the memo has of its parts.
func TestADigestIsTheSameInAnyOrderOfRows(t *testing.T) {
	links := []*link{{}}
	for i := range maxNesting + 5 {
		links = append(links, &link{number: i, pointer: links[i]})
	}
	var rising, falling Memo
	sum := func(m *Memo, l *link) uint64 { return addRows(t, &Hasher{Memo: m}, []tagged[*link]{{l}}) }
	for i := range links {
		for m, l := range map[*Memo]*link{&rising: links[i], &falling: links[len(links)-1-i]} {
			if sum(m, l) != sum(nil, l) {
				t.Fatalf("link %d has another hash with a memo", l.number)
			}
		}
	}
}

func TestCyclesAndChainsThroughTaggedFields(t *testing.T) {
	type ring struct {
		number int
		next   *ring    `colonnade:"digest"`
		pair   *[2]ring `colonnade:"digest"`
	}
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20)) // too little for a frame a link
	last := &ring{pair: new([2]ring)}
	last.pair[1].pair = last.pair
	first := last
	for range 20_000 {
		first = &ring{next: first}
	}
	last.next = first
	before := hashOf(t, first)
	clone := copyOf(t, first)
	last.pair[0].number++
	if hashOf(t, first) == before || hashOf(t, clone) != before {
		t.Error("the hash does not follow the ring to its end")
	}
}

func TestATagCoversAWholeField(t *testing.T) {
	type inner struct {
		small int
		lists [2][]byte
	}
	large := make([]byte, 1<<16)
	_, work := pass(t, new(Memo), repeated(100, tagged[inner]{inner{small: 1, lists: [2][]byte{large, large}}}))
	if work > 2*uintptr(len(large)) {
		t.Errorf("the work is %d", work)
	}
}

func TestADigestReportsWhatCannotBeHashed(t *testing.T) {
	value := tagged[[]any]{[]any{func() {}}}
	h := Hasher{Memo: new(Memo)}
	for range 2 {
		err := h.Values(planOf[tagged[[]any]](t), unsafe.Pointer(&value), 1)
		if err == nil || !strings.Contains(err.Error(), "func") {
			t.Errorf("the error is %v", err)
		}
	}
}
