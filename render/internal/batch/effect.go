package batch

// EffectKind says what an [Effect] does.
type EffectKind uint8

// The kinds, each with the meaning of Effect.Values.
const (
	Bloom    EffectKind = iota // the threshold, the intensity, and the radius in pixels
	Vignette                   // the strength, and where it starts as a fraction of the way to a corner
	Grade                      // the factors of brightness, contrast and saturation
	Fade                       // the amount
	Custom                     // unused
)

// Effect is one step of post-processing.
type Effect struct {
	Kind   EffectKind
	Color  RGBA
	Values [4]float32
	Table  *Image // a Grade's look-up table, or nil
	Shader int32  // a Custom effect's shader, from AddShader
}

// ReadsPixels reports whether the effect needs what is already drawn as a texture. The others only blend over it.
func (e *Effect) ReadsPixels() bool { return e.Kind != Vignette && e.Kind != Fade }
