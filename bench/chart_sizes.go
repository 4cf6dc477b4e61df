package main

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// sizeChart draws cost against working-set size, for workloads with 32 bytes to an entity.
func sizeChart(r report) ([]byte, error) {
	var ticks plot.ConstantTicks
	for _, n := range r.sizes() {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: byteSize(32 * n)})
	}
	var panels [][]*plot.Plot
	keys := make([]key, len(r.impls()))
	for _, names := range [][]string{{"iterate", "random", "frame"}, {"spawn", "despawn", "add-remove"}} {
		var row []*plot.Plot
		for _, name := range names {
			p := newPanel(name)
			for i := len(keys) - 1; i >= 0; i-- { // Colonnade is first, and goes on top
				var points plotter.XYs
				for _, n := range r.sizes() {
					points = append(points, plotter.XY{X: float64(n), Y: r.find(name, n).results[i].NsPerEntity})
				}
				line, dots, err := plotter.NewLinePoints(points)
				if err != nil {
					return nil, err
				}
				impl := r.impls()[i]
				line.LineStyle, dots.GlyphStyle = lookOf(impl)
				p.Add(line, dots)
				keys[i] = key{impl, []plot.Thumbnailer{line, dots}}
			}
			p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, ticks
			logAxis(&p.Y, 4, "")
			row = append(row, p)
		}
		panels = append(panels, row)
	}
	return drawChart(panels, keys, "Nanoseconds per entity, against the working set at 32 bytes an entity. Lower is better.", 560)
}

// lookOf tells the lines apart by shape as well as by colour. The baselines are dashed.
func lookOf(impl string) (draw.LineStyle, draw.GlyphStyle) {
	line, dot := draw.LineStyle{Color: ink(), Width: 1.1}, draw.GlyphStyle{Radius: 2.6, Shape: draw.CrossGlyph{}}
	switch impl {
	case colonnadeName:
		line.Color, line.Width, dot.Shape, dot.Radius = tone(0xe8590c), 2.6, draw.CircleGlyph{}, 3.2
	case sparseName:
		line.Color, dot.Shape = tone(0xbf8f00), draw.BoxGlyph{}
	case slicesName:
		line.Dashes, dot.Radius = []vg.Length{5, 2}, 0
	case "objects":
		line.Dashes, dot.Radius = []vg.Length{1.5, 2}, 0
	case arkName:
		line.Color, dot.Shape = tone(0x2f81f7), draw.PyramidGlyph{}
	case "arche":
		line.Color, dot.Shape = tone(0x12a4b4), draw.TriangleGlyph{}
	case "volt":
		line.Color, dot.Shape = tone(0x2f9e44), draw.SquareGlyph{}
	case "unitoftime":
		line.Color, dot.Shape = tone(0x9a6bf0), draw.RingGlyph{}
	case "go-gameengine-ecs":
		line.Color, dot.Shape = tone(0xdb5aa0), draw.PlusGlyph{}
	}
	dot.Color = line.Color
	return line, dot
}

func byteSize(bytes int) string {
	switch {
	case bytes >= 1<<20:
		return fmt.Sprintf("%d MB", bytes>>20)
	case bytes >= 1<<10:
		return fmt.Sprintf("%d KB", bytes>>10)
	}
	return fmt.Sprintf("%d B", bytes)
}
