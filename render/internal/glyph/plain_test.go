package glyph

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

var moreFonts = flag.String("fonts", "", "a pattern of further font files, on which to compare plain text with the shaper")

// isPlain reports whether a text is laid out without the shaper. If so, the shaper must give exactly the same.
func isPlain(t *testing.T, c *Cache, f *Font, text string) bool {
	t.Helper()
	c.NextFrame()
	got := c.plain.layOut(text, Options{Font: f})
	if got == nil {
		return false
	}
	want := c.Editable(text, Options{Font: f})
	same := func(a, b Line) bool { return a.Width == b.Width && slices.Equal(a.Glyphs, b.Glyphs) }
	if got.Width != want.Width || got.Glyphs != want.Glyphs || !slices.EqualFunc(got.Lines, want.Lines, same) {
		t.Fatalf("%q is %v, and from the shaper %v", text, got.Lines, want.Lines)
	}
	return true
}

// compareRandomTexts compares seeded texts with the shaper, and returns how many numbers were not plain.
func compareRandomTexts(t *testing.T, f *Font, count int) (shapedNumbers int) {
	t.Helper()
	everything := []rune{'\n'}
	for i := range plainCount {
		if r, ok := plainRune(i); ok {
			everything = append(everything, r)
		}
	}
	alphabets := [][]rune{everything, []rune("fftilj AVTWYo.,r1'\n"), []rune("0123x:-+=<>/*!(A. ")}
	random := rand.New(rand.NewPCG(1, 2))
	var c Cache
	for i := range count {
		text := make([]rune, random.IntN(9))
		alphabet := alphabets[i%len(alphabets)]
		for j := range text {
			text[j] = alphabet[random.IntN(len(alphabet))]
		}
		isPlain(t, &c, f, string(text))
		if i%4 == 0 && !isPlain(t, &c, f, strconv.Itoa(random.IntN(200000)-100000)) {
			shapedNumbers++
		}
	}
	return shapedNumbers
}

func TestPlainTextIsLaidOutAsTheShaperWould(t *testing.T) {
	count := 3000
	if testing.Short() {
		count = 200
	}
	for _, names := range [][]string{
		{}, {"NotoSans-Regular.ttf"}, {"NotoSerif-Italic.ttf"}, {"NotoSansArabic-Regular.ttf", "NotoSerif-Italic.ttf"},
		{"NotoSansDevanagari-Regular.ttf"}, {"NotoSansCJK-Regular.ttc"}, {"NotoColorEmoji.ttf", "NotoSans-Regular.ttf"},
	} {
		var faces []*Face
		for _, name := range names {
			faces = append(faces, systemFace(t, name))
		}
		if shaped := compareRandomTexts(t, fontOf(faces...), count); shaped > 0 {
			t.Errorf("%v: %d numbers needed the shaper", names, shaped)
		}
	}
	paths, _ := filepath.Glob(*moreFonts)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			if shaped := compareRandomTexts(t, fontOf(parseFace(t, data)), count); shaped > 0 {
				t.Logf("%d numbers needed the shaper", shaped)
			}
		})
	}
}

