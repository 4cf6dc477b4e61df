package glyph

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-text/typesetting/bidi"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// monospaced returns a font in which every character is as wide as every other, boxes too, and that width.
func monospaced(t *testing.T) (f *Font, column float32) {
	t.Helper()
	f = NewFont([]*Face{parseFace(t, gomono.TTF)}, func(rune) {})
	return f, layOut(f, "x", 0).Width
}

func TestLinesBreakWhereUnicodeAllows(t *testing.T) {
	f, column := monospaced(t)
	for text, want := range map[string]string{
		"ab cd ef gh":           "ab cd |ef gh",
		"abcde     f":           "abcde     |f",
		"a bcdefghijkl m":       "a |bcdef|ghijk|l m",
		"ab-cdef":               "ab-|cdef",
		"a b\u00a0cde":          "a |b\u00a0cde",
		"a 1.25":                "a |1.25",
		"a bc !":                "a |bc !",
		"abc\u200bdef":          "abc\u200b|def",
		"字字字字字。字":               "字字字字|字。字",
		"字字字字「字」":               "字字字字|「字」",
		"abcde\u0301fg":         "abcde\u0301|fg",
		"a\n\nb\r\nc\u2028d\n":  "a||b|c|d|",
		"ab\u00adcd\u00adefg":   "ab\u00adcd\u00ad|efg",
		"ab\u00adcde\u00adf":    "ab\u00ad|cde\u00adf",
		"\xff\xfe\xfd \xff\xfe": "\xff\xfe\xfd |\xff\xfe",
	} {
		var lines []string
		for _, line := range layOut(f, text, 5*column).Lines {
			lines = append(lines, text[line.Start:line.End])
		}
		if got := strings.Join(lines, "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := visual("ab CD EF gh", Options{Font: f, Wrap: 5 * column}); got != "ab DC |FE gh" {
		t.Errorf("a right-to-left phrase is wrapped as %q", got)
	}
}

func TestThaiWithoutSpacesIsWrappedOutsideItsVowelsAndMarks(t *testing.T) {
	f := fontOf(systemFace(t, "NotoSansThai-Regular.ttf"))
	const text = "ยินดีต้อนรับผู้เล่นใหม่เข้าสู่โลกแห่งการผจญภัยและน้ำตาที่ป่าใหญ่ๆ"
	for wrap := float32(2); wrap < 12; wrap += 0.25 {
		for _, line := range layOut(f, text, wrap).Lines {
			row := []rune(text[line.Start:line.End])
			if line.Width > wrap+0.001 || strings.ContainsRune("ะาำๆัิีู่้", row[0]) || strings.ContainsRune("เแโใไ", row[len(row)-1]) {
				t.Fatalf("at a width of %v, the line %q is %v wide", wrap, string(row), line.Width)
			}
		}
	}
}

func TestASoftHyphenShowsOnlyAtTheEndOfALine(t *testing.T) {
	f, column := monospaced(t)
	first := layOut(f, "ab\u00adcd\u00adefg", 5*column).Lines[0]
	if len(first.Glyphs) != 5 || first.Glyphs[4].ID != f.builtIn().nominal('-') || first.Width != 5*column {
		t.Errorf("the first line is %v, %v wide", first.Glyphs, first.Width)
	}
}

func TestOnlyAPositiveWidthWraps(t *testing.T) {
	for wrap, want := range map[float32]int{0: 1, -1: 1, float32(math.NaN()): 1, float32(math.Inf(1)): 1, 1e30: 1, 1e-30: 4} {
		if got := len(new(Cache).Layout("ab cd", Options{Font: fontOf(), Wrap: wrap}).Lines); got != want {
			t.Errorf("a width of %v gives %d lines, want %d", wrap, got, want)
		}
	}
}

func TestACaretStandsInsideALigatureButNotInsideAGrapheme(t *testing.T) {
	l := layOut(fontOf(systemFace(t, "NotoSans-Regular.ttf")), "ffie\u0301", 0)
	x := func(index int) float32 {
		_, x := l.Caret(index)
		return x
	}
	if l.Glyphs != 2 || math.Abs(float64(3*x(1)-x(3))) > 1e-6 || x(3) != l.Lines[0].Glyphs[1].X {
		t.Errorf("%d glyphs, with carets at %v and %v", l.Glyphs, x(1), x(3))
	}
	if x(4) != l.Width || x(5) != l.Width || x(99) != l.Width || x(-1) != 0 || l.Step(3, 1) != 6 || l.Step(6, -1) != 3 {
		t.Errorf("carets in the last grapheme are at %v and %v", x(4), x(5))
	}
}

func TestASelectionOfMixedDirectionsHasSeveralParts(t *testing.T) {
	f, column := monospaced(t)
	var got []int
	for left, right := range layOut(f, hebrew("abCDEf"), 0).Lines[0].Selected(1, 4) { // b and C, in abEDCf
		got = append(got, int(left/column+0.5), int(right/column+0.5))
	}
	if !slices.Equal(got, []int{1, 2, 4, 5}) {
		t.Errorf("the selection's edges are at %v", got)
	}
}

// Whatever the text, the arrow keys reach every caret once, and a click on a caret finds it.
func TestCaretsOfRandomTexts(t *testing.T) {
	f := fontOf(systemFace(t, "NotoSans-Regular.ttf"), systemFace(t, "NotoSansArabic-Regular.ttf"), systemFace(t, "NotoSansDevanagari-Regular.ttf"))
	pieces := []string{"a", "ffi", "e\u0301", " ", " ", "12", "(", ")", "لا", "سلام", "بِ", "٣", "क्षि", "字", "。", "\t", "\n", "\r\n", "\u2067", "\u2069", "\u00ad", "\xff"}
	random := rand.New(rand.NewPCG(3, 4))
	var c Cache
	for range 600 {
		text := ""
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		o := Options{Font: f, Wrap: float32(random.IntN(6)), Direction: []Direction{bidi.LeftToRight, bidi.RightToLeft}[random.IntN(2)]}
		l := c.Editable(text, o)
		forward := 1
		if o.Direction == bidi.RightToLeft {
			forward = -1
		}
		visited := []int{0}
		for index := 0; index != len(text) && len(visited) <= len(text)+1; {
			next := l.Step(index, forward)
			line, x := l.Caret(index)
			nextLine, nextX := l.Caret(next)
			if l.Step(next, -forward) != index || nextLine < line || nextLine == line && (nextX-x)*float32(forward) < 0 {
				t.Fatalf("%q with %+v: from %d at %v to %d at %v, and back to %d", text, o, index, x, next, nextX, l.Step(next, -forward))
			}
			if foundLine, foundX := l.Caret(l.Lines[line].CaretAt(x)); foundLine != line || foundX != x {
				t.Fatalf("%q with %+v: a click on %d at %v finds %v", text, o, index, x, foundX)
			}
			index = next
			visited = append(visited, index)
		}
		slices.Sort(visited)
		if want := len(l.text.graphemes) + len(l.text.paragraphs); len(visited) != want || len(slices.Compact(visited)) != want {
			t.Fatalf("%q with %+v: visited %v of %d carets", text, o, visited, want)
		}
	}
}

func TestKnownTextIsNotShapedAgainAndAllocatesNothing(t *testing.T) {
	var c Cache
	o := Options{Font: fontOf(systemFace(t, "NotoSans-Regular.ttf"))}
	frame := func() {
		c.NextFrame()
		for _, text := range []string{"A rather long line ends in an office", "سلام and more words"} {
			c.Layout(text, o)
			c.Measure(text, o)
			c.Editable(text, o).Step(3, 1)
		}
	}
	for o.Wrap = 1; o.Wrap < 5; o.Wrap++ {
		frame()
		if got := allocs.PerRun(5, frame); got != 0 || c.Shaped != 2 {
			t.Errorf("at a width of %v: %v allocations a frame, and %d texts shaped", o.Wrap, got, c.Shaped)
		}
	}
}

func TestTheCacheDropsOldTextAndKeepsWhatIsInUse(t *testing.T) {
	var c Cache
	o := Options{Font: fontOf()}
	long := strings.Repeat("\n", 1000)
	const frames = 100
	for i := range frames {
		c.NextFrame()
		c.Editable("kept", o)
		c.Editable(long+strconv.Itoa(i), o)
		if c.size > sweepSize+sweepSize/10 {
			t.Fatalf("the cache holds %d bytes", c.size)
		}
	}
	if c.Shaped != frames+1 || len(c.entries) > frames/2 {
		t.Errorf("%d texts were shaped, and %d are kept", c.Shaped, len(c.entries))
	}
}

func BenchmarkShape(b *testing.B) {
	f := fontOf(systemFace(b, "NotoSans-Regular.ttf"), systemFace(b, "NotoSansArabic-Regular.ttf"), systemFace(b, "NotoSansCJK-Regular.ttc"))
	for name, phrase := range map[string]string{"Latin": "The office is open. ", "mixed": "Level 3 السلام عليكم ", "Japanese": "ゲームを始めますか。"} {
		for _, repeats := range []int{10, 1000} {
			text := strings.Repeat(phrase, repeats)
			b.Run(name+"/"+strconv.Itoa(repeats), func(b *testing.B) {
				var c Cache
				for b.Loop() {
					clear(c.entries)
					c.size = 0
					c.Editable(text, Options{Font: f, Wrap: 30})
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len([]rune(text))), "ns/character")
			})
		}
	}
}

func BenchmarkFirstText(b *testing.B) {
	for b.Loop() {
		new(Cache).Layout("Score: 1,250", Options{Font: NewFont([]*Face{new(BuiltIn).Get(false)}, nil)})
	}
}
