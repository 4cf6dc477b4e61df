package render

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

// BenchmarkDamageNumbers times the building of a frame in which every number is new, and reports the median.
func BenchmarkDamageNumbers(b *testing.B) {
	for _, n := range []int{5000, 50000} {
		for _, font := range []string{"", "NotoSans-Regular.ttf"} {
			b.Run(fmt.Sprintf("n=%d/kerned=%v", n, font != ""), func(b *testing.B) {
				style := TextStyle{Font: asset.FontAt(font), Align: Center, VAlign: Middle}
				random := rand.New(rand.NewPCG(1, 2))
				timeText(b, func(pen Pen) {
					for i := range n {
						var digits [20]byte
						number := string(strconv.AppendInt(digits[:0], random.Int64N(100000)-20000, 10))
						pen.Text(number, engine.Vec2{X: float32(40 + i%100*12), Y: float32(20 + i/100%50*13)}, style)
					}
				})
			})
		}
	}
}

// BenchmarkLabels times the building of a frame of 500 sentences that do not change.
func BenchmarkLabels(b *testing.B) {
	style := TextStyle{Font: asset.FontAt("NotoSans-Regular.ttf")}
	var labels []string
	for i := range 500 {
		labels = append(labels, fmt.Sprintf("The officer at gate %d will find a way to waver.", i))
	}
	timeText(b, func(pen Pen) {
		for i, label := range labels {
			pen.Text(label, engine.Vec2{X: 20, Y: float32(i)}, style)
		}
	})
}

// timeText reports the median time to build a frame that draw fills.
func timeText(b *testing.B, draw func(Pen)) {
	b.Helper()
	app, list := newApp()
	asset.Install(app).Mount(fontfile.Installed(b, "NotoSans-Regular.ttf"))
	asset.Install(app).OnError(func(err error) { b.Error(err) })
	app.Add(engine.Draw, func(s *engine.System) func() {
		pen := NewCanvas(s).Screen(0)
		return func() { draw(pen) }
	})
	build := func() {
		frame(b, app)
		list.Finish()
	}
	for range 4 { // until every buffer has grown
		build()
	}
	times := make([]time.Duration, 0, 1<<16)
	b.ReportAllocs()
	for b.Loop() {
		start := time.Now()
		build()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2]), "ns/op")
	b.ReportMetric(float64(len(list.Order)), "glyphs")
}
