package codec

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unique"
	"unsafe"

	"pgregory.net/rapid"
)

type (
	// portrait is large enough to be shared when an interface holds it.
	portrait struct {
		Pixels [minSharedBytes]int8
		Frames []int
	}

	// frame is as large, but has an interface of its own.
	frame struct {
		Pixels [minSharedBytes]int8
		Inner  any
	}

	page struct {
		Text   string
		Handle unique.Handle[string]
		Boxed  any
		Image  any
		List   []string
		Table  map[string]string
	}
)

var (
	longText  = strings.Repeat("lore ", 800)
	pageNames = namesOf(portrait{}, frame{})
)

func pages(n int) []page {
	list := make([]page, n)
	var image any = portrait{Pixels: [minSharedBytes]int8{9: 9}, Frames: []int{1}}
	for i := range list {
		list[i] = page{longText, unique.Make(longText), longText, image, []string{longText}, map[string]string{longText: longText}}
	}
	return list
}

func writeSharing(sharing Sharing, pointer any) (w written, err error) {
	e := NewEncoder(pageNames)
	e.Sharing = sharing
	w.shared = sharing == AsObjects
	w.number, w.data, err = e.Encode(reflect.ValueOf(pointer))
	if err == nil {
		w.schema, w.objects, err = e.Finish()
	}
	return w, err
}

func convertShared[To, From any](t fataler, from From) (to To, losses []string) {
	t.Helper()
	w, err := writeSharing(AsObjects, &from)
	must(t, err)
	losses, err = w.read(pageNames, &to)
	must(t, err)
	return to, losses
}

func sameMemory(a, b string) bool { return unsafe.StringData(a) == unsafe.StringData(b) }

func TestLargeValuesAreWrittenOnceAndReadOnce(t *testing.T) {
	const n = 1000
	original := pages(n)
	original[1].Text = strings.Clone(longText)
	w, err := writeSharing(AsObjects, &original)
	must(t, err)
	if size := len(w.objects); size > len(longText)+50*n {
		t.Errorf("%d pages take %d bytes", n, size)
	}

	var again []page
	losses, err := w.read(pageNames, &again)
	must(t, err)
	equal(t, "losses", losses, nil)
	equal(t, "the pages are equal", reflect.DeepEqual(again, original), true)
	last := again[n-1]
	for _, text := range []string{again[1].Text, last.Text, last.Boxed.(string), last.List[0], last.Table[longText]} {
		equal(t, "a string is shared", sameMemory(text, again[0].Text), true)
	}
	words := func(box *any) [2]unsafe.Pointer { return *(*[2]unsafe.Pointer)(unsafe.Pointer(box)) }
	equal(t, "an interface's value is shared", words(&last.Image) == words(&again[0].Image), true)
}

func TestInlineStringsShareTheirMemoryOnceRead(t *testing.T) {
	again := roundTrip(t, []string{longText, longText})
	equal(t, "the strings are shared", sameMemory(again[0], again[1]), true)
}

func TestRepeatsAreInlineUpToALimit(t *testing.T) {
	var image any = portrait{}
	for _, test := range []struct {
		value any
		bytes int // of one repeat
	}{{longText, len(longText)}, {image, minSharedBytes + 2}} {
		most := 1 + maxRepeatedBytes/test.bytes
		values := slices.Repeat([]any{test.value}, most)
		got, err := writeSharing(InlineUnlessRepeated, &values)
		must(t, err)
		want, err := writeSharing(Inline, &values)
		must(t, err)
		equal(t, "the bytes are those of Inline", reflect.DeepEqual(got, want), true)

		values = append(values, test.value)
		_, err = writeSharing(InlineUnlessRepeated, &values)
		equal(t, "one more is refused", errors.Is(err, ErrRepeated), true)
	}
}

