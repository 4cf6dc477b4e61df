package render

import (
	"encoding/binary"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

// fontRig is an app with some font files, and a pen.
type fontRig struct {
	Pen
	t       testing.TB
	app     *engine.App
	list    *batch.List
	files   fstest.MapFS
	library *asset.Library
	reports []string
	draw    func()
}

func newFontRig(t testing.TB, files map[string][]byte) *fontRig {
	t.Helper()
	r := &fontRig{t: t, files: fstest.MapFS{}, draw: func() {}}
	for path, data := range files {
		r.files[path] = &fstest.MapFile{Data: data}
	}
	r.app, r.list = newApp()
	r.library = asset.Install(r.app)
	r.library.Mount(r.files)
	r.library.OnError(func(err error) { r.reports = append(r.reports, err.Error()) })
	r.app.Add(engine.Draw, func(s *engine.System) func() {
		r.Pen = NewCanvas(s).Screen(0)
		return func() { r.draw() }
	})
	r.frame()
	return r
}

func (r *fontRig) frame() {
	frame(r.t, r.app)
	r.list.Finish()
}

// width returns a text's width in the design units of the Go fonts.
func (r *fontRig) width(text string, font asset.Font) float32 {
	return r.Measure(text, TextStyle{Font: font, Size: 2048}).X
}

// reported checks that there has been one report for each of some phrases, and forgets them.
func (r *fontRig) reported(phrases ...string) {
	r.t.Helper()
	if !slices.EqualFunc(r.reports, phrases, strings.Contains) {
		r.t.Errorf("reported %q, want %q", r.reports, phrases)
	}
	r.reports = nil
}

func TestAnyFaceOfAnUnalignedCollectionCanBeChosen(t *testing.T) {
	r := newFontRig(t, map[string][]byte{"go.ttc": fontfile.Collection(fontfile.Variable(goregular.TTF, 100), gomono.TTF)})
	collection := asset.FontAt("go.ttc")
	regular := r.width("i", asset.Font{})
	for font, want := range map[asset.Font]float32{
		collection:                    regular,
		collection.Face(1):            r.width("W", collection.Face(1)),
		collection.Axis("wght", 650):  regular + 50,
		collection.Axis("wght", 5000): regular + 100,
	} {
		if got := r.width("i", font); got != want {
			t.Errorf("%v: i is %v wide, want %v", font, got, want)
		}
	}
	r.reported()
	if r.library.Font(collection).Value().NumGlyphs() == 0 {
		t.Error("the font for package sfnt has no glyphs")
	}

	for range 2 {
		if r.width("i", collection.Face(2)) != regular || r.width("i", collection.Axis("wdth", 80).Axis("wght", 900)) != regular+100 {
			t.Error("a mistaken choice does not give the nearest font")
		}
		r.frame()
	}
	r.reported(`font "go.ttc": it has no face 2; its faces are 0 to 1`, `it has no axis "wdth"; its axes are ["wght"]`)
}

func TestALanguageChoosesItsOwnGlyphs(t *testing.T) {
	const glyphI, glyphW = 76, 58
	substitution := fontfile.Layout("locl", fontfile.Lookup{Type: 1, Subtable: []uint16{2, 8, 1, glyphW, 1, 1, glyphI}})
	const scriptOffset, listsSize = 18, 12
	turkish := fontfile.Pack([]uint16{0, 1}, []byte("TRK "), []uint16{10, 0, 0xffff, 1, 0})
	table := slices.Concat(substitution[:scriptOffset], turkish, substitution[scriptOffset+listsSize:])
	table[7] += byte(len(turkish) - listsSize) // the offsets of the features and the lookups
	table[9] += byte(len(turkish) - listsSize)
	r := newFontRig(t, map[string][]byte{"font.ttf": fontfile.With(goregular.TTF, map[string][]byte{"GSUB": table})})
	font := asset.FontAt("font.ttf")
	for font, want := range map[asset.Font]string{font: "i", font.Language("de"): "i", font.Language("tr"): "W"} {
		if r.width("i", font) != r.width(want, asset.Font{}) || r.width("iЖ", font) != r.width(want+"Ж", asset.Font{}) {
			t.Errorf("%v does not draw i as %s", font, want)
		}
	}
	r.reported()
}

func TestAMissingCharacterIsReportedOnceWithItsFont(t *testing.T) {
	r := newFontRig(t, map[string][]byte{"mono.ttf": gomono.TTF})
	mono := asset.FontAt("mono.ttf")
	r.draw = func() {
		r.Text("a漢b漢", engine.Vec2{}, TextStyle{Font: mono})
		r.Text("漢", engine.Vec2{}, TextStyle{Font: mono, Bold: true})
		r.Text("漢", engine.Vec2{}, TextStyle{})
		r.Text("漢", engine.Vec2{}, TextStyle{Font: mono.Or(asset.FontAt("lost.ttf"))})
	}
	r.frame()
	r.frame()
	if len(r.list.Order) != 7 {
		t.Errorf("%d glyphs are drawn", len(r.list.Order))
	}
	r.reported(`font "mono.ttf" cannot draw U+6F22 '漢'`, "the built-in font cannot draw U+6F22", `"lost.ttf"`)

	r.width("あいうえおかきくけこ", mono)
	r.reported("あ", "い", "う", "え", "お", "か", "no more")
}

func TestAListFollowsTheFileOfAnyMember(t *testing.T) {
	onlyDigits := fontfile.Pack([]uint16{0, 1, 3, 10}, uint32(12), []uint16{12, 0}, []uint32{28, 0, 1, '0', '9', 19})
	r := newFontRig(t, map[string][]byte{"digits.ttf": fontfile.With(goregular.TTF, map[string][]byte{"cmap": onlyDigits}), "rest.ttf": gomono.TTF})
	rest := asset.FontAt("rest.ttf")
	list := asset.FontAt("digits.ttf").Or(rest)
	for _, data := range [][]byte{gomono.TTF, goregular.TTF} {
		r.files["rest.ttf"].Data = data
		if err := r.library.Reload(list); err != nil {
			t.Fatal(err)
		}
		r.frame()
		for _, text := range []string{"i", "ї"} { // one is plain, and one is shaped and cached
			if got, want := r.width("1"+text, list), r.width("1", asset.Font{})+r.width(text, rest); got != want {
				t.Errorf("1%s is %v wide, want %v", text, got, want)
			}
		}
	}
	if r.width("iї", list) != r.width("iї", asset.Font{}) {
		t.Error("the old file is still in use")
	}
	r.reported()
}

// Variable fonts add a device table to each kerning pair's value, and most set USE_TYPO_METRICS.
func TestAVariableFontKeepsItsKerningAndItsHheaMetrics(t *testing.T) {
	const a, v = 36, 57 // glyphs of Go Regular
	kerning := fontfile.Lookup{Type: 2, Subtable: []uint16{1, 12, 0x44, 0, 1, 18, 1, 1, a, 1, v, 1<<16 - 256, 0}}
	os2 := fontfile.Tables(goregular.TTF)["OS/2"]
	os2[63] |= 1 << 7
	binary.BigEndian.PutUint16(os2[68:], 4000) // sTypoAscender
	file := fontfile.With(fontfile.Variable(goregular.TTF, 100), map[string][]byte{"GPOS": fontfile.Layout("kern", kerning), "OS/2": os2})
	r := newFontRig(t, map[string][]byte{"font.ttf": file})
	for _, font := range []asset.Font{asset.FontAt("font.ttf"), asset.FontAt("font.ttf").Axis("wght", 700)} {
		if gap := r.width("AV", font) - r.width("VA", font); gap != -256 {
			t.Errorf("%v: AV is kerned by %v", font, gap)
		}
		if got, want := r.Measure("\n", TextStyle{Font: font}), r.Measure("\n", TextStyle{}); got != want {
			t.Errorf("%v: two lines are %v, want %v", font, got, want)
		}
	}
	r.reported()
}

// compositeBomb returns a font in which each glyph is eight copies of the one before.
func compositeBomb() []byte {
	tables := fontfile.Tables(goregular.TTF)
	const moreComponents = 0x20
	var glyf []byte
	loca := []uint16{0, 0}
	for id := range binary.BigEndian.Uint16(tables["maxp"][4:]) {
		glyf = append(glyf, fontfile.Pack([]int16{-1, 0, 0, 0, 0}, slices.Repeat([]uint16{moreComponents, id, 0}, 7), []uint16{0, id, 0})...)
		loca = append(loca, uint16(len(glyf)/2))
	}
	return fontfile.With(goregular.TTF, map[string][]byte{"glyf": glyf, "loca": fontfile.Pack(loca)})
}

func TestABrokenFontGivesOneErrorAndTheBuiltInFont(t *testing.T) {
	tables := fontfile.Tables(gomono.TTF)
	without := func(tag string) []byte { return fontfile.With(gomono.TTF, map[string][]byte{tag: nil}) }
	scrambled := slices.Repeat([]byte{0x7f}, len(tables["glyf"]))
	for want, data := range map[string][]byte{
		"cut short":             gomono.TTF[:len(gomono.TTF)/2],
		"1 to 1024 faces":       []byte("ttcf\x00\x01\x00\x00\xff\xff\xff\xff"),
		"missing table cmap":    without("cmap"),
		"metrics":               without("hhea"),
		"list of glyphs":        without("loca"),
		"glyphs cannot be read": fontfile.With(gomono.TTF, map[string][]byte{"glyf": scrambled}),
		"too many points":       compositeBomb(),
	} {
		r := newFontRig(t, map[string][]byte{"bad.ttf": data})
		font := asset.FontAt("bad.ttf")
		for _, font := range []asset.Font{font, font.Face(1), font.Or(font)} {
			if r.width("iї漢", font) < r.width("iї", asset.Font{}) || r.width("i", font) != r.width("i", asset.Font{}) {
				t.Errorf("%s: the built-in font does not stand in", want)
			}
		}
		if len(r.reports) != 1 || !strings.Contains(r.reports[0], want) || !strings.Contains(r.reports[0], `"bad.ttf"`) {
			t.Errorf("reported %q, want %q", r.reports, want)
		}
	}
}

func TestDamageThatLeavesAFontOfUseIsReportedOnce(t *testing.T) {
	beyondTheLast := fontfile.Pack([]uint16{0, 1, 3, 10}, uint32(12), []uint16{12, 0}, []uint32{28, 0, 1, 'A', 'V', 60000})
	noise := slices.Repeat([]byte{0, 1, 0x7f}, 20)
	for want, changes := range map[string]map[string][]byte{
		"GPOS table cannot be read": {"GPOS": noise},
		"GSUB table cannot be read": {"GSUB": noise},
		"kern table cannot be read": {"kern": noise},
		"draw U+0041 'A'":           {"cmap": beyondTheLast},
	} {
		r := newFontRig(t, map[string][]byte{"worn.ttf": fontfile.With(goregular.TTF, changes)})
		for _, text := range []string{"AV", "AVЖ"} {
			if r.width(text, asset.FontAt("worn.ttf")) != r.width(text, asset.Font{}) {
				t.Errorf("%s: %s has the wrong width", want, text)
			}
		}
		r.reported(want)
	}
}

// The first release drew all of these fonts, and took only the glyphs that it could not read from the built-in one.
func TestDamageCostsOnlyThePartThatItIsIn(t *testing.T) {
	const glyphA = 36
	tables := fontfile.Tables(gomono.TTF)
	changed := func(tag string, at int, values ...any) map[string][]byte {
		table := slices.Clone(tables[tag])
		copy(table[at:], fontfile.Pack(values...))
		return map[string][]byte{tag: table}
	}
	start := int(binary.BigEndian.Uint32(tables["loca"][4*glyphA:]))
	noLayers := fontfile.Pack([]uint16{0, 0}, []uint32{14, 14}, uint16(0))
	for name, c := range map[string]struct {
		changes map[string][]byte
		lostA   bool
		report  []string
	}{
		"too many contours":     {changed("glyf", start, int16(30000)), true, []string{"glyph 36"}},
		"contours out of order": {changed("glyf", start+10, uint16(5000)), true, []string{"glyph 36"}},
		"contains itself":       {changed("glyf", start, []int16{-1, 0, 0, 0, 0, 0, glyphA, 0}), true, []string{"glyph 36"}},
		"outside its table":     {changed("loca", 4*glyphA, uint32(1<<30)), true, []string{"glyph 35"}},
		"COLR":                  {map[string][]byte{"COLR": {0, 1, 2}}, false, []string{"COLR"}},
		"no CPAL":               {map[string][]byte{"COLR": noLayers}, false, []string{"CPAL"}},
		"maxp's version":        {changed("maxp", 0, uint32(7)), false, nil},
		"a spare cmap":          {changed("cmap", 16, uint32(2)), false, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFontRig(t, map[string][]byte{"worn.ttf": fontfile.With(gomono.TTF, c.changes), "mono.ttf": gomono.TTF})
			worn := asset.FontAt("worn.ttf")
			mono := asset.FontAt("mono.ttf")
			source := mono
			if c.lostA {
				source = asset.Font{}
			}
			if r.library.Load(worn) != nil || r.width("iї", worn) != r.width("iї", mono) || r.width("A", worn) != r.width("A", source) {
				t.Error("the wrong font is drawn")
			}
			r.reported(c.report...)
		})
	}
}

