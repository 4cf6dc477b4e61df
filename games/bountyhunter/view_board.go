package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file draws the board next to the arena: the clock, the scores and the key help. A Hunter is one player's data
// for this frame. Its Stash is its score, and its Pocket is the value that it carries and has not yet scored. u and
// unit are Layout.Unit, the factor that scales all sizes to the window.
//
// Places are rects: at(x, y) is the point at those fractions of the width and height, split cuts off a top part of the
// given height, and left keeps a fraction of the width. memo formats a text again only when its argument changes.
// Colours such as card, wall and muted come from view_palette.go, and shade dims one.

const (
	warningSeconds = 10 // seconds left at which the clock turns red

	// The sizes of a row of the scoreboard, in points before they are scaled by Layout.Unit.
	rowWidth    = 104 // the least
	shortestRow = 17
	tallRow     = 54 // from this height, a row has a second line of text
	tallestRow  = 72

	rowGlide = 12 // how quickly a row moves to its new rank: its speed is this many times the distance left, a second
)

// drawClock draws the game's name, and the time left as a number and as a bar.
func drawClock(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	match := engine.ReadResource[Match](s.Sim())
	layout := engine.ReadResource[Layout](s)
	pen := render.NewCanvas(s).Screen(boardLayer)
	goal := memo(func(stash float32) string { return fmt.Sprintf("First to stash %g", stash) })
	return func() {
		u := layout.Unit
		left := secondsLeft(s, match.Clock)
		color := white
		if left <= warningSeconds {
			color = red
		}
		text, bar := layout.Clock.split(38 * u)
		bar.H = 3 * u
		pen.Text("BOUNTYHUNTER", text.at(0, 0), render.TextStyle{Size: 15 * u, Bold: true, Color: gold})
		pen.Text(goal(rules.Match.Stash), text.at(0, 0.84),
			render.TextStyle{Size: 12 * u, Color: muted, VAlign: render.Baseline})
		pen.Numbers("%d:%02d", text.at(1, 0.8),
			render.TextStyle{Size: 36 * u, Bold: true, Color: color, Align: render.Right, VAlign: render.Baseline}, left/60, left%60)
		bar.draw(pen, u, render.Material{Fill: card})
		bar.left(1-match.Clock.Fraction()).draw(pen, u, render.Material{Fill: shade(color, 0.7)})
	}
}

// table is a grid of rows, filled one column after another.
type table struct {
	area          rect
	columns, rows int
	height        float32 // of a row
}

// fitTable makes room for n rows, or else for as many as stay legible. It uses few columns, but adds more where
// the area is wide enough for each to be twice rowWidth.
func fitTable(area rect, n int, unit float32) table {
	rows := max(1, int(area.H/(shortestRow*unit))) // the most that fit in a column
	columns := min((n+rows-1)/rows, max(1, int(area.W/(rowWidth*unit))))
	columns = max(columns, int(area.W/(2*rowWidth*unit)), 1)
	rows = min(rows, max(1, (n+columns-1)/columns)) // shares the rows evenly among the columns
	return table{area: area, columns: columns, rows: rows, height: min(area.H/float32(rows), tallestRow*unit)}
}

// cell returns the rectangle of the row at a column and a line, which may be fractions while the row glides.
func (t table) cell(place engine.Vec2) rect {
	gap := t.height / 9
	pitch := (t.area.W + 2*gap) / float32(t.columns) // from one column to the next; columns are two gaps apart
	return rect{
		X: t.area.X + place.X*pitch,
		Y: t.area.Y + place.Y*t.height,
		W: pitch - 2*gap,
		H: t.height - gap,
	}
}

// ranking is what the scoreboard remembers between frames.
type ranking struct {
	order  []*Hunter
	places [engine.MaxSeats]engine.Vec2 // by seat: the column and line of its row
}

// drawScores ranks the seats. If not all fit, it shows the leaders and the human at this window (Hunter.Local).
func drawScores(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	hunters := engine.ReadResource[Hunters](s)
	layout := engine.ReadResource[Layout](s)
	pen := render.NewCanvas(s).Screen(boardLayer)
	pause := engine.PauseOf(s.Sim())
	r := engine.Local[ranking](s)
	return func() {
		r.order = r.order[:0]
		for i := range hunters.Seats {
			r.order = append(r.order, &hunters.Seats[i])
		}
		slices.SortStableFunc(r.order, func(a, b *Hunter) int { return cmp.Compare(b.Stash, a.Stash) })

		t := fitTable(layout.Scores, len(r.order), layout.Unit)
		last := t.columns*t.rows - 1 // the index of the table's last cell
		humanTakesLast := slices.IndexFunc(r.order, (*Hunter).Local) >= last
		for rank, h := range slices.Backward(r.order) { // from the last up, so that a rising row is drawn over those that it passes
			slot := min(rank, last)
			place := &r.places[h.Seat]
			target := engine.Vec2{X: float32(slot / t.rows), Y: float32(slot % t.rows)}
			if place.X != target.X || pause.On() { // a row glides only within its column, and only during play
				*place = target
			}
			*place = place.Lerp(target, min(1, rowGlide*s.Delta()))
			// If there are too many rows, the last cell goes to the human.
			if rank < last || h.Local() || rank == last && !humanTakesLast {
				drawRow(pen, t.cell(*place), layout.Unit, rank+1, h, rules)
			}
		}
	}
}

