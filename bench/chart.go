package main

import (
	"bytes"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// The charts have no background. They use middle tones, which are legible on white and on black.

// rgb returns the opaque colour 0xRRGGBB.
func rgb(hex uint32) color.Color {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func grey() color.Color { return rgb(0x787f88) }

func setFont(style *text.Style, size vg.Length) {
	style.Color = grey()
	style.Font = font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// newPanel returns an empty plot with a title and a faint grid. A chart has several panels.
func newPanel(title string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text = title
	p.Title.Padding = 6
	setFont(&p.Title.TextStyle, 13)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		setFont(&axis.Tick.Label, 10)
		axis.Width = 0
		axis.Tick.Width = 0
	}
	faint := draw.LineStyle{Color: color.NRGBA{R: 128, G: 128, B: 128, A: 64}, Width: 0.5}
	p.Add(&plotter.Grid{Vertical: faint, Horizontal: faint})
	return p
}

// logAxis makes an axis logarithmic. It widens the axis to the nearest powers of base, and
// puts a tick at each power, with unit after its label. The plot must have its data already.
func logAxis(axis *plot.Axis, base float64, unit string) {
	low := math.Floor(math.Log(axis.Min) / math.Log(base))
	high := max(math.Ceil(math.Log(axis.Max)/math.Log(base)), low+1)

	var ticks plot.ConstantTicks
	for power := low; power <= high; power++ {
		value := math.Pow(base, power)
		label := commas(int(value))
		if value < 1 {
			label = "1/" + commas(int(math.Round(1/value)))
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label + unit})
	}

	axis.Min = math.Pow(base, low)
	axis.Max = math.Pow(base, high)
	axis.Scale = plot.LogScale{}
	axis.Tick.Marker = ticks
}

// A legendEntry is a name in a chart's legend, with samples of its line and its marks.
type legendEntry struct {
	name    string
	samples []plot.Thumbnailer
}

// drawChart returns an SVG of the panels in a grid, between a line of legend and a caption. The
// caption replaces the axes' labels, which the library pads far too widely. Lengths are in points.
func drawChart(panels [][]*plot.Plot, entries []legendEntry, caption string, height vg.Length) ([]byte, error) {
	const width, legendHeight = 720, 26
	svg := vgsvg.New(width, height)
	canvas := draw.New(svg)

	// The library stacks a legend's entries. To put them in a row, each is a legend of its own.
	x := vg.Length(8)
	for _, entry := range entries {
		legend := plot.NewLegend()
		setFont(&legend.TextStyle, 10)
		legend.Top = true
		legend.Left = true
		legend.XOffs, legend.YOffs = x, -4
		legend.ThumbnailWidth = 18
		legend.Add(entry.name, entry.samples...)
		legend.Draw(canvas)
		x += legend.TextStyle.Width(entry.name) + 34 // the name, its sample and a gap
	}

	style := text.Style{XAlign: text.XCenter, Handler: plot.DefaultTextHandler}
	setFont(&style, 11)
	canvas.FillText(style, vg.Point{X: width / 2, Y: 6}, caption)

	tiles := draw.Tiles{
		Rows: len(panels), Cols: len(panels[0]),
		PadTop: legendHeight, PadBottom: 28, PadLeft: 6, PadRight: 10, PadX: 12, PadY: 16,
	}
	for i, row := range panels {
		for j, panel := range row {
			panel.Draw(tiles.At(canvas, j, i))
		}
	}

	var out bytes.Buffer
	if _, err := svg.WriteTo(&out); err != nil {
		return nil, err
	}
	// Few readers have the font that the text was measured in, so name others that have its metrics.
	return []byte(strings.ReplaceAll(out.String(), "Liberation Sans", "Liberation Sans,Arial,Helvetica,sans-serif")), nil
}