// useFont draws and edits text in a font, which may be broken in any way.
func useFont(t *testing.T, data []byte) {
	t.Helper()
	r := newFontRig(t, map[string][]byte{"any.ttf": data})
	file := asset.FontAt("any.ttf")
	r.draw = func() {
		for _, font := range []asset.Font{file, file.Face(1).Or(file.Axis("wght", 700))} {
			for _, text := range []string{"AV -120", "fie\u0301\t\u00ad שָׁלוֹם سلام क्षि น้ำ\n👍🏽"} {
				style := TextStyle{Font: font, Wrap: 60}
				r.Text(text, engine.Vec2{X: 9, Y: 9}, style)
				layout := r.Layout(text, style)
				if index := layout.Left(layout.CaretAt(layout.Caret(5).Min)); index < 0 || index > len(text) {
					t.Errorf("a caret has the index %d", index)
				}
			}
		}
	}
	r.frame()
	for _, report := range r.reports {
		if !strings.Contains(report, "any.ttf") {
			t.Errorf("%q lacks the path", report)
		}
	}
}

func FuzzFont(f *testing.F) {
	for _, path := range []string{"../engine/asset/internal/decode/testdata/triangle.otf", "../engine/asset/internal/decode/testdata/triangle.ttc"} {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	if data, err := os.ReadFile(fontfile.Find("NotoSansHebrew-Regular.ttf")); err == nil {
		f.Add(fontfile.Variable(data, 10))
	}
	f.Fuzz(useFont)
}

var (
	damageRounds = flag.Int("damage", 20, "how many damaged copies of a font to try")
	damageFont   = flag.String("damagefont", "", "the font to damage, in place of Go Regular")
)

// Most of a font's bytes are outlines, so random damage is aimed at each table in turn.
func TestDamagedFontsNeverPanic(t *testing.T) {
	original := fontfile.Variable(goregular.TTF, 10)
	if *damageFont != "" {
		var err error
		if original, err = os.ReadFile(*damageFont); err != nil {
			t.Fatal(err)
		}
	}
	tags := slices.Sorted(maps.Keys(fontfile.Tables(original)))
	for round := range *damageRounds {
		random := rand.New(rand.NewPCG(7, uint64(round)))
		tag := tags[round%len(tags)]
		table := fontfile.Tables(original)[tag]
		for range min(1+random.IntN(8), len(table)) {
			table[random.IntN(1+random.IntN(len(table)))] = byte(random.Uint32())
		}
		t.Run(fmt.Sprint(round, tag), func(t *testing.T) { useFont(t, fontfile.With(original, map[string][]byte{tag: table})) })
	}
}
