package main

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// ratioChart returns an SVG of Colonnade's speed in each workload, with a mark for each size, which
// is a number of entities. One panel is against the fastest peer (another ECS library), and one
// against the engine's own sparse-set storage.
func ratioChart(r report) ([]byte, error) {
	const rowHeight, margins = 22, 100 // in points; the margins hold the legend, the titles, the axis and the caption
	r = r.with(comparison.fastestPeer)
	height := vg.Length(margins + rowHeight*len(r.workloads()))

	peers, legend, err := ratioPanel(r, "Against the fastest peer", comparison.fastestPeer)
	if err != nil {
		return nil, err
	}
	sparse, _, err := ratioPanel(r, "Against sparse sets", named(sparseName))
	if err != nil {
		return nil, err
	}
	return drawChart([][]*plot.Plot{{peers, sparse}}, legend, "Colonnade's speed as a multiple of the other's. Right of 1×, Colonnade is faster.", height)
}

// ratioPanel plots the ratios of Colonnade's speed to that of the implementation that against
// picks. Each workload has a row, one unit high, from y = 0 downwards.
func ratioPanel(r report, title string, against rival) (*plot.Plot, []legendEntry, error) {
	p := newPanel(title)
	names := r.workloads()
	top, bottom := 0.5, 0.5-float64(len(names))

	// A vertical line at 1×, where both are equally fast.
	even, err := plotter.NewLine(plotter.XYs{{X: 1, Y: top}, {X: 1, Y: bottom}})
	if err != nil {
		return nil, nil, err
	}
	even.Color = grey()
	even.Width = 1.2
	p.Add(even)

	// One for each of a full run's four sizes.
	marks := []draw.GlyphStyle{
		{Color: rgb(0x2f9e44), Radius: 1.9, Shape: draw.CircleGlyph{}},
		{Color: rgb(0x2f81f7), Radius: 3, Shape: draw.PyramidGlyph{}},
		{Color: rgb(0xe8590c), Radius: 3.4, Shape: draw.CircleGlyph{}},
		{Color: rgb(0x9a6bf0), Radius: 2.8, Shape: draw.BoxGlyph{}},
	}
	var legend []legendEntry
	for i, n := range r.sizes() {
		var points plotter.XYs
		offset := 0.27 - 0.18*float64(i) // spreads the four sizes over a row, so that equal ratios do not hide each other
		for row, name := range names {
			if speed, _, ok := r.find(name, n).speed(against); ok {
				points = append(points, plotter.XY{X: speed, Y: -float64(row) + offset})
			}
		}
		dots, err := plotter.NewScatter(points)
		if err != nil {
			return nil, nil, err
		}
		dots.GlyphStyle = marks[i]
		p.Add(dots)
		legend = append(legend, legendEntry{name: commas(n) + " entities", samples: []plot.Thumbnailer{dots}})
	}

	var ticks plot.ConstantTicks
	for row, name := range names {
		ticks = append(ticks, plot.Tick{Value: -float64(row), Label: name})
	}
	p.Y.Tick.Marker = ticks

	base := 2.0
	if p.X.Max/p.X.Min > 64 { // at every power of 2, the labels would collide
		base = 4
	}
	logAxis(&p.X, base, "×")
	return p, legend, nil
}
