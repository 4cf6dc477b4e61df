package ui

import (
	"math"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/ui/internal/edit"
)

// This file implements the text field. Like every control, it is described anew in each frame as a node. Edits
// are recorded on the node that is on screen, which GUI.add returns as was in the next frame. A node's part is
// the rectangle beside its label. To spell is to enter text with a gamepad, one character at a time.
// g.look, often called l, is the theme. Its lengths are in points: ems converts from multiples of the text's
// size, barWidth is the smallest spacing, and snap rounds to whole pixels.

// MaxText is the highest limit that a text field may have, in code points.
const MaxText = 4096

// alphabet is what a gamepad can spell with.
const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-_ "

// editor is the state of the text field that has the focus. With a gamepad the user spells: up and down cycle
// the character before the caret through the alphabet.
//
// The embedded Line holds the Text, and the selection from Anchor to Caret, as byte offsets. Its Before and After
// return the offset one character from the caret, or one word if given true. Its Move extends the selection if
// given true. Its Erase deletes the selection, or if there is none, the text from the caret to an offset.
type editor struct {
	edit.Line
	spelling    bool        // a gamepad is spelling
	lastEdit    float64     // the time from which the caret blinks
	offset      float32     // how far the text is scrolled from its start, to keep the caret in view
	caretBottom engine.Vec2 // where the caret was last drawn
}

// TextField edits one line of text, which the user cannot make longer than limit code points.
// It reports whether the user changed the text, and whether the user pressed Enter.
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
	return changed, was.activated
}

// reset readies the editor for n, which has just got the focus.
func (e *editor) reset(n *node, now float64) {
	*e = editor{Line: edit.Line{Splitter: e.Splitter}, lastEdit: now}
	if n.kind == field {
		e.syncText(n)
	}
}

// syncText copies the field's limit into the editor, and its text too if the game has changed the text.
func (e *editor) syncText(n *node) {
	e.Limit = n.limit
	if e.Text != n.text {
		e.Text = n.text
		e.Move(len(n.text), false)
	}
}

// editField applies e to the focused text field n, and reports whether the field used it.
// claim carries the GUI's requests to the input system, here for the clipboard.
func (g *GUI) editField(n *node, e input.Event, cmd command, claim *input.Claim) bool {
	ed := &g.userOf(n).editor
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
		if !ed.spell(e, cmd) {
			return false
		}
	case !ed.handleKey(e, g.look.fieldLayout(ed.Text)):
		return false
	}

	ed.lastEdit = g.time
	ed.spelling = ed.spelling && e.Key.OnGamepad()
	n.changed = n.changed || n.text != ed.Text
	n.text = ed.Text
	return true
}

// handleKey moves the caret or erases for a keyboard key, and reports whether it used the key. layout is that of the
// text. An arrow moves the caret the way that it points, whichever way the text runs there.
func (e *editor) handleKey(event input.Event, layout render.TextLayout) bool {
	key := event.Key
	word := event.Ctrl || event.Alt
	leftwards := key == input.KeyArrowLeft
	arrow := leftwards || key == input.KeyArrowRight
	backwards := leftwards != layout.Line(0).RightToLeft // towards the start of the text
	switch {
	case key == input.KeyHome, arrow && event.Super && backwards:
		e.Move(0, event.Shift)
	case key == input.KeyEnd, arrow && event.Super:
		e.Move(len(e.Text), event.Shift)
	case arrow && e.Anchor != e.Caret && !event.Shift: // end the selection, and leave the caret at that side of it
		place := e.Caret
		if leftwards == (layout.Caret(e.Anchor).Min.X < layout.Caret(e.Caret).Min.X) {
			place = e.Anchor
		}
		e.Move(place, false)
	case arrow && word && backwards:
		e.Move(e.Before(true), event.Shift)
	case arrow && word:
		e.Move(e.After(true), event.Shift)
	case leftwards:
		e.Move(layout.Left(e.Caret), event.Shift)
	case arrow:
		e.Move(layout.Right(e.Caret), event.Shift)
	case key == input.KeyBackspace:
		e.Erase(e.Before(word))
	case key == input.KeyDelete:
		e.Erase(e.After(word))
	default:
		return key == input.KeySpace // a space is inserted by its Typed event, and must not press the field
	}
	return true
}

// spell applies a gamepad's event, entering text as on an arcade machine. It reports whether it used the
// event.
func (e *editor) spell(event input.Event, cmd command) bool {
	switch {
	case cmd == accept && event.Kind == input.Down:
		e.spelling = !e.spelling
		if !e.spelling {
			return false // the second press acts as Enter, which the caller handles
		}
		e.Move(len(e.Text), false)
		if e.Text == "" {
			e.Insert(alphabet[:1])
		}
	case cmd == erase:
		e.Erase(e.Before(false))
	case !e.spelling:
		return false
	case cmd == cancel:
		e.spelling = false
	case cmd == goUp:
		e.cycleCharacter(1)
	case cmd == goDown:
		e.cycleCharacter(-1)
	case cmd == goLeft && e.Before(false) > 0:
		e.Move(e.Before(false), false)
	case cmd == goRight && e.Caret == len(e.Text):
		e.Insert(alphabet[:1])
	case cmd == goRight:
		e.Move(e.After(false), false)
	}
	return true
}

