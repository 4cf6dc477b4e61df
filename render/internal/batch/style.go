package batch

import "unsafe"

// This file gives records a blend mode and a flash. Most records have neither, so a record has no room for them.
// A styled record follows one more word, which holds its style.

// Blend is a way to combine a quad's colour with what is already drawn.
type Blend uint8

// The blend modes. Alpha and Add share draw calls: with premultiplied alpha, to add is to cover by an alpha of zero.
const (
	Alpha Blend = iota
	Add
	Multiply
	Screen
)

// Style is how a record's colour is changed on its way to the picture. The zero Style changes nothing.
// The vertex shader reads it from a Word.
type Style struct {
	Flash RGBA // the colour to move towards; its alpha says how far
	Blend Blend
}

// This fails to compile unless a Style fits in a Word.
var _ [unsafe.Sizeof(Word{}) - unsafe.Sizeof(Style{})]struct{}

// Flags returns the flags that a Ref to a record of this style has. With IsStyled, the record needs a Word before it.
func (s Style) Flags() (flags Ref) {
	switch s.Blend {
	case Multiply:
		flags = multiplies
	case Screen:
		flags = screens
	case Add:
		flags = IsStyled
	case Alpha:
	}
	if s.Flash.A != 0 {
		flags |= IsStyled
	}
	return flags
}

// Word returns the word that goes before a record of this style.
func (s Style) Word() (word Word) {
	*(*Style)(unsafe.Pointer(&word)) = s // a Style fits, and holds no pointers
	return word
}

// Styled returns a Ref that draws a record in a style. It may add a copy of the record.
func (l *List) Styled(record Ref, style Style) Ref {
	flags := style.Flags()
	if flags&IsStyled == 0 {
		return record | flags
	}

	words := Ref(SpriteWords)
	if record&IsShape != 0 {
		words = ShapeWords
	}
	first := record & indexMask
	l.Words = append(l.Words, style.Word())
	styled := Ref(len(l.Words)) | record&^indexMask | flags
	l.Words = append(l.Words, l.Words[first:first+words]...)
	return styled
}

// blend returns the blend mode of the draw call that a record needs, which is never Add.
func (r Ref) blend() Blend {
	switch r & blendMask {
	case multiplies:
		return Multiply
	case screens:
		return Screen
	default:
		return Alpha
	}
}