func TestSharedValuesFollowAChangeOfType(t *testing.T) {
	two := [2]string{longText, longText}
	handle := unique.Make(longText)
	handles, _ := convertShared[[2]unique.Handle[string]](t, two)
	equal(t, "handles", handles, [2]unique.Handle[string]{handle, handle})
	texts, _ := convertShared[[2]string](t, handles)
	equal(t, "strings", texts, two)
	lists, _ := convertShared[[2][]string](t, two)
	equal(t, "lists", lists, [2][]string{{longText}, {longText}})
	boxes, _ := convertShared[[2]any](t, two)
	equal(t, "interfaces", boxes, [2]any{longText, longText})
	bytes, _ := convertShared[[2][]byte](t, two)
	bytes[0][0]++
	equal(t, "the other bytes", string(bytes[1]), longText)

	original := pages(2)
	unboxed, losses := convertShared[[]struct{ Image portrait }](t, original)
	equal(t, "the losses, which are skipped", len(losses), 5)
	equal(t, "a value out of its interface", unboxed[1].Image, original[1].Image.(portrait))
	_, losses = convertShared[[]struct{ Text string }](t, original)
	mentions(t, losses, "Image")
}

func TestAConvertedValueIsNotShared(t *testing.T) {
	var image any = portrait{}
	w, err := writeSharing(AsObjects, &[2]any{image, image})
	must(t, err)
	type changed struct {
		Pixels []int8
		Frames []int
	}
	names := NewNames(map[string]reflect.Type{pageNames.of(reflect.TypeFor[portrait]()): reflect.TypeFor[changed]()})
	var again [2]any
	_, err = w.read(names, &again)
	must(t, err)
	again[0].(changed).Pixels[0]++
	equal(t, "the other's pixel", again[1].(changed).Pixels[0], 0)
}

func TestSharedValuesCannotExpandWithoutLimit(t *testing.T) {
	huge := strings.Repeat("x", 1<<20)
	w, err := writeSharing(AsObjects, new(slices.Repeat([]string{huge}, 100_000)))
	must(t, err)
	_, err = w.read(pageNames, new([][8]byte))
	equal(t, "copies are refused", errors.Is(err, ErrOverBudget), true)

	// The writer refuses these keys too, and gives its bytes all the same.
	e := NewEncoder(pageNames)
	e.Sharing = AsObjects
	keyed := make([]map[string]bool, 6000)
	for i := range keyed {
		keyed[i] = map[string]bool{huge: true}
	}
	w.number, w.data, err = e.Encode(reflect.ValueOf(&keyed))
	must(t, err)
	w.schema, w.objects, err = e.Finish()
	equal(t, "the writer refuses the keys", errors.Is(err, ErrOverBudget), true)
	_, err = w.read(pageNames, &keyed)
	equal(t, "the reader refuses the keys", errors.Is(err, ErrOverBudget), true)
}

// withFrames returns an interface that refers to object 0, and objects that each hold a frame. next gives the object
// that each frame's interface refers to.
func withFrames(t *testing.T, next ...int) written {
	w, err := writeSharing(AsObjects, new(any(frame{})))
	must(t, err)
	inline := w.data[:len(w.data)-1] // without the nil in Inner
	var data, objects Wire
	data.PutShared(0)
	for _, number := range next {
		object := Wire{Data: append([]byte{1}, inline...)}
		object.PutShared(number)
		objects.Bytes(&object.Data)
	}
	w.data = data.Data
	w.objects = objects.Data
	return w
}

func TestBadReferencesToSharedValuesAreRefused(t *testing.T) {
	_, err := withFrames(t, 1, 0).read(pageNames, new(any))
	mentions(t, err, "nested over")
	_, err = withFrames(t, 1).read(pageNames, new(any))
	mentions(t, err, "object 1 of 1")
	_, err = withFrames(t).read(pageNames, new(any))
	mentions(t, err, "object 0 of 0")

	w, err := writeSharing(AsObjects, &longText)
	must(t, err)
	w.shared = false
	_, err = w.read(pageNames, new(string))
	mentions(t, err, "shares none")
}

func TestDamagedSharedValuesDoNotPanic(t *testing.T) {
	sound, err := writeSharing(AsObjects, new(pages(3)))
	must(t, err)
	rapid.Check(t, func(t *rapid.T) {
		w := sound
		w.objects = slices.Clone(w.objects)
		for range rapid.IntRange(1, 4).Draw(t, "changes") {
			at := rapid.IntRange(0, 90).Draw(t, "place") // the pages are the first object
			w.objects[at] = rapid.OneOf(rapid.ByteMax(12), rapid.Just[byte](0x80)).Draw(t, "byte")
		}
		_, _ = w.read(pageNames, new([]page)) // some damage leaves valid data
	})
}