// Each font has one rule, which a table of pairs would get wrong.
func TestPlainTextLeavesEachKindOfRuleToTheShaper(t *testing.T) {
	id := func(r rune) uint16 { return uint16(testBuiltIn.Get(false).nominal(r)) }
	one, two, three, x := id('1'), id('2'), id('3'), id('x')
	cover := func(glyph uint16) []uint16 { return []uint16{1, 1, glyph} }
	type words = []uint16
	replaceTwo := fontfile.Lookup{Type: 1, Subtable: slices.Concat(words{2, 8, 1, x}, cover(two))}
	widenTwo := fontfile.Lookup{Type: 1, Subtable: slices.Concat(words{1, 8, uint16(tables.XAdvance), 500}, cover(two))}
	classes := words{1, one, 3, 1, 2, 3}
	contexts := map[string]words{ // each applies lookup 1 to the 2 of 123
		"glyphs":    slices.Concat(words{1, 8, 1, 14}, cover(one), words{1, 4, 3, 1, two, three, 1, 1}),
		"classes":   slices.Concat(words{2, 12, 18, 2, 0, 30}, cover(one), classes, words{1, 4, 3, 1, 2, 3, 1, 1}),
		"coverages": slices.Concat(words{3, 3, 1, 16, 22, 28, 1, 1}, cover(one), cover(two), cover(three)),
	}
	chains := map[string]words{ // each applies lookup 1 to the 2 of 3123, after a backtrack of two
		"glyphs":    slices.Concat(words{1, 8, 1, 14}, cover(two), words{1, 4, 2, one, three, 1, 1, three, 1, 0, 1}),
		"classes":   slices.Concat(words{2, 18, 24, 24, 24, 3, 0, 0, 36}, cover(two), classes, words{1, 4, 2, 1, 3, 1, 1, 3, 1, 0, 1}),
		"coverages": slices.Concat(words{3, 2, 22, 34, 1, 28, 1, 34, 1, 0, 1}, cover(one), cover(two), cover(three)),
	}
	type table struct {
		tag     string
		lookups []fontfile.Lookup
	}
	cases := map[string]table{
		"single":   {"GSUB", []fontfile.Lookup{replaceTwo}},
		"ligature": {"GSUB", []fontfile.Lookup{{Type: 4, Subtable: slices.Concat(words{1, 8, 1, 14}, cover(one), words{1, 4, x, 3, two, three})}}},
		"reverse":  {"GSUB", []fontfile.Lookup{{Type: 8, Subtable: slices.Concat(words{1, 16, 1, 22, 1, 28, 1, x}, cover(two), cover(one), cover(three))}}},
		"second of a pair": {"GPOS", []fontfile.Lookup{{Type: 2, Subtable: slices.Concat(
			words{1, 12, uint16(tables.XAdvance), uint16(tables.XAdvance), 1, 18}, cover(three), words{1, three, 300, 0})}}},
	}
	for name := range contexts {
		cases["substitution by "+name] = table{"GSUB", []fontfile.Lookup{{Type: 5, Subtable: contexts[name]}, replaceTwo}}
		cases["position by "+name] = table{"GPOS", []fontfile.Lookup{{Type: 7, Subtable: contexts[name]}, widenTwo}}
		cases["chained substitution by "+name] = table{"GSUB", []fontfile.Lookup{{Type: 6, Subtable: chains[name]}, replaceTwo}}
		cases["chained position by "+name] = table{"GPOS", []fontfile.Lookup{{Type: 8, Subtable: chains[name]}, widenTwo}}
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			f := fontOf(parseFace(t, fontfile.With(goregular.TTF, map[string][]byte{c.tag: fontfile.Layout("calt", c.lookups...)})))
			if layOut(f, "33123", 0).Width == layOut(fontOf(), "33123", 0).Width {
				t.Fatal("the rule has no effect")
			}
			var cache Cache
			for n := range 4 * 4 * 4 * 4 {
				isPlain(t, &cache, f, strconv.FormatInt(int64(n), 4))
			}
			if !isPlain(t, &cache, f, "9870") {
				t.Error("a number that the rule cannot match needs the shaper")
			}
		})
	}
}

func TestAKernTableMovesGlyphsAndWidths(t *testing.T) {
	plain := testBuiltIn.Get(false)
	kern := fontfile.Pack([]int16{0, 1, 0, 20, 1, 1, 6, 0, 0, int16(plain.nominal('A')), int16(plain.nominal('V')), -512})
	f := fontOf(parseFace(t, fontfile.With(goregular.TTF, map[string][]byte{"kern": kern})))
	for text, closer := range map[string]float32{"AV": 0.25, "VA": 0, "AVAV": 0.5, "A\nV": 0} {
		if got, want := layOut(f, text, 0).Width, layOut(fontOf(), text, 0).Width-closer; got != want {
			t.Errorf("%q is %v wide, want %v", text, got, want)
		}
		if !isPlain(t, new(Cache), f, text) {
			t.Errorf("%q needs the shaper", text)
		}
	}
}

func TestPlainCharactersHaveOneIndexEach(t *testing.T) {
	for i := firstSymbolIndex; i < plainCount; i++ {
		if r, ok := plainRune(i); ok && int(plainIndex(r)) != i {
			t.Errorf("%q is at %d, but has the index %d", r, i, plainIndex(r))
		}
	}
	for _, text := range []string{"a\u00adb", "\u0085", "\x85", "a\tb", "a\r\nb", "e\u0301", "1⁄2"} {
		if isPlain(t, new(Cache), fontOf(), text) {
			t.Errorf("%q is taken to be plain", text)
		}
	}
}

func TestChangingNumbersAreNeitherShapedNorKeptAndAllocateNothing(t *testing.T) {
	o := Options{Font: fontOf(systemFace(t, "NotoSans-Regular.ttf")), Wrap: 50}
	var c Cache
	n := 0
	frame := func() {
		c.NextFrame()
		for range 200 {
			var room [24]byte
			n += 7919
			text := string(strconv.AppendInt(append(room[:0], "−"...), int64(100000+n%900000), 10))
			c.Layout(text, o)
			c.Measure(text, o)
		}
	}
	frame()
	if got := allocs.PerRun(10, frame); got != 0 || c.Shaped != 0 || len(c.plain.layouts) != 200 {
		t.Errorf("%v allocations a frame, %d texts shaped and %d kept", got, c.Shaped, len(c.plain.layouts))
	}
	if lines := c.Layout(strings.Repeat("12345 ", 30), o).Lines; len(lines) != 2 {
		t.Errorf("a long row of numbers has %d lines", len(lines))
	}
}
