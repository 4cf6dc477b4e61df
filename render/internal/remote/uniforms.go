//go:build !js

package remote

import (
	"regexp"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file finds the uniforms of a program without a compiler. It also finds some that a compiler would drop, which the page
// then ignores.

var uniformTypes = map[string]gpu.UniformType{
	"float": gpu.Float, "vec2": gpu.Vec2, "vec3": gpu.Vec3, "vec4": gpu.Vec4, "int": gpu.Int, "bool": gpu.Bool, "mat3": gpu.Mat3,
	"sampler2D": gpu.Sampler2D, "usampler2D": gpu.OtherSampler, "sampler2DArray": gpu.OtherSampler,
}

// declaredUniforms lists the uniforms that some GLSL declares. The Location of each is its index.
func declaredUniforms(source string) (uniforms []gpu.Uniform) {
	source = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)`).ReplaceAllString(source, " ")
	declaration := regexp.MustCompile(`uniform\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+([\w\s,]+);`) // an array does not match
	for _, found := range declaration.FindAllStringSubmatch(source, -1) {
		for name := range strings.SplitSeq(found[2], ",") {
			u := gpu.Uniform{Name: strings.TrimSpace(name), Type: uniformTypes[found[1]], Location: int32(len(uniforms))}
			known := slices.ContainsFunc(uniforms, func(other gpu.Uniform) bool { return other.Name == u.Name })
			if !known && u.Type != gpu.OtherType {
				uniforms = append(uniforms, u)
			}
		}
	}
	return uniforms
}
