package render

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// Shader is the component that colours an entity's sprites and shape with a game's own
// GLSL 3.30. The source has no #version line, and defines
//
//	vec4 shade(vec2 uv, vec4 color)
//
// which takes the colour that would have been drawn and returns the colour to draw, both with straight alpha.
// uv runs from 0, 0 at the top left corner to 1, 1. The source may call vec4 image(vec2 uv), for a sprite's
// untinted frame, and read the float time, in seconds. A Shader is also an [Effect], for which color and image give
// what has been drawn.
//
// A source that does not compile is reported through the asset library, and draws the placeholder, a pattern of
// magenta and black checks.
type Shader struct {
	Source   asset.Shader // the zero handle means no shader
	uniforms [batch.MaxUniforms]batch.Uniform
}

// Set gives a value, of up to four numbers, to a uniform of the source. The uniform may be a float, a vector,
// an int or a bool. Uniforms that are not set are zero. A Shader holds up to eight.
func (s *Shader) Set(name string, values ...float32) {
	var value [4]float32
	if len(values) > len(value) {
		panic(fmt.Sprintf("render: Set uniform %q: %d numbers are too many; a uniform has up to 4", name, len(values)))
	}
	copy(value[:], values)
	*s.uniform("Set", name) = batch.Uniform{Name: name, Value: value}
}

// With returns a copy of s on which Set has been called.
func (s Shader) With(name string, values ...float32) Shader {
	s.Set(name, values...)
	return s
}

// SetImage gives an image to a sampler2D of the source. It counts as one of the eight uniforms.
//
// The sampler has 0, 0 at the image's top left corner, gives straight alpha, and blends neighbouring texels. It repeats
// the image, unless that is a [Target]'s. An image that is not set, or is still loading, is transparent.
func (s *Shader) SetImage(name string, image asset.Image) {
	uniform := s.uniform("SetImage", name)
	if _, old, isImage := splitImageUniform(uniform.Name); !isImage || old != image {
		*uniform = batch.Uniform{Name: name + imageSeparator + hex.EncodeToString(bytesOf(&image)[:])}
	}
}

// WithImage returns a copy of s on which SetImage has been called.
func (s Shader) WithImage(name string, image asset.Image) Shader {
	s.SetImage(name, image)
	return s
}

// uniform returns the uniform of the given name, or else a free one.
func (s *Shader) uniform(operation, name string) *batch.Uniform {
	for i := range s.uniforms {
		if own, _, _ := splitImageUniform(s.uniforms[i].Name); own == name || own == "" {
			return &s.uniforms[i]
		}
	}
	panic(fmt.Sprintf("render: %s uniform %q: the shader has %d already; pack values into vectors", operation, name, len(s.uniforms)))
}

// An image is kept in the name of its uniform, as this separator and the handle's bytes in hexadecimal. A field for it
// would change the hash of every simulated entity that has a Shader, and released replays hold those hashes.
const imageSeparator = "="

// splitImageUniform splits a uniform's stored name into its name in the source and its image, if it has one.
func splitImageUniform(stored string) (name string, image asset.Image, isImage bool) {
	name, digits, found := strings.Cut(stored, imageSeparator)
	if !found || len(digits) != hex.EncodedLen(len(handleBytes{})) {
		return stored, image, false
	}
	if _, err := hex.Decode(bytesOf(&image)[:], []byte(digits)); err != nil {
		return stored, asset.Image{}, false
	}
	return name, image, true
}

// handleBytes covers an image's handle.
type handleBytes [unsafe.Sizeof(asset.Image{})]byte

// bytesOf is sound because a handle holds only integers, and no padding.
func bytesOf(image *asset.Image) *handleBytes { return (*handleBytes)(unsafe.Pointer(image)) }
