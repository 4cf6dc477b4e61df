package batch

import (
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
)

// This file defines the records. A record describes one quad, in the exact memory layout that the vertex shader
// reads. All of a frame's records lie end to end in List.Words, which is uploaded to the GPU as it is.

// Word is the unit in which the vertex shader fetches records.
type Word [4]uint32

// Kind says what a Shape is. The GLSL sources have copies of these numbers.
type Kind uint8

// The kinds, each with the meaning of Shape.Geometry.
const (
	Box      Kind = 1 + iota // half width, half height
	Triangle                 // three corners
	Arc                      // x and y radius, hole as a fraction of them, first angle, sweep
	Glyph                    // width and height, then a cell of the glyph atlas: x, y, width, height

	// The other kinds of glyph, which text_quads.go describes.
	ColorGlyph
	GlyphOutline
	GlyphShadow
)

// RGBA is a colour, not premultiplied.
type RGBA struct{ R, G, B, A uint8 }

// Region is a rectangle of texels.
type Region struct{ X, Y, W, H uint16 }

// Sprite is the record of a textured quad. It holds the values of a render.Sprite unchanged, and the vertex
// shader applies the defaults and finds the frame.
type Sprite struct {
	X, Y, Angle float32
	Frame       uint16
	Image       uint16 // the image's number in the texture atlas

	Size, Anchor engine.Vec2

	Region       Region
	Tint         RGBA
	FlipX, FlipY bool
	Smooth       bool
	Gap          uint8 // texels between the frames of a sheet
}

// Shape is the record of a shape or a glyph. Lengths are in world or screen units, whichever the shape is drawn
// in. A glyph is the exception: it is placed by its top left corner, in pixels, to stay on the pixel grid.
type Shape struct {
	X, Y, Angle float32
	Kind        Kind
	Opacity     uint8
	_           uint16

	Geometry     [6]float32
	OutlineWidth float32 // zero means one screen point
	GlowRadius   float32

	Fill, Outline, Glow RGBA
	Round               float32 // corner radius
}

// The sizes of the records, in words.
const (
	SpriteWords = 3
	ShapeWords  = 4
)

// This fails to compile unless the records have those sizes.
var (
	_ [unsafe.Sizeof([SpriteWords]Word{})]byte = [unsafe.Sizeof(Sprite{})]byte{}
	_ [unsafe.Sizeof([ShapeWords]Word{})]byte  = [unsafe.Sizeof(Shape{})]byte{}
)

// Ref names a record. Its low bits are the index of the record's first word, and its high bits are flags.
type Ref uint32

// The flags that say what a record is. The GLSL sources have copies of them.
const (
	IsStyled Ref = 1 << 25 // the word before the record holds its [Style]
	IsSprite Ref = 1 << 28
	IsShape  Ref = 1 << 29

	kindMask = IsStyled | IsSprite | IsShape
)

// MaxWords is the most words that a Ref can reach.
const MaxWords = int(IsStyled)

const (
	multiplies Ref = 1 << 26 // the record is drawn with the blend mode Multiply
	screens    Ref = 1 << 27 // the record is drawn with the blend mode Screen
	onScreen   Ref = 1 << 30 // the record is in screen coordinates
	isSpecial  Ref = 1 << 31 // the index is into List.specials (text, instances, clipping or a shader), not List.Words

	blendMask = multiplies | screens
	indexMask = IsStyled - 1
)

// reserve returns room for n records after the end of l.Words, without lengthening it.
// Records and styles hold no pointers, which makes the cast sound.
func reserve[R Sprite | Shape](l *List, n int) []R {
	var record R
	words := n * int(unsafe.Sizeof(record)/unsafe.Sizeof(Word{}))
	l.Words = grow(l.Words, words+1) // one more, so that the index below exists even if n is 0
	return unsafe.Slice((*R)(unsafe.Pointer(&l.Words[:cap(l.Words)][len(l.Words)])), n)
}

// grow returns s with space for n more. It doubles, so that a growing scene seldom allocates.
func grow[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make([]T, 0, max(2*cap(s), len(s)+n)), s...)
}

// extend returns s lengthened by n, and the new part, which holds stale values.
func extend[T any](s []T, n int) (all, added []T) {
	all = grow(s, n)[:len(s)+n]
	return all, all[len(s):]
}

// Sprites adds n records that hold stale values, and returns the first one's Ref.
// They are valid until the next record is added.
func (l *List) Sprites(n int) ([]Sprite, Ref) {
	records := reserve[Sprite](l, n)
	first := len(l.Words)
	l.Words = l.Words[:first+n*SpriteWords]
	return records, Ref(first) | IsSprite
}

// Shapes is like [List.Sprites], but adds shape records.
func (l *List) Shapes(n int) ([]Shape, Ref) {
	records := reserve[Shape](l, n)
	first := len(l.Words)
	l.Words = l.Words[:first+n*ShapeWords]
	return records, Ref(first) | IsShape
}

// Shape adds one record, which is zero.
func (l *List) Shape() (*Shape, Ref) {
	records, ref := l.Shapes(1)
	records[0] = Shape{}
	return &records[0], ref
}

// AddWords adds n words that hold stale values, and returns the first one's index. Fill them through [RecordsAt].
func (l *List) AddWords(n int) (first int) {
	first = len(l.Words)
	l.Words, _ = extend(l.Words, n)
	return first
}

// Records is a series of records of one kind in List.Words, or of the styles before them.
type Records[R Sprite | Shape | Style] struct {
	first  unsafe.Pointer
	stride uintptr // in bytes
}

// RecordsAt returns n records, from the one that first refers to, which start stride words apart. n must not be 0.
// They are valid until the next record is added.
func RecordsAt[R Sprite | Shape | Style](l *List, first Ref, n, stride int) Records[R] {
	var record R
	words := l.Words[first&indexMask:]
	_ = words[(n-1)*stride+int((unsafe.Sizeof(record)-1)/unsafe.Sizeof(Word{}))] // the last record ends inside Words
	return Records[R]{unsafe.Pointer(&words[0]), uintptr(stride) * unsafe.Sizeof(Word{})}
}

// At returns a record. i must be less than the number that RecordsAt was given, which has checked that so many fit.
// Records and styles hold no pointers, which makes the cast sound.
func (r Records[R]) At(i int) *R { return (*R)(unsafe.Add(r.first, uintptr(i)*r.stride)) }

// From returns the records from the ith on, under the same condition as At.
func (r Records[R]) From(i int) Records[R] { return Records[R]{unsafe.Pointer(r.At(i)), r.stride} }
