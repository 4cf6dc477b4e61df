//go:build !js

package batch

import (
	"iter"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file lets the inspector's preview find the records behind an item, so that it can tell whose they are.

// The height of a text's box above its first baseline, and its depth below the last, in ems.
const boxAscent, boxDescent = 0.95, 0.25

// Word returns the index in List.Words at which a record starts.
func (r Ref) Word() int { return int(r & indexMask) }

// RecordsOf yields the records of an item that is neither text nor instances.
func (l *List) RecordsOf(item Ref) iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		record := item
		count := 1
		if item&isSpecial != 0 {
			s := &l.specials[item&indexMask]
			record = s.record
			count = max(s.series, 1)
		}
		for ; count > 0 && yield(record); count-- {
			record += SpriteWords // only a series has more than one, and it is of sprites
			if record&IsStyled != 0 {
				record++
			}
		}
	}
}

// AddTextBox adds the record of a transparent box that covers the text of an item.
func (l *List) AddTextBox(item Ref) Ref {
	t := &l.texts[l.specials[item&indexMask].text-1]
	width := t.Layout.Width
	height := boxAscent + float32(len(t.Layout.Lines)-1)*t.Pitch + boxDescent
	em := t.Scale.Mul(t.Size)
	middle := engine.Vec2{X: (0.5 - t.Align) * width * em.X, Y: (boxAscent - t.Drop - height/2) * em.Y}.Rotated(t.Angle)

	box, ref := l.Shape()
	box.X = t.X + middle.X
	box.Y = t.Y + middle.Y
	box.Angle = t.Angle
	box.Kind = Box
	box.Opacity = 255
	box.Geometry[0] = abs(width * em.X / 2)
	box.Geometry[1] = abs(height * em.Y / 2)
	return ref
}
