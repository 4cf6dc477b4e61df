package render

import "testing"

func TestARectGrowsAndShrinksToItsMiddle(t *testing.T) {
	for margin, want := range map[float32]Rect{
		2:   RectAt(8, 18, 14, 8),
		-1:  RectAt(11, 21, 8, 2),
		-3:  RectAt(13, 22, 4, 0),
		-50: RectAt(15, 22, 0, 0),
	} {
		if got := RectAt(10, 20, 10, 4).Grow(margin); got != want {
			t.Errorf("by %v: got %v, want %v", margin, got, want)
		}
	}
}
