//go:build cgo

package opengl

import (
	"embed"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file compiles and links GL programs from the embedded GLSL files. The programs draw records, which are
// the draw list's descriptions of quads, and a record's kind is sprite or shape. A game's shader is a GLSL
// function, shade, that is appended to the fragment shader. The renderer's own uniforms start with "c_", except
// for time.

//go:embed glsl
var glsl embed.FS

// readGLSL joins files of the folder glsl.
func readGLSL(names ...string) (text string) {
	for _, name := range names {
		data, err := glsl.ReadFile("glsl/" + name)
		if err != nil {
			panic(err) // they are embedded
		}
		text += string(data)
	}
	return text
}

const glslVersion = "#version 330 core\n"

// program is a linked program, and the locations of its uniforms.
type program struct {
	id uint32

	toPixels  int32 // the matrix from a draw call's coordinates to pixels
	picture   int32 // the size in pixels of what is drawn into
	unit      int32 // pixels in a unit of the draw call's coordinates
	point     int32 // pixels in a unit of the screen's coordinates
	instanced int32 // the one record to draw at many positions, or -1
	time      int32 // in seconds

	gameUniforms []uniform // those that a game's shader declares
}

// uniform is a variable of a game's shader.
type uniform struct {
	name     string
	location int32
	kind     uint32 // its GL type
}

// linkQuads builds the program that draws the given kinds of record. If shaded is set, shade is the source of a
// game's shader, and is included. A software rasteriser pays for every branch, taken or not, so each program
// has only the code that its draw calls need.
func linkQuads(kinds batch.Ref, shade string, shaded bool) (*program, error) {
	var head, vertex, fragment string
	if kinds&batch.IsSprite != 0 {
		head = "#define C_SPRITES\n"
		vertex = readGLSL("sprite.vert")
		fragment = readGLSL("sprite.frag")
	}
	if kinds&batch.IsShape != 0 {
		head += "#define C_SHAPES\n"
		vertex += readGLSL("shape.vert")
		fragment += readGLSL("shape.frag")
	}
	if shaded {
		head += "#define C_SHADED\n"
		shade = "#line 1\n" + shade + "\n" // so that errors give the line numbers of the game's own file
	}
	return link(
		glslVersion+head+"#define VARYING out\n"+readGLSL("varyings.glsl", "common.vert")+vertex+readGLSL("main.vert"),
		glslVersion+head+"#define VARYING in\n"+readGLSL("varyings.glsl")+fragment+readGLSL("main.frag")+shade)
}

// linkDots builds the program that draws small squares as GL points.
func linkDots() (*program, error) {
	return link(glslVersion+readGLSL("common.vert", "dot.vert"), glslVersion+readGLSL("dot.frag"))
}

// link compiles and links two shaders. If that fails, the error is the driver's log.
func link(vertex, fragment string) (*program, error) {
	id := gl.CreateProgram()
	var ok, length int32
	log := make([]byte, 4096)
	failure := func() error {
		gl.DeleteProgram(id)
		return errors.New(strings.TrimSpace(string(log[:length])))
	}

	for _, stage := range []struct {
		kind uint32
		text string
	}{{gl.VERTEX_SHADER, vertex}, {gl.FRAGMENT_SHADER, fragment}} {
		shader := gl.CreateShader(stage.kind)
		text, free := gl.Strs(stage.text + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(id, shader)
		gl.DeleteShader(shader) // GL defers the deletion until the program is deleted
		gl.GetShaderiv(shader, gl.COMPILE_STATUS, &ok)
		if ok == gl.FALSE {
			gl.GetShaderInfoLog(shader, int32(len(log)), &length, &log[0])
			return nil, failure()
		}
	}

	gl.LinkProgram(id)
	gl.GetProgramiv(id, gl.LINK_STATUS, &ok)
	if ok == gl.FALSE {
		gl.GetProgramInfoLog(id, int32(len(log)), &length, &log[0])
		return nil, failure()
	}
	return findUniforms(id)
}

// findUniforms finds a program's uniforms, and ties its samplers to their texture units.
// It fails if a game's shader declares an array, or a type of uniform that cannot be set.
func findUniforms(id uint32) (*program, error) {
	find := func(name string) int32 { return gl.GetUniformLocation(id, gl.Str(name+"\x00")) }
	p := &program{
		id:        id,
		toPixels:  find("c_toPixels"),
		picture:   find("c_picture"),
		unit:      find("c_unit"),
		point:     find("c_point"),
		instanced: find("c_instanced"),
		time:      find("time"),
	}

	gl.UseProgram(id)
	for unit, name := range [...]string{
		wordsUnit: "c_words", orderUnit: "c_order", imagesUnit: "c_images", pointsUnit: "c_points", glyphsUnit: "c_glyphs", pagesUnit: "c_pages",
	} {
		gl.Uniform1i(find(name), int32(unit))
	}

	var count, length, size int32
	var kind uint32
	buffer := make([]byte, 256)
	gl.GetProgramiv(id, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		gl.GetActiveUniform(id, i, int32(len(buffer)), &length, &size, &kind, &buffer[0])
		name := string(buffer[:length])
		if name == "time" || strings.HasPrefix(name, "c_") || strings.HasPrefix(name, "gl_") {
			continue
		}
		u := uniform{name: name, location: find(name), kind: kind}
		if size != 1 || !u.set([4]float32{}) {
			gl.DeleteProgram(id)
			return nil, fmt.Errorf("the uniform %s cannot be set; use a float, a vec2, a vec3, a vec4, an int or a bool", name)
		}
		p.gameUniforms = append(p.gameUniforms, u)
	}
	return p, nil
}

// set gives a uniform of the program in use a value, and reports whether its type can take one.
func (u uniform) set(v [4]float32) bool {
	switch u.kind {
	case gl.FLOAT, gl.BOOL:
		gl.Uniform1f(u.location, v[0])
	case gl.FLOAT_VEC2:
		gl.Uniform2f(u.location, v[0], v[1])
	case gl.FLOAT_VEC3:
		gl.Uniform3f(u.location, v[0], v[1], v[2])
	case gl.FLOAT_VEC4:
		gl.Uniform4f(u.location, v[0], v[1], v[2], v[3])
	case gl.INT:
		gl.Uniform1i(u.location, int32(v[0]))
	default:
		return false
	}
	return true
}

// shaderError rewrites the first error of a driver's log as path:line: reason. Mesa begins a line with
// "0:12(5):", NVIDIA with "0(12) :", and other drivers with "ERROR: 0:12:".
func shaderError(path string, log error) error {
	place := regexp.MustCompile(`^(?:ERROR: *)?\d+[:(](\d+)(?:\(\d+)?\)? *: *(?:error:? *)?(.*)`)
	for line := range strings.Lines(log.Error()) {
		if m := place.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[2], "warning") {
			return fmt.Errorf("opengl: shader %s:%s: %s", path, m[1], strings.TrimSpace(m[2]))
		}
	}
	return fmt.Errorf("opengl: shader %s: %s", path, strings.Join(strings.Fields(log.Error()), " "))
}
