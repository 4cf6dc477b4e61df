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
// which gets what would have been drawn and returns what is, both with straight alpha.
// uv runs from 0, 0 at the top left corner to 1, 1. The source may call
// vec4 image(vec2 uv), for a sprite's untinted frame, and read the float time, in seconds.
//
// One that does not compile is reported through the asset library, and draws the placeholder.
type Shader struct {
	Source   asset.Shader // none changes nothing
	uniforms [batch.MaxUniforms]batch.Uniform
}

// Set gives a uniform of the source, which may be a float, a vector, an int or a bool, up to
// four numbers. Uniforms that are not set are zero. A Shader holds eight.
func (s *Shader) Set(name string, values ...float32) {
	var value [4]float32
	if copy(value[:], values) < len(values) {
		panic(fmt.Sprintf("render: Set uniform %q: %d numbers are too many; a uniform has up to 4", name, len(values)))
	}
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
