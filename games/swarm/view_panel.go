package main

import (
	"strconv"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws the statistics panel, which compares the swarm's two storages: archetype tables and sparse sets. A
// reading is the time that one tick or frame took, and a meter holds the latest readings.

// The panel's sizes, in points.
const (
	margin      = 16
	padding     = 14
	graphWidth  = 240 // a point for each reading
	graphHeight = 40
	panelHeight = 246
)

var (
	bright = render.Hex(0xeef1ff)
	dim    = render.Hex(0x8a90b0)

	helpStyle = render.TextStyle{Size: 11, Color: dim}
)

func (s Storage) color() render.Color {
	if s == Sparse {
		return render.Hex(0xffb347)
	}
	return render.Hex(0x4de8ff)
}

// newHelp returns a function that gives the line of help. It names the key as the player's layout does, if the font can.
func newHelp(s *engine.System, pen render.Pen) func() string {
	devices := engine.ReadResource[input.Devices](s)
	keys := engine.ReadResource[Settings](s).Keys.Switch
	if len(keys) == 0 {
		return func() string { return "No key switches the storage" }
	}
	var named, line string // the line is made again only when the layout changes the key's name
	return func() string {
		name := devices.KeyLabel(keys[0])
		if !pen.CanDraw(name, helpStyle) {
			name = keys[0].String()
		}
		if name != named {
			named = name
			line = "[" + name + "] switches the storage"
		}
		return line
	}
}

// drawPanel shows the count of entities, the two storages' tick times, and a graph each of ticks and frames.
func drawPanel(s *engine.System) func() {
	pen := render.NewCanvas(s).Screen(panelLayer)
	swarm := newSwarmReader(s.Sim(), s)
	rules := engine.ReadResource[Rules](s.Sim())
	ticks := engine.ReadResource[Outside](s).ticks // the meter of tick times
	help := newHelp(s, pen)
	var (
		frames    meter
		lastFrame time.Time  // Delta would hide how long a very slow frame took
		medians   [2]float32 // each storage's tick time, in milliseconds
	)
	return func() {
		now := time.Now()
		current := swarm.storage.Current()
		if !lastFrame.IsZero() {
			frames.add(now.Sub(lastFrame), current)
		}
		lastFrame = now

		const left, right = margin + padding, margin + padding + graphWidth
		pen.Rect(render.RectAt(margin, margin, graphWidth+2*padding, panelHeight), 10, render.Material{Fill: render.Hex(0x0d1022).Alpha(0.82)})
		var digits [32]byte // a string no longer than this is made without allocating
		entities := append(appendCount(digits[:0], swarm.count()), " entities"...)
		pen.Text(string(entities), at(left, 26), render.TextStyle{Size: 20, Bold: true, Color: bright})
		changes := append(appendCount(digits[:0], 3*rules.births()), " changes a tick"...) // as many come of age, and die, as are born
		pen.Text(string(changes), at(left, 52), render.TextStyle{Size: 12, Color: dim})

		for i, storage := range [...]Storage{Archetype, Sparse} {
			style := render.TextStyle{Size: 14, Color: storage.color().Alpha(0.55)}
			y := 74 + 18*float32(i)
			if storage == current {
				medians[i] = ticks.quantile(0.5, storage) // the other storage keeps its last median, for comparison
				style.Color = storage.color()
				style.Bold = true
			}
			pen.Text(storage.String(), at(left, y), style)
			style.Align = render.Right
			if medians[i] > 0 {
				pen.Text(string(append(appendMillis(digits[:0], medians[i]), " a tick"...)), at(right, y), style)
			}
		}
		drawGraph(pen, at(left, 116), "tick", ticks)
		drawGraph(pen, at(left, 178), "frame", &frames)
		pen.Text(help(), at(left, 241), helpStyle)
	}
}

// drawGraph draws a bar for each reading, newest on the right, under the median and the scale.
func drawGraph(pen render.Pen, corner engine.Vec2, name string, m *meter) {
	// The top of the scale is a power of two, which keeps it steady. It cuts off rare stalls, such as that of
	// a switch of storage.
	top := float32(0.25) // milliseconds
	high := 1.2 * m.quantile(0.95, Archetype, Sparse)
	for top < high {
		top *= 2
	}
	var digits [32]byte
	style := render.TextStyle{Size: 11, Color: bright}
	label := append(digits[:0], name...)
	label = append(label, ' ')
	label = appendMillis(label, m.quantile(0.5, Archetype, Sparse))
	pen.Text(string(label), corner, style)
	style.Color = dim
	style.Align = render.Right
	pen.Text(string(appendMillis(append(digits[:0], "0 to "...), top)), corner.Add(at(graphWidth, 0)), style)

	plot := render.RectAt(corner.X, corner.Y+16, graphWidth, graphHeight)
	pen.Rect(plot, 0, render.Material{Fill: bright.Alpha(0.05)})
	for i := range m.len() {
		r := m.ago(i)
		height := graphHeight * min(r.millis/top, 1)
		pen.Rect(render.RectAt(plot.Max.X-float32(i+1), plot.Max.Y-height, 1, height), 0, render.Material{Fill: r.storage.color()})
	}
}

func at(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }

// appendCount writes n, which is not negative, with commas.
func appendCount(text []byte, n int) []byte {
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	for i, digit := range digits {
		if i > 0 && (len(digits)-i)%3 == 0 {
			text = append(text, ',')
		}
		text = append(text, digit)
	}
	return text
}

func appendMillis(text []byte, millis float32) []byte {
	decimals := 2
	if millis >= 10 {
		decimals = 0
	}
	return append(strconv.AppendFloat(text, float64(millis), 'f', decimals, 32), " ms"...)
}
