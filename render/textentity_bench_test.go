package render

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// BenchmarkFloatingNumbers times all that a frame costs before GL, when every number in it changes. They are drawn by a pen
// or as entities, and entities may also swell and shrink.
func BenchmarkFloatingNumbers(b *testing.B) {
	plain := TextStyle{Size: 16, Align: Center, VAlign: Middle}
	outlined := plain
	outlined.OutlineWidth = 1.5
	fading := outlined
	fading.Color = Hex(0xffffff).Alpha(0.5)
	for _, n := range []int{5000, 50_000} {
		for _, tc := range []struct {
			name  string
			add   func(*engine.App, []engine.Vec2, TextStyle)
			style TextStyle
		}{
			{"calls", drawNumbers, plain},
			{"calls-outlined", drawNumbers, outlined},
			{"entities", spawnNumbers, plain},
			{"entities-outlined", spawnNumbers, outlined},
			{"entities-outlined-fading-scaled", spawnScaledNumbers, fading},
		} {
			b.Run(fmt.Sprintf("n=%d/%s", n, tc.name), func(b *testing.B) {
				app, list := newApp()
				tc.add(app, scatter(n), tc.style)
				race(b, n, app, list, func() {})
			})
		}
	}
}

// scatter returns n places on the default screen.
func scatter(n int) (places []engine.Vec2) {
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		places = append(places, engine.Vec2{X: (random.Float32() - 0.5) * 1200, Y: (random.Float32() - 0.5) * 680})
	}
	return places
}

func drawNumbers(app *engine.App, places []engine.Vec2, style TextStyle) {
	random := rand.New(rand.NewPCG(3, 4))
	app.Add(engine.Draw, func(s *engine.System) func() {
		pen := NewCanvas(s).World(0)
		return func() {
			var digits [20]byte
			for _, at := range places {
				pen.Text(string(strconv.AppendInt(digits[:0], random.Int64N(10_000), 10)), at, style)
			}
		}
	})
}

func spawnNumbers(app *engine.App, places []engine.Vec2, style TextStyle) {
	for _, at := range places {
		app.View().Spawn(engine.Position(at), Text{ShowZero: true, Style: style}, engine.Scale{X: 1, Y: 1})
	}
	random := rand.New(rand.NewPCG(3, 4))
	app.Add(engine.Draw, func(s *engine.System) func() {
		texts := archetype.NewQuery1[Text](s)
		return func() {
			for text := range texts.All() {
				text.Number = random.IntN(10_000)
			}
		}
	})
}

func spawnScaledNumbers(app *engine.App, places []engine.Vec2, style TextStyle) {
	spawnNumbers(app, places, style)
	random := rand.New(rand.NewPCG(5, 6))
	app.Add(engine.Draw, func(s *engine.System) func() {
		scales := archetype.NewQuery1[engine.Scale](s)
		return func() {
			for scale := range scales.All() {
				scale.X = 0.5 + 2.5*random.Float32()
				scale.Y = scale.X
			}
		}
	})
}
