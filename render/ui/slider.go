package ui

import (
	"bytes"
	"math"
	"strconv"

	"github.com/colonnade-engine/colonnade/render"
)

// This file implements the slider. Like every control, it is described anew in each frame as a node. Input is
// recorded on the node that is on screen, which GUI.add returns as was in the next frame. A node's part is the
// rectangle beside its label. g.look, often called l, is the theme. Its lengths are in points: ems converts
// from multiples of the text's size, barWidth is the track's thickness, and snap rounds to whole pixels.

// sliderState is a slider's range and value.
type sliderState struct {
	value, low, high, step float64
	decimals               int // the most digits after the point that low, high or step has
	percent                bool
}

// Slider lets the user set *value from low to high, in steps. If the range is 0 to 1, it shows a percentage.
// It reports whether the user changed the value. A value that is out of range is left alone until the user
// moves the slider.
func (g *GUI) Slider(label string, value *float32, low, high, step float32) bool {
	s := sliderState{value: float64(*value), low: float64(low), high: float64(high), step: float64(step), percent: low == 0 && high == 1}
	s.decimals = max(decimals(low), decimals(high), decimals(step))
	v, changed := g.addSlider(label, s)
	changed = changed && float32(v) != *value
	if changed {
		*value = float32(v)
	}
	return changed
}

// IntSlider is [GUI.Slider] for whole numbers.
func (g *GUI) IntSlider(label string, value *int, low, high int) bool {
	v, changed := g.addSlider(label, sliderState{value: float64(*value), low: float64(low), high: float64(high), step: 1})
	changed = changed && int(v) != *value
	if changed {
		*value = int(v)
	}
	return changed
}

// addSlider adds a slider's node, and returns the value and whether the user moved it.
func (g *GUI) addSlider(label string, s sliderState) (value float64, changed bool) {
	if !(s.low <= s.high && s.step > 0) || !(s.high-s.low+s.step < math.MaxFloat64) { // negated so that NaN fails too
		misuse("Slider", label, "its range is backwards or not finite, or its step is not positive", "give low ≤ high and a step above 0")
	}
	n, was := g.add(slider, label)
	if was.changed {
		s.value = s.nearest(was.slider.value)
	}
	if math.IsNaN(s.value) {
		s.value = s.low
	}

	// Format the value only when it may have changed, so that a still slider allocates nothing.
	n.slider = s
	n.text = was.text
	if was.changed || s != was.slider {
		var buffer [64]byte
		if text := s.format(buffer[:0], s.value); string(text) != n.text {
			n.text = string(text)
		}
	}
	return s.value, was.changed
}

// decimals returns the number of digits after the point in the shortest form of v.
func decimals(v float32) int {
	var buffer [64]byte
	_, fraction, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], float64(v), 'f', -1, 32), []byte{'.'})
	return len(fraction)
}

// nearest returns the allowed value that is nearest to v: a whole number of steps from low, or high itself. The
// value is rounded to as many decimals as the slider's range and step have, so that a settings file gets 0.9
// and not 0.90000004.
func (s sliderState) nearest(v float64) float64 {
	stepped := s.low + math.Round((v-s.low)/s.step)*s.step
	if s.high-v < math.Abs(stepped-v) {
		return s.high
	}
	unit := math.Pow10(s.decimals)
	return clamp(math.Round(stepped*unit)/unit, s.low, s.high) + 0 // the sum turns −0 into 0
}

// format appends v to a buffer, as the slider shows it.
func (s sliderState) format(to []byte, v float64) []byte {
	const most = 4 // the most decimals that are shown
	if s.percent {
		return append(strconv.AppendFloat(to, 100*v, 'f', clamp(s.decimals-2, 0, most-2), 64), '%')
	}
	return strconv.AppendFloat(to, v, 'f', min(s.decimals, most), 64)
}

func (n *node) slideTo(v float64) {
	n.slider.value = n.slider.nearest(v)
	n.changed = true
}

// slideKey moves a slider, and reports whether it used cmd.
func (n *node) slideKey(cmd command) bool {
	s := &n.slider
	from := clamp(s.value, s.low, s.high)
	page := max((s.high-s.low)/10, s.step)
	switch cmd {
	case goLeft:
		n.slideTo(from - s.step)
	case goRight:
		n.slideTo(from + s.step)
	case pageUp:
		n.slideTo(from + page)
	case pageDown:
		n.slideTo(from - page)
	case goHome:
		n.slideTo(s.low)
	case goEnd:
		n.slideTo(s.high)
	default:
		return false
	}
	return true
}

// track returns the line that the middle of a slider's knob runs along. The room for the value
// depends on the range alone, so that the track stays still under the pointer.
func (l *resolvedTheme) track(n *node) rect {
	var buffer [64]byte
	digits := max(len(n.slider.format(buffer[:0], n.slider.low)), len(n.slider.format(buffer[:0], n.slider.high)), 4)
	room := l.ems(float32(digits)*0.6 + 1.2) // about 0.6 em for each digit, plus spacing
	reach := l.knobReach()
	room += reach - l.ems(0.5)
	return rectAt(n.part.Min.X+reach, l.snap(n.part.Center().Y-l.barWidth/2), max(n.part.Size().X-reach-room, 1), l.barWidth)
}

// knobReach returns the room that a knob needs at each end of its track.
func (l *resolvedTheme) knobReach() float32 { return max(l.ems(0.5), l.snap(l.knob.X/2)) }

// knobAt returns the x of the middle of a slider's knob.
func (l *resolvedTheme) knobAt(n *node, track rect) float32 {
	s := &n.slider
	if s.high <= s.low {
		return track.Min.X
	}
	return track.Min.X + l.snap(track.Size().X*float32(clamp((s.value-s.low)/(s.high-s.low), 0, 1)))
}

// grabKnob starts to drag a slider. The knob stays still if the pointer is on it, and otherwise jumps there.
func (g *GUI) grabKnob(n *node) {
	p := &g.pointer
	p.track = g.look.track(n)
	p.grip = p.at.X - g.look.knobAt(n, p.track)
	if max(p.grip, -p.grip) > g.look.knob.X/2 {
		p.grip = 0
		n.slideAlong(p.track, p.at.X)
	}
}

// slideAlong moves a slider's knob to x.
func (n *node) slideAlong(track rect, x float32) {
	n.slideTo(n.slider.low + (n.slider.high-n.slider.low)*float64((x-track.Min.X)/track.Size().X))
}

func (g *GUI) paintSlider(n *node) {
	l := &g.look
	skin := &l.Skin
	st := g.stateOf(n)
	line := l.track(n)
	x := l.knobAt(n, line)

	track := l.boxAround(line.Center(), vec(line.Size().X, l.sizeOf(&skin.Track, line.Size()).Y))
	filled := track
	filled.Max.X = x
	if !l.drawPart(&skin.Track, st, track) {
		l.drawBox(track, l.barWidth, g.highlighted(n, l.edgeColor))
	}
	if !l.drawPart(&skin.TrackFill, st, filled) {
		l.drawBox(filled, l.barWidth, g.highlighted(n, l.Accent))
	}
	if center := vec(x, line.Center().Y); !l.drawPart(&skin.Knob, st, l.boxAround(center, l.knob)) {
		l.drawBox(rectAround(center, l.knob.X, l.knob.Y), l.em, g.faded(n, l.Text))
	}

	style := g.styleOf(n)
	if skin.Row.Text == (render.Color{}) {
		style.Color = g.faded(n, l.dimColor)
	}
	l.drawFitted(n.text, rect{vec(line.Max.X+l.knobReach(), n.part.Min.Y), n.part.Max}, End, style)
}
