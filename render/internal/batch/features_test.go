package batch

import (
	"image"
	"testing"
)

func TestARunNeedsOnlyTheFeaturesOfItsRecords(t *testing.T) {
	for _, tc := range []struct {
		name    string
		sprites []Sprite
		shapes  []Kind
		want    Features
	}{
		{"plain sprites", []Sprite{{}, {Angle: 1, FlipX: true}}, nil, HasSprites},
		{"one is tinted", []Sprite{{}, {Tint: RGBA{A: 9}}}, nil, HasSprites | HasTints},
		{"one is smooth", []Sprite{{}, {Smooth: true}}, nil, HasSprites | HasTints | HasSmooth},
		{"sprites and text", []Sprite{{}}, []Kind{Glyph}, HasSprites | HasTints | HasGlyphs},
		{"boxes", nil, []Kind{Box, 0}, HasBoxes},
		{"an arc", nil, []Kind{Arc}, HasBoxes | HasCurves},
	} {
		var l List
		l.Pixels = image.Pt(10, 10)
		l.Screen.Clip = image.Rectangle{Max: l.Pixels}
		l.AddView(l.Screen, 0, 0)
		for _, sprite := range tc.sprites {
			records, ref := l.Sprites(1)
			records[0] = sprite
			l.Call(Group(0, WorldCalls), 0, ref)
		}
		for _, kind := range tc.shapes {
			record, ref := l.Shape()
			record.Kind = kind
			l.Call(Group(0, WorldCalls), 0, ref)
		}
		l.Finish()
		if got := l.Survey(); got != tc.want {
			t.Errorf("%s: the features are %b, want %b", tc.name, got, tc.want)
		}
	}
}
