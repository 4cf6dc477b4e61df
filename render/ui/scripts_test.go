//go:build cgo && linux && !static

package ui_test

import (
	"image"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/opengl"
	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
	"github.com/colonnade-engine/colonnade/render/ui"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

// notoFonts returns a list of the Noto fonts for some scripts. Any error of the library then fails the test, such
// as for a character that no font has.
func (r *rig) notoFonts(names ...string) (list asset.Font) {
	r.t.Helper()
	library := asset.Install(r.app)
	for _, script := range names {
		name := "NotoSans" + script + "-Regular.ttf"
		if script == "CJK" {
			name = "NotoSansCJK-Regular.ttc"
		}
		library.Mount(fontfile.Installed(r.t, name))
		list = list.Or(asset.FontAt(name))
	}
	library.OnError(func(err error) { r.t.Error(err) })
	if err := library.Load(list); err != nil {
		r.t.Fatal(err)
	}
	return list
}

// ringed returns a nine-slice of concentric rings with cut corners. The last colour fills its middle.
func (r *rig) ringed(path string, rings ...uint32) ui.NineSlice {
	border := len(rings) + 1
	side := 2*border + 1
	sprite := r.paint(path, side, side, func(x, y int) render.Color {
		x = min(x, side-1-x)
		y = min(y, side-1-y)
		if depth := min(x, y, x+y-2); depth >= 0 {
			return render.Hex(rings[min(depth, len(rings)-1)])
		}
		return render.Color{}
	})
	b := uint8(border)
	return ui.NineSlice{Normal: sprite, Border: ui.Border{Left: b, Top: b, Right: b, Bottom: b}}
}

// inkIn returns the bounds, in pixels, of the black in a part of the picture, and its longest horizontal stroke.
func (p picture) inkIn(r render.Rect) (bounds image.Rectangle, stroke int) {
	for y := int(r.Min.Y * p.density); y < int(r.Max.Y*p.density); y++ {
		run := 0
		for x := int(r.Min.X * p.density); x < int(r.Max.X*p.density); x++ {
			run++
			if c := p.NRGBAAt(x, y); max(c.R, c.G, c.B) > 110 {
				run = 0
				continue
			}
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			stroke = max(stroke, run)
		}
	}
	return bounds, stroke
}

var samples = []struct {
	script, text        string
	rightToLeft, joined bool
}{
	{"Latin", "The old bridge has fallen, so find another way across the river before the first snow comes.", false, false},
	{"Arabic", "سقط الجسر القديم، فابحث عن طريق آخر لعبور النهر خلال 12 يومًا، قبل أن يتساقط الثلج على الجبال.", true, true},
	{"Hebrew", "הגשר הישן נפל, אז מצאו דרך אחרת לחצות את הנהר (Nile) תוך 12 ימים, לפני השלג.", true, false},
	{"Devanagari", "पुराना पुल गिर गया है, इसलिए पहली बर्फ़ पड़ने से पूर्व नदी पार करने का कोई दूसरा रास्ता ढूँढ़िए, क्षत्रिय।", false, true},
	{"Thai", "สะพานเก่าพังลงแล้ว จงหาทางอื่น เพื่อข้ามแม่น้ำ ก่อนที่หิมะแรกจะตก และน้ำจะกลายเป็นน้ำแข็ง", false, false},
	{"Japanese", "古い橋が落ちてしまった。初雪が降る前に、川を渡る「別の道」を探そう。", false, false},
}

func TestSixScriptsWrapInASkinnedMenu(t *testing.T) {
	const (
		size    = 16
		line    = 22
		density = 2
	)
	r := newRig(t, grid)
	r.size = vec(640, 480)
	window := r.open(opengl.Options{Offscreen: true})
	row := r.ringed("row", 0xe6d2a6)
	r.Theme = ui.Theme{
		Font: r.notoFonts("", "Arabic", "Hebrew", "Devanagari", "Thai", "CJK"), Size: size,
		Text: render.Hex(0x1c1208), Accent: render.Hex(0x2f9be0), Shade: render.Hex(0x23404a),
		Panel: render.Hex(0xf3e4c2), Control: render.Hex(0xe0cba0),
		Skin: ui.Skin{
			Scale:   2,
			Panel:   r.ringed("panel", 0x2a160c, 0xd9a441, 0x8a4f24, 0x8a4f24, 0x5c3317, 0xdcc595, 0xf3e4c2),
			Button:  r.ringed("button", 0x5c3317, 0xf0c870, 0xd9a441),
			Field:   r.ringed("field", 0x8a4f24, 0xfffaf0),
			Bar:     r.ringed("bar", 0x5c3317, 0xdcc595),
			BarFill: r.ringed("fill", 0x5c3317, 0x8fcf6a),
			Row:     ui.NineSlice{Focused: row.Normal, Border: row.Border},
		},
	}
	name := "שלום Ada 123"
	r.describe = func(r *rig) {
		r.Panel(ui.Panel{Width: 610, Layout: ui.Layout{Gap: 12}}, func() {
			for i := 0; i < len(samples); i += 2 {
				r.Row(ui.Layout{VAlign: ui.Top, Gap: 24}, func() {
					for j, s := range samples[i : i+2] {
						r.Column(ui.Layout{Gap: 4}, func() {
							r.Bar(s.script, float32(i+j+1)/6, render.Color{})
							r.Label(s.text)
						})
					}
				})
			}
			r.Row(ui.Layout{}, func() {
				r.TextField("Name", &name, 40)
				r.Spring()
				r.buttons("続ける", "رجوع")
			})
		})
	}
	r.settle()
	for range 5 {
		r.with(input.KeyLeftShift, input.KeyArrowRight)
	}
	p := r.shoot(window, density)
	p.save(t)

	for _, s := range samples {
		box := r.rect(s.text)
		lines := int(box.Size().Y) / line
		if lines < 2 || lines > 4 {
			t.Errorf("%s has %d lines", s.script, lines)
		}
		for i := range lines {
			// Look a little beyond both sides, and leave out the marks of neighbouring lines.
			ink, _ := p.inkIn(render.RectAt(box.Min.X-5, box.Min.Y+float32(i*line)+6, box.Size().X+10, line-12))
			start := float32(ink.Min.X)/density - box.Min.X
			end := box.Max.X - float32(ink.Max.X)/density
			if s.rightToLeft {
				start, end = end, start
			}
			if start < -2 || start > size*0.7 || end < -2 || i < lines-1 && end > box.Size().X/2 {
				t.Errorf("line %d of %s starts %v from its side, and ends %v from the other", i, s.script, start, end)
			}
		}
		// A stroke that is longer than any one letter shows that letters have joined.
		if _, stroke := p.inkIn(box); s.joined != (stroke > 1.25*size*density) {
			t.Errorf("the longest stroke of %s is %d pixels", s.script, stroke)
		}
	}
	expect(t, "allocations", allocs.PerRun(3, r.settle), 0)
}

func TestMixedTextIsSelectedInPiecesAndCutAtItsEnd(t *testing.T) {
	text := "abc אבג דהו"
	long := "אבג" + strings.Repeat(" ", 200) + "ד"
	r := newRig(t, grid)
	window := r.open(opengl.Options{Offscreen: true})
	r.Theme = ui.Theme{Font: r.notoFonts("", "Hebrew"), Panel: plain.Text, Control: plain.Text, Text: plain.Shade, Accent: plain.Accent}
	r.box(300, func() {
		r.TextField("", &text, 99)
		r.buttons(long)
	})
	r.tap(input.KeyHome)
	for range 9 { // into the first Hebrew word, which is at the right
		r.with(input.KeyLeftShift, input.KeyArrowRight)
	}
	p := r.shoot(window, 2)
	field := r.rect("")
	selected := plain.Text.Lerp(plain.Accent, 0.45)
	pieces := 0
	for x := float32(1); x < field.Max.X; x++ {
		if y := field.Center().Y + 9; p.at(vec(x, y)) == selected && p.at(vec(x-1, y)) != selected {
			pieces++
		}
	}
	expect(t, "the pieces of the selection", pieces, 2)

	button := r.rect(long)
	ellipsis, _ := p.inkIn(render.RectAt(5, button.Min.Y+4, 145, 26))
	word, _ := p.inkIn(render.RectAt(150, button.Min.Y+4, 145, 26))
	if ellipsis.Empty() || ellipsis.Dy() > word.Dy()/2 {
		t.Errorf("the ink at the button's left is %v and at its right %v, so the ellipsis is not at the left", ellipsis, word)
	}
}
