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

//go:embed glsl
var glsl embed.FS

// source joins files of the folder glsl.
func source(names ...string) (text string) {
	for _, name := range names {
		data, err := glsl.ReadFile("glsl/" + name)
		if err != nil {
			panic(err) // they are embedded
		}
		text += string(data)
	}
	return text
}

const version = "#version 330 core\n"

// program is a linked program, and the locations of its uniforms.
type program struct {
	id                                          uint32
	toPixels, picture, unit, point, stamp, time int32
	own                                         []uniform // a game's
}

type uniform struct {
	name     string
	location int32
	kind     uint32
}

// linkQuads builds the program for some kinds of record. A software rasteriser pays for
// every branch, taken or not, so each has only the code that its run needs.
func linkQuads(kinds batch.Ref, shade string, shaded bool) (*program, error) {
	var head, vertex, fragment string
	if kinds&batch.IsSprite != 0 {
		head = "#define C_SPRITES\n"
		vertex = source("sprite.vert")
		fragment = source("sprite.frag")
	}
	if kinds&batch.IsShape != 0 {
		head += "#define C_SHAPES\n"
		vertex += source("shape.vert")
		fragment += source("shape.frag")
	}
	if shaded {
		head += "#define C_SHADED\n"
		shade = "#line 1\n" + shade + "\n"
	}
	return link(
		version+head+"#define VARYING out\n"+source("varyings.glsl", "common.vert")+vertex+source("main.vert"),
		version+head+"#define VARYING in\n"+source("varyings.glsl")+fragment+source("main.frag")+shade)
}

func linkDots() (*program, error) {
	return link(version+source("common.vert", "dot.vert"), version+source("dot.frag"))
}

// link returns the driver's log as its error.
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
		gl.DeleteShader(shader) // it goes with the program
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
	return inspect(id)
}

// inspect finds a program's uniforms, and ties its samplers to their units.
func inspect(id uint32) (*program, error) {
	find := func(name string) int32 { return gl.GetUniformLocation(id, gl.Str(name+"\x00")) }
	p := &program{
		id: id, toPixels: find("c_toPixels"), picture: find("c_picture"), unit: find("c_unit"),
		point: find("c_point"), stamp: find("c_stamp"), time: find("time"),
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
		u := uniform{name, find(name), kind}
		if size != 1 || !u.set([4]float32{}) {
			gl.DeleteProgram(id)
			return nil, fmt.Errorf("the uniform %s cannot be set; use a float, a vec2, a vec3, a vec4, an int or a bool", name)
		}
		p.own = append(p.own, u)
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

// located words a driver's log as path:line: reason, for its first error. Mesa begins a
// line with 0:12(5):, NVIDIA with 0(12) :, and the rest with ERROR: 0:12:.
func located(path string, log error) error {
	place := regexp.MustCompile(`^(?:ERROR: *)?\d+[:(](\d+)(?:\(\d+)?\)? *: *(?:error:? *)?(.*)`)
	for line := range strings.Lines(log.Error()) {
		if m := place.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[2], "warning") {
			return fmt.Errorf("opengl: shader %s:%s: %s", path, m[1], strings.TrimSpace(m[2]))
		}
	}
	return fmt.Errorf("opengl: shader %s: %s", path, strings.Join(strings.Fields(log.Error()), " "))
}
