package render

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// releasedTextStyle is the first release's TextStyle.
type releasedTextStyle struct {
	Size   float32
	Color  Color
	Font   asset.Font
	Bold   bool
	Align  Align
	VAlign VAlign
}

// signpost is a game's own component, with numbers on both sides of a style.
type signpost[Style any] struct {
	Before int64
	Style  Style
	After  uint8
	Others [2]Style
}

func hashOf[T any](t *testing.T, value T) uint64 {
	t.Helper()
	plan, err := deep.For(reflect.TypeFor[T]())
	if err != nil {
		t.Fatal(err)
	}
	var h deep.Hasher
	if err := h.Values(plan, unsafe.Pointer(&value), 1); err != nil {
		t.Fatal(err)
	}
	return h.Sum()
}

// Replays store hashes, and a released game may keep a TextStyle in its simulation.
func TestAStyleOfOnlyReleasedFieldsKeepsItsHash(t *testing.T) {
	font := asset.FontAt("a.ttf")
	then := releasedTextStyle{Size: 9, Color: Hex(0x123456), Font: font, Bold: true, Align: Right, VAlign: Bottom}
	now := TextStyle{Size: 9, Color: Hex(0x123456), Font: font, Bold: true, Align: Right, VAlign: Bottom}
	want := hashOf(t, signpost[releasedTextStyle]{Before: 1, Style: then, After: 2, Others: [2]releasedTextStyle{then}})
	if got := hashOf(t, signpost[TextStyle]{Before: 1, Style: now, After: 2, Others: [2]TextStyle{now}}); got != want {
		t.Errorf("the hash is %x, and was %x", got, want)
	}
}
