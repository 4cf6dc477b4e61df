package main

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// sizeChart returns an SVG of the time per entity against the size of the working set. It shows six
// workloads whose entities have 32 bytes: a position and a velocity of 16 each.
func sizeChart(r report) ([]byte, error) {
	var panels [][]*plot.Plot
	var legend []legendEntry // the same for every panel
	for _, names := range [][]string{{"iterate", "random", "frame"}, {"spawn", "despawn", "add-remove"}} {
		var row []*plot.Plot
		for _, name := range names {
			panel, entries, err := sizePanel(r, name)
			if err != nil {
				return nil, err
			}
			row = append(row, panel)
			legend = entries
		}
		panels = append(panels, row)
	}
	return drawChart(panels, legend, "Nanoseconds per entity, against the working set at 32 bytes an entity. Lower is better.", 560)
}

// sizePanel plots one workload, with a line for each implementation (a way to store entities).
// The X values are numbers of entities, but their labels are in bytes.
func sizePanel(r report, workload string) (*plot.Plot, []legendEntry, error) {
	p := newPanel(workload)
	impls := r.impls()
	legend := make([]legendEntry, len(impls))
	for i, impl := range slices.Backward(impls) { // Colonnade is first, so it is drawn last, on top
		var points plotter.XYs
		for _, n := range r.sizes() {
			result, _ := r.find(workload, n).of(impl) // every implementation runs the chart's workloads at every size
			points = append(points, plotter.XY{X: float64(n), Y: result.NsPerEntity})
		}
		line, dots, err := plotter.NewLinePoints(points)
		if err != nil {
			return nil, nil, err
		}
		line.LineStyle, dots.GlyphStyle = styleOf(impl)
		p.Add(line, dots)
		legend[i] = legendEntry{name: impl, samples: []plot.Thumbnailer{line, dots}}
	}

	var ticks plot.ConstantTicks
	for _, n := range r.sizes() {
		ticks = append(ticks, plot.Tick{Value: float64(n), Label: byteSize(32 * n)})
	}
	p.X.Scale = plot.LogScale{}
	p.X.Tick.Marker = ticks
	logAxis(&p.Y, 4, "") // a tick at each power of 4
	return p, legend, nil
}

// styleOf returns the style of an implementation's line and of its dots. They differ in shape
// as well as in colour. Plain slices and heap objects are dashed, and have no dots.
func styleOf(impl string) (draw.LineStyle, draw.GlyphStyle) {
	line := draw.LineStyle{Color: grey(), Width: 1.1}
	dot := draw.GlyphStyle{Radius: 2.6, Shape: draw.CrossGlyph{}}
	switch impl {
	case colonnadeName:
		line.Color = rgb(0xe8590c)
		line.Width = 2.6
		dot.Shape = draw.CircleGlyph{}
		dot.Radius = 3.2
	case sparseName:
		line.Color = rgb(0xbf8f00)
		dot.Shape = draw.BoxGlyph{}
	case slicesName:
		line.Dashes = []vg.Length{5, 2}
		dot.Radius = 0
	case "objects":
		line.Dashes = []vg.Length{1.5, 2}
		dot.Radius = 0
	case arkName:
		line.Color = rgb(0x2f81f7)
		dot.Shape = draw.PyramidGlyph{}
	case "arche":
		line.Color = rgb(0x12a4b4)
		dot.Shape = draw.TriangleGlyph{}
	case "volt":
		line.Color = rgb(0x2f9e44)
		dot.Shape = draw.SquareGlyph{}
	case "unitoftime":
		line.Color = rgb(0x9a6bf0)
		dot.Shape = draw.RingGlyph{}
	case "go-gameengine-ecs":
		line.Color = rgb(0xdb5aa0)
		dot.Shape = draw.PlusGlyph{}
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
