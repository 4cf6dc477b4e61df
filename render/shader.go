package render

import (
	"fmt"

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
// untinted frame, and read the float time, in seconds.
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
	for i := range s.uniforms {
		if u := &s.uniforms[i]; u.Name == name || u.Name == "" {
			u.Name = name
			u.Value = value
			return
		}
	}
	panic(fmt.Sprintf("render: Set uniform %q: the shader has %d already; pack values into vectors", name, len(s.uniforms)))
}

// With returns a copy of s on which Set has been called.
func (s Shader) With(name string, values ...float32) Shader {
	s.Set(name, values...)
	return s
}
