package ui

import (
	"math"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui/internal/edit"
)

// MaxText is the highest limit that a text field may have.
const MaxText = 4096

// alphabet is what a gamepad can spell with.
const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-_ "

// editor is the state of the text field that has the focus.
type editor struct {
	edit.Line
	spelling bool        // a gamepad is turning the character before the caret
	touched  float64     // the caret blinks from here
	offset   float32     // of the text, to keep the caret in view
	foot     engine.Vec2 // of the caret, as drawn
}

// TextField edits one line of text, which the user cannot make longer than limit code points.
// It reports whether they changed it, and whether they pressed Enter.
func (g *GUI) TextField(label string, text *string, limit int) (changed, entered bool) {
	if limit < 1 || limit > MaxText {
		misuse("TextField", label, "its limit is out of range", "use 1 to ui.MaxText")
	}
	n, was := g.add(field, label)
	changed = was.changed && was.text != *text
	if changed {
		*text = was.text
	}
	n.text = *text
	n.limit = limit
	return changed, was.fired
}

func newEditor(n *node, now float64) editor {
	e := editor{touched: now}
	if n.kind == field {
		e.follow(n)
	}
	return e
}

// follow notices when the game has changed the text.
func (e *editor) follow(n *node) {
	e.Limit = n.limit
	if e.Text != n.text {
		e.Text = n.text
		e.Move(len(n.text), false)
	}
}

// edit reports whether the field had a use for e.
func (g *GUI) edit(n *node, e input.Event, claim *input.Claim) bool {
	ed := &g.editor
	from, to := ed.Selection()
	switch {
	case e.Kind == input.Typed:
		ed.Insert(e.Text)
	case e.Kind == input.SelectAll:
		ed.Anchor = 0
		ed.Caret = len(ed.Text)
	case e.Kind == input.Copy || e.Kind == input.Cut:
		if from < to {
			claim.SetClipboard(ed.Text[from:to])
		}
		if e.Kind == input.Cut {
			ed.Erase(ed.Caret)
		}
	case e.Key.OnGamepad():
		if !ed.spell(e) {
			return false
		}
	case !ed.key(e):
		return false
	}
	ed.touched, ed.spelling = g.time, ed.spelling && e.Key.OnGamepad()
	n.text, n.changed = ed.Text, n.changed || n.text != ed.Text
	return true
}

func (e *editor) key(event input.Event) bool {
	from, to := e.Selection()
	word := event.Ctrl || event.Alt
	collapse := from < to && !event.Shift
	switch key := event.Key; {
	case key == input.KeyHome, key == input.KeyArrowLeft && event.Super:
		e.Move(0, event.Shift)
	case key == input.KeyEnd, key == input.KeyArrowRight && event.Super:
		e.Move(len(e.Text), event.Shift)
	case key == input.KeyArrowLeft && collapse:
		e.Move(from, false)
	case key == input.KeyArrowRight && collapse:
		e.Move(to, false)
	case key == input.KeyArrowLeft:
		e.Move(e.Before(word), event.Shift)
	case key == input.KeyArrowRight:
		e.Move(e.After(word), event.Shift)
	case key == input.KeyBackspace:
		e.Erase(e.Before(word))
	case key == input.KeyDelete:
		e.Erase(e.After(word))
	default:
		return key == input.KeySpace // it comes as text
	}
	return true
}

// spell enters text as an arcade machine does.
func (e *editor) spell(event input.Event) bool {
	switch m := meaningOf(event); {
	case m == accept && event.Kind == input.Down:
		e.spelling = !e.spelling
		if !e.spelling {
			return false // the second press enters the text
		}
		e.Move(len(e.Text), false)
		if e.Text == "" {
			e.Insert(alphabet[:1])
		}
	case m == erase:
		e.Erase(e.Before(false))
	case !e.spelling:
		return false
	case m == cancel:
		e.spelling = false
	case m == goUp:
		e.turn(1)
	case m == goDown:
		e.turn(-1)
	case m == goLeft && e.Before(false) > 0:
		e.Move(e.Before(false), false)
	case m == goRight && e.Caret == len(e.Text):
		e.Insert(alphabet[:1])
	case m == goRight:
		e.Move(e.After(false), false)
	}
	return true
}

func (e *editor) turn(by int) {
	e.Anchor = e.Before(false)
	i := 0
	if at := strings.Index(alphabet, e.Text[e.Anchor:e.Caret]); at >= 0 && e.Anchor < e.Caret {
		i = (at + by + len(alphabet)) % len(alphabet)
	}
	e.Insert(alphabet[i : i+1])
	e.Anchor = e.Caret
}

// wellOf returns the box around a field's text, and the part of it that the text may use.
func (l *look) wellOf(n *node) (box, inner rect) {
	box = n.part.inset(0, l.bar)
	if n.label == "" {
		box = n.rect
	}
	return box, box.inset(l.margin, 0)
}

// pointAt moves the caret to the place that is nearest to x.
func (g *GUI) pointAt(n *node, x float32, extend bool) {
	l := &g.look
	ed := &g.editor
	_, inner := l.wellOf(n)
	x += ed.offset - inner.Min.X
	// The font knows nothing of flags and joined emoji, so its answer is moved to a character's edge.
	place := l.pen.CaretAt(ed.Text, vec(x, 0), l.style(field))
	for at, c := range edit.Characters(ed.Text) {
		if at < place && place < at+len(c) {
			place = at + len(c)
		}
	}
	ed.Move(place, extend)
	ed.touched = g.time
	ed.spelling = false
}

func (g *GUI) paintField(n *node) {
	l := &g.look
	ed := &g.editor
	style := g.styleOf(n)
	box, inner := l.wellOf(n)
	l.pen.Shape(render.Box(box.Size().X, box.Size().Y).Rounded(l.round), box.Center(), 0,
		render.Material{Fill: l.well, Outline: g.lit(n, l.edge), OutlineWidth: l.ems(1.0 / 16)})
	if n.id != g.focus {
		l.fitted(n.text, inner, Start, style)
		return
	}
	caret := l.pen.Caret(ed.Text, ed.Caret, style).X
	room := inner.Size().X
	ed.offset = clamp(clamp(ed.offset, caret-room, caret), 0, l.width(ed.Text, field)-room)
	x := l.snap(inner.Min.X - ed.offset)
	y := l.snap(inner.Center().Y - l.ems(1.25)/2)
	ed.foot = vec(x+caret, y+l.ems(1.25))

	outer := l.clip(box.inset(l.bar, 0))
	anchor := ed.Anchor
	if ed.spelling {
		anchor = ed.Before(false)
	}
	if other := l.pen.Caret(ed.Text, anchor, style).X; anchor != ed.Caret {
		l.box(rect{vec(l.snap(x+min(caret, other)), y), vec(l.snap(x+max(caret, other)), ed.foot.Y)}, 0, l.well.Lerp(l.Accent, 0.45))
	}
	l.pen.Text(ed.Text, vec(x, inner.Center().Y), style)
	if _, phase := math.Modf(g.time - ed.touched); phase < 0.6 && !ed.spelling {
		l.box(rectAt(l.snap(x+caret), y, l.ems(0.1), l.ems(1.25)), 0, l.Accent)
	}
	l.pen = outer
}
