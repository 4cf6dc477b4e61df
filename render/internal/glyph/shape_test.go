package glyph

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

// placed is a glyph's place in design units, with y up.
type placed struct {
	ID   font.GID
	X, Y int
}

// hbShape returns the glyphs with ink and the width that HarfBuzz's own program gives for each text.
func hbShape(t *testing.T, name string, lang language.Language, texts []string) (lines [][]placed, widths []int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "hb-shape", "--output-format=json", "--no-glyph-names", "--show-extents",
		"--language="+cmp.Or(string(lang), "und"), "--text-file=-", fontfile.Path(t, name))
	command.Stdin = strings.NewReader(strings.Join(texts, "\n"))
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		var glyphs []struct{ G, Dx, Dy, Ax, W int }
		if err := json.Unmarshal([]byte(line), &glyphs); err != nil {
			t.Fatal(err)
		}
		var inked []placed
		x := 0
		for _, g := range glyphs {
			if g.W != 0 {
				inked = append(inked, placed{font.GID(g.G), x + g.Dx, g.Dy})
			}
			x += g.Ax
		}
		lines = append(lines, inked)
		widths = append(widths, x)
	}
	return lines, widths
}

func TestGlyphsAndAdvancesAgreeWithHarfBuzz(t *testing.T) {
	if testing.Short() {
		t.Skip("starts hb-shape")
	}
	for name, texts := range map[string][]string{
		"NotoSans-Regular.ttf": {
			"AVATAR: To Wave, -1,047.", "The office's fluffy waffle", "Tiếng Việt, q\u0323\u0307 e\u0301 i\u0308", "Жёлтый ТАУ", "Αύριο", "1⁄2",
		},
		"NotoSerif-Italic.ttf":           {"Affiliate “Yvonne” fjord"},
		"NotoSansArabic-Regular.ttf":     {"السلام عليكم ورحمة الله", "بِسْمِ ٱللَّهِ ٱلرَّحْمَٰنِ", "می\u200cخواهم، لا إله"},
		"NotoNastaliqUrdu-Regular.ttf":   {"کھیل شروع کریں"},
		"NotoSansHebrew-Regular.ttf":     {"שלום עולם", "בְּרֵאשִׁית בָּרָא אֱלֹהִים"},
		"NotoSansDevanagari-Regular.ttf": {"नमस्ते दुनिया", "क्षत्रिय हिन्दी कर्म श्री द्वार र्कि", "क्\u200dष ज़िंदगी।"},
		"NotoSansThai-Regular.ttf":       {"สวัสดีชาวโลก", "น้ำที่ป่า ผู้ใหญ่ ญู กตัญญู"},
		"NotoSansCJK-Regular.ttc":        {"こんにちは、世界。", "-120", "HP 120", "「ゲーム」を始めますか？", "か\u3099き葛\U000e0100城"},
		"NotoColorEmoji.ttf":             {"👨\u200d👩\u200d👧🇯🇵👍🏽1\ufe0f\u20e3❤\ufe0f"},
	} {
		compareWithHarfBuzz(t, name, "", texts)
	}
}

// Random words reach far more of a font's lookups than samples do; see digest.go for what they have found.
func TestRandomWordsAgreeWithHarfBuzz(t *testing.T) {
	if testing.Short() {
		t.Skip("starts hb-shape")
	}
	for _, c := range []struct {
		font        string
		first, last rune // letters
		marks       string
	}{
		{"NotoSans-Regular.ttf", 'a', 'z', "AVTY.\u0301\u0323"},
		{"NotoSans-Regular.ttf", 'А', 'я', ",\u0301"},
		{"NotoSansArabic-Regular.ttf", 'ب', 'غ', "لا\u064e\u0650\u0651"},
		{"NotoNastaliqUrdu-Regular.ttf", 'ب', 'غ', "لکھی\u064e"},
		{"NotoSansHebrew-Regular.ttf", 'א', 'ת', "\u05b0\u05b4\u05bc"},
		{"NotoSansDevanagari-Regular.ttf", 'क', 'ह', "\u094d\u094d\u093f\u0941\u0902"},
		{"NotoSansThai-Regular.ttf", 'ก', 'ฮ', "\u0e33\u0e34\u0e38\u0e48"},
		{"NotoSansCJK-Regular.ttc", 'ァ', 'ヶ', "ー、。"},
	} {
		random := rand.New(rand.NewPCG(5, 6))
		marks := []rune(c.marks)
		texts := make([]string, 150)
		for i := range texts {
			for range 8 {
				texts[i] += string(c.first + random.Int32N(c.last-c.first+1))
				if random.IntN(3) == 0 {
					texts[i] += string(marks[random.IntN(len(marks))])
				}
			}
		}
		compareWithHarfBuzz(t, c.font, "", texts)
	}
}

