package render

import (
	"errors"
	"strconv"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Text is the component that shows a piece of text, such as a name or a damage number, with its anchor at the entity's
// position. It shows Content, then Number, then Suffix.
//
// It is ordered, interpolated, turned, scaled and parented as a [Sprite] is, and follows [Blend], [Flash], [Shader] and
// the entity's [Look]. It is drawn over the entity's own shape and sprite. To fade it, lower the alpha of Style.Color.
type Text struct {
	Content string
	// Number is shown in decimal, unless it is 0. To change it allocates nothing, as building a string would.
	Number int
	Suffix string
	// Style has its lengths in units of the world. A Size of zero is 16 screen points, at any zoom.
	Style TextStyle

	// ShowZero shows Number even if it is 0.
	ShowZero bool
	// Upright keeps the text level in the picture and never mirrored, however the entity and the camera are turned.
	Upright bool
}

// spell returns all that the text shows. The result is valid until buffer is used again.
func (t *Text) spell(buffer *[]byte) string {
	numbered := t.Number != 0 || t.ShowZero
	if !numbered && t.Suffix == "" {
		return t.Content
	}
	spelled := (*buffer)[:0]
	spelled = append(spelled, t.Content...)
	if numbered {
		spelled = strconv.AppendInt(spelled, int64(t.Number), 10)
	}
	spelled = append(spelled, t.Suffix...)
	*buffer = spelled
	return unsafe.String(&spelled[0], len(spelled)) // sound because the cache of layouts keeps no string that it is given
}

// reach returns a distance from the anchor that no part of the text exceeds, at a size. It needs no layout, so text that is
// far out of sight is never shaped.
func (t *Text) reach(size float32) float32 {
	const emsPerByte, spareEms = 4, 3 // the widest characters are ten ems wide, and take three bytes
	bytes := len(t.Content) + len(t.Suffix) + 1
	for rest := t.Number; rest != 0; rest /= 100 { // two digits count as a byte
		bytes++
	}
	ems := float32(emsPerByte*bytes+spareEms) * larger(t.Style.LineSpacing, 1)
	return ems*size + 2*larger(t.Style.ShadowOffset.X, t.Style.ShadowOffset.Y)
}

// addTexts adds to the current view the texts of a piece that it may show. Workers cannot do that, because all texts share
// the cache of layouts.
func (b *builder) addTexts(p *piece) {
	view := b.view
	bounds := viewBounds{center: view.Center, halfExtent: view.HalfExtent}
	defaultSize := defaultTextSize * view.Surface.Screen.Scale / view.Scale
	first := len(view.Items)
	for row, e := range p.entities {
		if !view.Sees(p.layer(row)) {
			continue
		}
		look := b.scene.looks.of(e)
		text := &p.texts[row]
		size := text.Style.Size
		if size == 0 {
			size = defaultSize
		}
		at := p.positions[row].Vec().Add(look.Offset)
		scale := times(p.scale(int32(row)), look.scale())
		if scale.X == 0 || scale.Y == 0 || bounds.misses(engine.Position(at), text.reach(size)*larger(scale.X, scale.Y)) != 0 {
			continue
		}

		placed := b.assets.fonts.place(text.spell(&b.spelling), &text.Style, size)
		placed.X = at.X
		placed.Y = at.Y
		placed.Scale = scale
		placed.Turns = !text.Upright
		if text.Upright {
			placed.Scale = engine.Vec2{X: abs(scale.X), Y: abs(scale.Y)}
		} else if p.rotations != nil {
			placed.Angle = p.rotations[row].Angle
		}
		tintText(&placed, pack(&look.Tint))
		view.Add(1)[0] = b.item(p, row, b.list.Text(placed, b.textState(p, row, look)))
		b.keyBits |= e.Index()
	}
	view.Deep = view.Deep || p.byY != nil && len(view.Items) > first
	view.CheckOrder(view.Items[first:])
}

func (c *chunk) layer(row int) int32 {
	if c.layers == nil {
		return 0
	}
	return int32(c.layers[row])
}

// item returns the item that draws one row of a piece.
func (b *builder) item(p *piece, row int, ref batch.Ref) batch.Item {
	band := batch.Entities
	var depth uint32
	if p.byY != nil {
		band = batch.ByY
		depth = batch.Depth(p.standing[row].Y + p.byY[row].Offset)
	}
	return batch.Item{Ref: ref, Keys: [3]uint32{
		batch.GroupKey:  batch.Group(p.layer(row), band),
		batch.DepthKey:  depth,
		batch.EntityKey: b.firstKey + p.entities[row].Index(),
	}}
}

// noLook stands for the look of an entity that has none. It is never written.
var noLook Look

// of returns e's look, to read.
func (t *lookTable) of(e archetype.Entity) *Look {
	if t.any() {
		if look := t.find(e); look != nil {
			return &look.Look
		}
	}
	return &noLook
}

// tintText multiplies a text's colours by a packed tint, unless that is zero.
func tintText(t *batch.Text, tint uint32) {
	if tint == 0 {
		return
	}
	store(&t.Color, multiply(pack((*Color)(&t.Color)), tint)) // its alpha fades the other two
	store(&t.Outline, multiply(pack((*Color)(&t.Outline)), tint|0xff000000))
	store(&t.Shadow, multiply(pack((*Color)(&t.Shadow)), tint|0xff000000))
}

// textState returns the blend mode, the flash and the shader of one row of a piece.
func (b *builder) textState(p *piece, row int, look *Look) (state batch.State) {
	if p.shaders != nil {
		state.Shader = b.assets.shader(&p.shaders[row])
	}
	if p.blends != nil {
		if p.blends[row] > BlendScreen {
			p.badBlend = p.entities[row]
			b.fail(p.blendError())
		}
		state.Blend = batch.Blend(p.blends[row])
	}
	if p.flashes != nil {
		state.Flash = p.flashes[row].rgba()
	}
	if look.Flash.Amount > 0 {
		flash := look.Flash.packed()
		if state.Flash.A != 0 {
			flash = flashOver(flash, state.Flash)
		}
		store(&state.Flash, flash)
	}
	return state
}

// wholeTexts returns a check that each Text of a world can be seen, and has no component that was meant for it in vain.
func wholeTexts(in archetype.Scope) func() error {
	checks := [...]func() error{
		textNeeds[engine.Position](in, "render: an entity has a Text but no engine.Position, so it would not be drawn; give it one"),
		textNeeds[Shape](in, "render: an entity has a Text and a Material, which paints only a Shape; "+
			"set the text's colours, and fade it, in Text.Style", archetype.With[Material]()),
	}
	styled := archetype.NewQuery1[Text](in, archetype.Read[Text](), archetype.With[TextStyle]())
	return func() error {
		if styled.Count() > 0 {
			return errors.New("render: an entity has a Text, and a TextStyle as a component of its own; put the style in Text.Style")
		}
		return errors.Join(checks[0](), checks[1]())
	}
}

// textNeeds returns a check that every Text that matches some terms has a T.
func textNeeds[T any](in archetype.Scope, message string, terms ...archetype.Term) func() error {
	lacking := archetype.NewQuery1[Text](in, append(terms, archetype.Read[Text](), archetype.Without[T]())...)
	needed := archetype.ReadOf[T](in)
	return func() error {
		for chunk := range lacking.Chunks() {
			if !needed.Has(chunk.Entities()[0]) { // Without also matches a T that is only disabled
				return errors.New(message)
			}
		}
		return nil
	}
}
