package gpu

import (
	"embed"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// This file links programs from the embedded GLSL files, and sets their uniforms. The renderer's own names begin with
// "c_", except for time, so that they cannot clash with those in a game's shader.

//go:embed glsl
var glsl embed.FS

// source says what a program is made of. Each field is a list with spaces between its names.
type source struct {
	vertex, fragment string // files of the folder glsl, to be joined
	defines          string // macros, which both shaders get
}

// readGLSL joins files of the folder glsl.
func readGLSL(names string) string {
	var text strings.Builder
	for name := range strings.FieldsSeq(names) {
		data, err := glsl.ReadFile("glsl/" + name)
		if err != nil {
			panic(err) // they are embedded
		}
		text.Write(data)
	}
	return text.String()
}

// program is a linked program. To set a uniform that it lacks does nothing, since a compiler drops those that are not
// used. So the zero program, which stands in after a failure, can be set too.
type program struct {
	device   Device
	id       Program
	uniforms map[string]uniform
	ofGame   []uniform // those that a game's shader declares
}

type uniform struct {
	Uniform
	unit int // a sampler's texture unit
}

// link builds a program, and leaves it in use. shade is a game's shader or "", and follows the fragment shader. If
// the program cannot be built, the error is the driver's log.
func link(device Device, from source, shade string) (*program, error) {
	head := device.GLSLHeader() + fmt.Sprintf("#define C_PAGE %d.0\n", pageSide(device))
	for name := range strings.FieldsSeq(from.defines) {
		head += "#define " + name + "\n"
	}
	vertex := head + "#define VARYING out\n" + readGLSL(from.vertex)
	fragment := head + "#define VARYING in\n" + readGLSL(from.fragment)
	if shade != "" {
		fragment += "#line 1\n" + shade + "\n" // so that errors give the line numbers of the game's own file
	}
	id, uniforms, err := device.NewProgram(vertex, fragment)
	if err != nil {
		return nil, err
	}

	g := &program{device: device, id: id, uniforms: map[string]uniform{}}
	device.Use(id)
	units := 0
	for _, found := range uniforms {
		u := uniform{Uniform: found}
		if u.Type == Sampler2D || u.Type == OtherSampler {
			u.unit = units
			device.SetInt(found, int32(units))
			units++
		}
		g.uniforms[u.Name] = u
		if u.Name != "time" && !strings.HasPrefix(u.Name, "c_") && !strings.HasPrefix(u.Name, "gl_") {
			g.ofGame = append(g.ofGame, u)
		}
	}
	return g, nil
}

func (g *program) setFloat(name string, value float32) { g.setVector(name, [4]float32{value}) }

// setVector sets a vector from the first of the values.
func (g *program) setVector(name string, values [4]float32) {
	if u, used := g.uniforms[name]; used {
		g.device.SetFloats(u.Uniform, values)
	}
}

func (g *program) setInt(name string, value int32) {
	if u, used := g.uniforms[name]; used {
		g.device.SetInt(u.Uniform, value)
	}
}

func (g *program) setMatrix(name string, value mgl32.Mat3) {
	if u, used := g.uniforms[name]; used {
		g.device.SetMatrix(u.Uniform, value)
	}
}

// bind gives a sampler its texture, until another program is used.
func (g *program) bind(name string, texture Texture) {
	if u, used := g.uniforms[name]; used && texture != 0 {
		g.device.Bind(u.unit, texture)
	}
}