// cycleCharacter replaces the character before the caret with a neighbour in alphabet: the next one if by is 1,
// and the previous one if by is -1.
func (e *editor) cycleCharacter(by int) {
	e.Anchor = e.Before(false)
	i := 0
	if at := strings.Index(alphabet, e.Text[e.Anchor:e.Caret]); at >= 0 && e.Anchor < e.Caret {
		i = (at + by + len(alphabet)) % len(alphabet)
	}
	e.Insert(alphabet[i : i+1])
	e.Anchor = e.Caret
}

// fieldBoxes returns the box around a field's text, and the part of it that the text may use.
func (l *resolvedTheme) fieldBoxes(n *node) (box, inner rect) {
	box = n.part.inset(0, l.barWidth)
	if n.label == "" {
		box = n.rect
	}
	return box, box.inset(max(l.margin, l.borderOf(&l.Skin.Field).X+l.strokeWidth), 0)
}

func (l *resolvedTheme) fieldLayout(text string) render.TextLayout {
	return l.pen.Layout(text, l.style(field))
}

// left returns the x of the left end of the text, which is line. The text starts at the side of inner that its
// direction gives.
func (e *editor) left(line render.TextLine, inner rect) float32 {
	if line.RightToLeft {
		return inner.Max.X - line.Bounds.Size().X + e.offset
	}
	return inner.Min.X - e.offset
}

// showCaret scrolls the text, which is line, just enough to keep a caret in a room of some width. caret is measured
// from the text's left end.
func (e *editor) showCaret(line render.TextLine, caret, room float32) {
	width := line.Bounds.Size().X
	if line.RightToLeft {
		caret = width - caret
	}
	e.offset = clamp(e.offset, caret-room, caret)
	e.offset = clamp(e.offset, 0, width-room)
}

// moveCaretTo moves the caret to the place that is nearest to x. If extend is set, the selection grows to
// there.
func (g *GUI) moveCaretTo(n *node, x float32, extend bool) {
	l := &g.look
	ed := &g.userOf(n).editor
	_, inner := l.fieldBoxes(n)
	layout := l.fieldLayout(ed.Text)
	ed.Move(layout.CaretAt(vec(x-ed.left(layout.Line(0), inner), 0)), extend)
	ed.lastEdit = g.time
	ed.spelling = false
}

func (g *GUI) paintField(n *node) {
	l := &g.look
	ed := &g.userOf(n).editor
	style := g.styleOf(n)
	box, inner := l.fieldBoxes(n)
	style.Color = g.textOn(&l.Skin.Field, n)
	if !l.drawPart(&l.Skin.Field, g.stateOf(n), box) {
		l.pen.Rect(render.Rect(box), l.cornerRadius,
			render.Material{Fill: l.wellColor, Outline: g.highlighted(n, l.edgeColor), OutlineWidth: l.ems(1.0 / 16)})
	}
	if !g.hasFocus(n) {
		align := Start
		if l.rightToLeft(n.text, style) {
			align = End
		}
		l.drawFitted(n.text, inner, align, style)
		return
	}

	layout := l.fieldLayout(ed.Text)
	caret := layout.Caret(ed.Caret).Min.X
	ed.showCaret(layout.Line(0), caret, inner.Size().X)
	x := l.snap(ed.left(layout.Line(0), inner))
	y := l.snap(inner.Center().Y - l.ems(1.25)/2)
	ed.caretBottom = vec(x+caret, y+l.ems(1.25))

	outer := l.clip(inner.inset(l.barWidth-l.margin, 0))
	anchor := ed.Anchor
	if ed.spelling {
		anchor = ed.Before(false)
	}
	l.selection = layout.AppendSelection(l.selection[:0], anchor, ed.Caret)
	for _, span := range l.selection { // text of mixed directions may have several
		box := rect{vec(l.snap(x+span.Min.X), y), vec(l.snap(x+span.Max.X), ed.caretBottom.Y)}
		l.drawBox(box, 0, l.wellColor.Lerp(l.Accent, 0.45))
	}

	l.pen.Text(ed.Text, vec(x, inner.Center().Y), style)
	_, blinkPhase := math.Modf(g.time - ed.lastEdit)
	if blinkPhase < 0.6 && !ed.spelling { // the caret shows for the first 0.6 of each second
		l.drawBox(rectAt(l.snap(x+caret), y, l.ems(0.1), l.ems(1.25)), 0, l.Accent)
	}
	l.pen = outer
}