func TestALanguagesFormsAgreeWithHarfBuzz(t *testing.T) {
	if testing.Short() {
		t.Skip("starts hb-shape")
	}
	for _, lang := range []language.Language{"ja", "ko", "zh-hans", "zh-hant", "zh-hk"} {
		compareWithHarfBuzz(t, "NotoSansCJK-Regular.ttc", lang, []string{"直骨刃海角、。", "“HP” 120…"})
	}
	for _, lang := range []language.Language{"sr", "ca", "ro", "tr"} {
		compareWithHarfBuzz(t, "NotoSans-Regular.ttf", lang, []string{"бгдпт", "col·lecció", "şţ", "fil"})
	}
}

func compareWithHarfBuzz(t *testing.T, name string, lang language.Language, texts []string) {
	t.Helper()
	face := systemFace(t, name)
	face.Language = lang
	f := fontOf(face)
	units := func(ems float32) int { return int(math.Round(float64(ems) * float64(face.source.Upem()))) }
	want, widths := hbShape(t, name, lang, texts)
	var c Cache
	for i, text := range texts {
		line := c.Layout(text, Options{Font: f}).Lines[0]
		var got []placed
		for _, g := range line.Glyphs {
			got = append(got, placed{g.ID, units(g.X), -units(g.Y)})
		}
		if !slices.Equal(got, want[i]) || units(line.Width) != widths[i] {
			t.Errorf("%s, %q:\n got %v, %d wide\nwant %v, %d wide", name, text, got, units(line.Width), want[i], widths[i])
			return
		}
	}
}

// visual returns each line's characters from left to right. In a text, capitals stand for Hebrew letters.
func visual(text string, o Options) string {
	text = hebrew(text)
	var lines []string
	for _, line := range new(Cache).Editable(text, o).Lines {
		var row []rune
		for _, c := range line.cells[:len(line.cells)-1] {
			r := []rune(text[c.start:])[0]
			if r >= 'א' && r <= 'ת' {
				r += 'A' - 'א'
			}
			if !isFormatting(r) {
				row = append(row, r)
			}
		}
		lines = append(lines, string(row))
	}
	return strings.Join(lines, "|")
}

func hebrew(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'A' && r <= 'Z' {
			return r - 'A' + 'א'
		}
		return r
	}, text)
}

func TestMixedDirectionsAreOrderedByUnicodesRules(t *testing.T) {
	for _, c := range []struct {
		text      string
		direction Direction
		want      string
	}{
		{"ab CDE fg", bidi.Neutral, "ab EDC fg"},
		{"AB cde FG!", bidi.Neutral, "!GF cde BA"},
		{"AB cde FG!", bidi.LeftToRight, "BA cde GF!"},
		{"ab cd!", bidi.RightToLeft, "!ab cd"},
		{"ab CD 123 ef", bidi.Neutral, "ab 123 DC ef"},
		{"ab CD 12, 34ef", bidi.Neutral, "ab 34 ,12 DCef"}, // a number and the letters after it differ in level, not direction
		{"AB 1.5% CD", bidi.Neutral, "DC 1.5% BA"},
		{"AB (cd) e", bidi.Neutral, "e )cd( BA"},
		{"a \u2067BC de!\u2069 f", bidi.Neutral, "a !de CB f"},
		{"a\u202ebc\u202cd", bidi.Neutral, "acbd"},
		{"AB!\nab!\r\nC\x1cD\u2029", bidi.Neutral, "!BA|ab!|D\x1cC|"},
	} {
		if got := visual(c.text, Options{Font: fontOf(), Direction: c.direction}); got != c.want {
			t.Errorf("%q in direction %d is %q, want %q", c.text, c.direction, got, c.want)
		}
	}
}

func TestGoTextStillHasTheLevelOfEachRune(t *testing.T) {
	var r levelResolver
	levels, _ := r.resolve([]rune("aא1b"), bidi.Neutral)
	if _, ok := r.exactLevels(); !ok || !slices.Equal(levels, []level{0, 1, 2, 0}) {
		t.Fatalf("the levels are %v: go-text's bidi.Runs has changed, so exactLevels needs another way to read them", levels)
	}
}

func TestABracketIsMirroredFromRightToLeft(t *testing.T) {
	f := fontOf()
	if got := layOut(f, "א(", 0).Lines[0].Glyphs[0].ID; got != f.builtIn().nominal(')') {
		t.Errorf("the glyph is %d", got)
	}
}

