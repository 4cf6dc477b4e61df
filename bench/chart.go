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

// The charts have no background, and use middle tones, which read on white and on black.

func tone(rgb uint32) color.Color {
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
}

func ink() color.Color { return tone(0x787f88) }

func lettering(style *text.Style, size vg.Length) {
	style.Color, style.Font = ink(), font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func newPanel(title string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.Title.Padding = title, 6
	lettering(&p.Title.TextStyle, 13)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		lettering(&axis.Tick.Label, 10)
		axis.Width, axis.Tick.Width = 0, 0
	}
	faint := draw.LineStyle{Color: color.NRGBA{128, 128, 128, 64}, Width: 0.5}
	p.Add(&plotter.Grid{Vertical: faint, Horizontal: faint})
	return p
}

// logAxis widens an axis that holds its data to the next powers of base, and marks each.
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
	axis.Min, axis.Max = math.Pow(base, low), math.Pow(base, high)
	axis.Scale, axis.Tick.Marker = plot.LogScale{}, ticks
}

// A key is one entry of a chart's legend.
type key struct {
	name    string
	samples []plot.Thumbnailer
}

// drawChart lays the panels out in a grid, between a line of legend and a caption. The caption
// stands for the axes' labels, which the library pads far too widely.
func drawChart(panels [][]*plot.Plot, keys []key, caption string, height vg.Length) ([]byte, error) {
	const width, legendHeight = 720, 26
	svg := vgsvg.New(width, height)
	all := draw.New(svg)

	x := vg.Length(8)
	for _, k := range keys {
		legend := plot.NewLegend()
		lettering(&legend.TextStyle, 10)
		legend.Top, legend.Left, legend.XOffs, legend.YOffs, legend.ThumbnailWidth = true, true, x, -4, 18
		legend.Add(k.name, k.samples...)
		legend.Draw(all)
		x += legend.TextStyle.Width(k.name) + 34
	}

	style := text.Style{XAlign: text.XCenter, Handler: plot.DefaultTextHandler}
	lettering(&style, 11)
	all.FillText(style, vg.Point{X: width / 2, Y: 6}, caption)

	tiles := draw.Tiles{
		Rows: len(panels), Cols: len(panels[0]),
		PadTop: legendHeight, PadBottom: 28, PadLeft: 6, PadRight: 10, PadX: 12, PadY: 16,
	}
	for i, row := range panels {
		for j, panel := range row {
			panel.Draw(tiles.At(all, j, i))
		}
	}
	var out bytes.Buffer
	if _, err := svg.WriteTo(&out); err != nil {
		return nil, err
	}
	// Few readers have the font that the text was measured in, but these have its metrics.
	return []byte(strings.ReplaceAll(out.String(), "Liberation Sans", "Liberation Sans,Arial,Helvetica,sans-serif")), nil
}
