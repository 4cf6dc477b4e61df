package ui_test

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/render/ui"
)

// BenchmarkFrame measures a whole frame before GL, with copies of the settings menu on show.
func BenchmarkFrame(b *testing.B) {
	for _, look := range []string{"plain", "skinned"} {
		for _, menus := range []int{1, 10} {
			b.Run(fmt.Sprint(look, "/menus=", menus), func(b *testing.B) {
				s := newSettings()
				r := newRig(b, func(r *rig) {
					for range menus {
						s.describe(r)
					}
				})
				if look == "skinned" {
					border := ui.Border{Left: 2, Top: 2, Right: 2, Bottom: 2}
					r.Theme.Skin = everyPart(ui.NineSlice{Normal: r.paint("art", 12, 12, texelColor), Border: border})
				}
				r.settle()
				b.ReportAllocs()
				for b.Loop() {
					r.frames(1)
				}
			})
		}
	}
}