// drawRow draws one seat's row: its stash as a bar, and beyond that, fainter, its pocket. u is the layout's
// Unit.
func drawRow(pen render.Pen, row rect, u float32, rank int, h *Hunter, rules *Rules) {
	paint := render.Material{Fill: card}
	if h.Local() {
		paint = render.Material{Fill: card.Lerp(h.Color, 0.12), Outline: h.Color, OutlineWidth: 1.2 * u}
	}
	row.draw(pen, min(6*u, row.H/5), paint)

	tall := row.H >= tallRow*u
	inner := rect{row.X + 5*u, row.Y, row.W - 10*u, row.H}
	if tall {
		inner = row.inset(8 * u)
	}
	text, bar := inner.split(inner.H - clamp(row.H/9, 2*u, 5*u))
	bar.draw(pen, bar.H, render.Material{Fill: night})
	bar.left((h.Stash+h.Pocket)/rules.Match.Stash).draw(pen, bar.H, render.Material{Fill: shade(h.Color, 0.38)})
	bar.left(h.Stash/rules.Match.Stash).draw(pen, bar.H, render.Material{Fill: h.Color})

	size := clamp(row.H*0.5, 11*u, 17*u)
	line := float32(0.52) // the middle of the name's line, as a fraction of text's height
	color := h.Color
	if !h.Life.Alive() {
		color = shade(color, 0.65)
	}
	indent := engine.Vec2{X: 1.45 * size} // leaves room for the rank
	if tall {
		line = 0.22
		notes := render.TextStyle{Size: 11 * u, Color: muted, VAlign: render.Middle}
		pen.Text(h.playStyle(), text.at(0, 0.68).Add(indent), notes)
		notes.Align = render.Right
		notes.Color = gold
		if h.Pocket >= 1 {
			pen.Numbers("+%d", text.at(1, 0.68), notes, int(h.Pocket))
		}
	}
	pen.Numbers("%d", text.at(0, line), render.TextStyle{Size: 0.85 * size, Color: muted, VAlign: render.Middle}, rank)
	pen.Text(h.Name, text.at(0, line).Add(indent), render.TextStyle{Size: size, Bold: true, Color: color, VAlign: render.Middle})
	pen.Numbers("%d", text.at(1, line), render.TextStyle{Size: size, Bold: true, Align: render.Right, VAlign: render.Middle}, int(h.Stash))
}

// playStyle describes how a seat plays, for the scoreboard.
func (h *Hunter) playStyle() string {
	if h.Human != nobody {
		return "human"
	}
	return map[Strategy]string{
		None: "drifts about", Balanced: "weighs its chances",
		First: "takes the first", Nearest: "takes the nearest", Richest: "takes the richest",
	}[h.Strategy]
}

// hint is a piece of key help.
type hint struct {
	keys *[]input.Key // points into the settings, so that the help follows a rebinding
	text string
}

// drawHelp shows the keys of play under the scores.
func drawHelp(s *engine.System) func() {
	rules := engine.ReadResource[Rules](s.Sim())
	keys := keysOf(s)
	devices := engine.ReadResource[input.Devices](s)
	hunters := engine.ReadResource[Hunters](s)
	layout := engine.ReadResource[Layout](s)
	pen := render.NewCanvas(s).Screen(boardLayer)
	people := engine.ReadResource[People](s.Sim())
	general := []hint{
		{&keys.Pause, "pause"}, {&keys.Fullscreen, "fullscreen"}, {&keys.Debug, "sensors"},
		{&keys.QuickSave, "save"}, {&keys.QuickLoad, "load"},
	}
	playing := append([]hint{{&keys.Forward, "forward"}, {&keys.Left, "left"}, {&keys.Right, "right"}}, general...)
	watching := append([]hint{{&keys.TakeControl, "take a seat"}}, general...)
	return func() {
		switch {
		case hunters.Local() != nil:
			drawHints(pen, devices, layout.Help, layout.Unit, playing)
		case rules.Cheats && !people.Online:
			drawHints(pen, devices, layout.Help, layout.Unit, watching)
		default:
			drawHints(pen, devices, layout.Help, layout.Unit, general)
		}
	}
}

// drawHints lays hints out in lines, each helpLine high, within an area, for as long as they fit.
func drawHints(pen render.Pen, devices *input.Devices, area rect, u float32, hints []hint) {
	style := render.TextStyle{Size: 12 * u, Color: muted, VAlign: render.Middle}
	at := engine.Vec2{Y: helpLine * u * 0.6}
	for _, h := range hints {
		name := keyName(devices, *h.keys)
		width := keycapWidth(pen, name, u) + 5*u + pen.Measure(h.text, style).X
		if at.X > 0 && at.X+width > area.W {
			at = engine.Vec2{Y: at.Y + helpLine*u}
		}
		if at.Y > area.H {
			return
		}
		pen.Text(h.text, drawKeycap(pen, area.at(0, 0).Add(at), name, u), style)
		at.X += width + 12*u
	}
}

func keycapStyle(u float32) render.TextStyle {
	return render.TextStyle{Size: 11 * u, Bold: true, Color: wall, Align: render.Center, VAlign: render.Middle}
}

func keycapWidth(pen render.Pen, name string, u float32) float32 {
	return max(19*u, pen.Measure(name, keycapStyle(u)).X+9*u)
}

// drawKeycap draws a key whose left edge has its middle at the point at. It returns where the text after the
// key begins.
func drawKeycap(pen render.Pen, at engine.Vec2, name string, u float32) engine.Vec2 {
	key := rect{at.X, at.Y - 9.5*u, keycapWidth(pen, name, u), 19 * u}
	key.draw(pen, 4*u, render.Material{Fill: card, Outline: steel})
	pen.Text(name, key.at(0.5, 0.5), keycapStyle(u))
	return key.at(1, 0.5).Add(engine.Vec2{X: 5 * u})
}
