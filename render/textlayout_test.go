package render

import (
	"math"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func TestALayoutFollowsTheAlignmentsAndTheSpacing(t *testing.T) {
	r := newFontRig(t, map[string][]byte{"mono.ttf": gomono.TTF})
	const text = "one two three"
	style := TextStyle{Font: asset.FontAt("mono.ttf"), Size: 2048}
	cell := r.Measure("x", style)
	style.Wrap = 8 * cell.X
	style.LineSpacing = 2
	style.Align = Right
	style.VAlign = Bottom
	cells := func(left, top, right, bottom float32) Rect {
		return Rect{Min: engine.Vec2{X: left * cell.X, Y: top * cell.Y}, Max: engine.Vec2{X: right * cell.X, Y: bottom * cell.Y}}
	}

	layout := r.Layout(text, style)
	if got := r.Measure(text, style); layout.Lines() != 2 || got != cells(0, 0, 7, 3).Max {
		t.Fatalf("%d lines measure %v", layout.Lines(), got)
	}
	if got, want := layout.Line(0), (TextLine{End: 8, Bounds: cells(-7, -3, 0, -2)}); got != want {
		t.Errorf("the first line is %v, want %v", got, want)
	}
	if got, want := layout.Caret(8), cells(-5, -1, -5, 0); got != want {
		t.Errorf("the caret at the wrap is %v, want %v", got, want)
	}
	if got, want := layout.AppendSelection(nil, 10, 4), []Rect{cells(-3, -3, 1, -2), cells(-5, -1, -3, 0)}; !slices.Equal(got, want) {
		t.Errorf("the selection is %v, want %v", got, want)
	}
	nan := float32(math.NaN())
	for _, c := range []struct {
		x, y float32
		want int
	}{{-5.9, -1.6, 1}, {-3.1, -1.4, 10}, {99, -99, 7}, {1e30, 1e30, 13}, {nan, nan, 0}} {
		if got := layout.CaretAt(cells(c.x, c.y, 0, 0).Min); got != c.want {
			t.Errorf("a click at %v, %v gives %d, want %d", c.x, c.y, got, c.want)
		}
	}
	if got := r.Caret(text, 9, style); got != cells(1, 2, 0, 0).Min || r.CaretAt(text, got, style) != 9 {
		t.Errorf("Pen.Caret is at %v, which is not measured from the top left", got)
	}
}

func TestTheArrowKeysFollowTheParagraphsDirection(t *testing.T) {
	r := newFontRig(t, nil)
	for direction, want := range map[TextDirection][]int{AutoDirection: {0, 2, 4, 5}, RightToLeft: {0, 2, 4, 5}, LeftToRight: {5, 4, 2, 0}} {
		layout := r.Layout("אב!", TextStyle{Direction: direction})
		got := []int{layout.CaretAt(engine.Vec2{X: 999})}
		for range 3 {
			got = append(got, layout.Left(got[len(got)-1]))
		}
		if !slices.Equal(got, want) || layout.Right(got[1]) != got[0] || layout.Line(0).RightToLeft == (direction == LeftToRight) {
			t.Errorf("in direction %d, the carets from the right are %v, want %v", direction, got, want)
		}
	}
}

func TestATextFitsInItsOwnWidth(t *testing.T) {
	r := newFontRig(t, nil)
	for size := float32(0.1); size < 300; size *= 1.1 {
		for _, text := range []string{"Two words", "Два слова"} {
			style := TextStyle{Size: size}
			want := r.Measure(text, style)
			style.Wrap = want.X
			if got := r.Measure(text, style); got != want {
				t.Errorf("%q at %v measures %v, want %v", text, size, got, want)
			}
		}
	}
}

func TestTheZeroLayoutIsEmpty(t *testing.T) {
	var l TextLayout
	if l.Lines()+l.CaretAt(engine.Vec2{X: 1})+l.Left(1)+l.Right(1) != 0 || l.Caret(1) != (Rect{}) || l.AppendSelection(nil, 0, 1) != nil {
		t.Error("it is not")
	}
}

func TestAFrameOfKnownTextAllocatesNothing(t *testing.T) {
	r := newFontRig(t, map[string][]byte{"mono.ttf": gomono.TTF})
	style := TextStyle{Font: asset.FontAt("mono.ttf").Or(asset.FontAt("mono.ttf")), Wrap: 80}
	var selection []Rect
	r.draw = func() {
		var room [32]byte
		text := string(append(room[:0], "Привет, שלום 12"...)) // on the stack
		r.Text(text, r.Measure(text, style), style)
		r.Text("Plain words that wrap", r.Caret(text, 4, style), style)
		r.Text("Bold", engine.Vec2{}, TextStyle{Bold: true})
		layout := r.Layout(text, style)
		selection = layout.AppendSelection(selection[:0], layout.Left(14), r.CaretAt(text, engine.Vec2{}, style))
	}
	r.frame()
	r.frame()
	if n := allocs.PerRun(10, r.frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