func TestEachGraphemeGetsTheFirstFaceThatSuitsIt(t *testing.T) {
	faces := map[rune]*Face{
		'a': systemFace(t, "NotoSansArabic-Regular.ttf"),
		'e': systemFace(t, "NotoColorEmoji.ttf"),
		's': systemFace(t, "NotoSans-Regular.ttf"),
		'y': systemFace(t, "NotoSansSymbols2-Regular.ttf"),
		'b': testBuiltIn.Get(false),
	}
	for _, c := range []struct{ list, text, want string }{
		{"sa", "xسx", "sas"},
		{"a", "xس", "ba"},
		{"bs", "xq\u0323", "bss"}, // the letter goes with its accent
		{"bs", "e\u0301", "b"},    // composed
		{"b", "q\u0323", "bb"},    // a letter and a box
		{"e", "1 #😀", "bbe"},
		{"se", "1\ufe0f\u20e31", "es"},
		{"ye", "❤❤\ufe0f❤\ufe0e", "yey"},
		{"ey", "❤❤\ufe0f❤\ufe0e", "eey"},
		{"e", "❤\ufe0e", "e"},
		{"y", "❤\ufe0f", "y"},
		{"ye", "👍👍🏽🇯🇵🏳\ufe0f\u200d🌈🐕\u200d🦺", "yeeee"},
	} {
		var list []*Face
		for _, name := range c.list {
			list = append(list, faces[name])
		}
		got := ""
		for _, g := range layOut(fontOf(list...), c.text, 0).Lines[0].Glyphs {
			for name, face := range faces {
				if face == g.Face {
					got += string(name)
				}
			}
		}
		if got != c.want {
			t.Errorf("%+q in %s is drawn by %s, want %s", c.text, c.list, got, c.want)
		}
	}
}

func TestWhatNoFaceHasIsABoxAndIsNamed(t *testing.T) {
	var named []rune
	f := NewFont([]*Face{testBuiltIn.Get(false)}, func(r rune) { named = append(named, r) })
	for text, want := range map[string]rune{"漢": '漢', "🙂\ufe0f": '🙂', "q\u0323": '\u0323'} {
		named = nil
		glyphs := layOut(f, text, 0).Lines[0].Glyphs
		if glyphs[len(glyphs)-1].ID != 0 || !slices.Equal(named, []rune{want}) {
			t.Errorf("%q is %v, and %q was named", text, glyphs, named)
		}
	}
	named = nil
	space := layOut(f, " ", 0).Width
	for text, want := range map[string]float32{
		"\r": 0, "\x00": 0, "\u200d": 0, "\ufeff": 0, "\ufe0f": 0, "\u00ad": 0, "\u200e": 0, "\t": 4 * space, "\u3000": 1, "\u00a0": space,
	} {
		if l := layOut(f, text, 0); l.Glyphs != 0 || l.Width != want || named != nil {
			t.Errorf("%+q has %d glyphs and is %v wide, and %q was named", text, l.Glyphs, l.Width, named)
		}
	}
}

// Fonts whose pictures are in a table that cannot be drawn, such as SVG, map characters to empty glyphs.
func TestALetterWithAnEmptyGlyphComesFromTheNextFace(t *testing.T) {
	empty := uint32(testBuiltIn.Get(false).nominal(' '))
	cmap := fontfile.Pack([]uint16{0, 1, 3, 10}, uint32(12), []uint16{12, 0}, []uint32{28, 0, 1, 'x', 'x', empty})
	f := fontOf(parseFace(t, fontfile.With(goregular.TTF, map[string][]byte{"cmap": cmap})))
	if glyphs := new(Cache).Layout("x", Options{Font: f}).Lines[0].Glyphs; len(glyphs) != 1 || glyphs[0].Face != f.builtIn() {
		t.Errorf("got %v", glyphs)
	}
}

func TestAFaceThatPanicsIsReportedOnceAndPassedOver(t *testing.T) {
	face := parseFace(t, goregular.TTF)
	face.source.GSUB.Lookups = []font.GSUBLookup{{Subtables: make([]tables.GSUBLookup, 1)}}
	var reports []error
	face.report = func(err error) { reports = append(reports, err) }
	f := fontOf(face)
	for _, text := range []string{"a\tЖ", "abc"} {
		if got, want := fmt.Sprint(new(Cache).Layout(text, Options{Font: f}).Lines[0].Glyphs), fmt.Sprint(layOut(fontOf(), text, 0).Lines[0].Glyphs); got != want {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
	}
	if len(reports) != 1 {
		t.Errorf("reported %v", reports)
	}
}
