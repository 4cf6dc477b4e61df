//go:build js

package webgl

import (
	"errors"
	"strings"
	"syscall/js"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file is the device's programs and their uniforms. A gpu.Uniform's Location is its index in its program's list.

type linkedProgram struct {
	object   js.Value
	uniforms []cachedUniform
}

// cachedUniform remembers its value, which most frames set again unchanged. WebGL starts every uniform at zero too.
type cachedUniform struct {
	location js.Value
	floats   [4]float32
	integer  int32
	matrix   mgl32.Mat3
}

func (d *device) NewProgram(vertex, fragment string) (gpu.Program, []gpu.Uniform, error) {
	object := d.gl.Call("createProgram")
	if d.gl.lost() {
		return 0, nil, gpu.ErrLost
	}
	shaders := [...]js.Value{d.compile(object, glVertexShader, vertex), d.compile(object, glFragmentShader, fragment)}
	d.gl.Call("linkProgram", object)

	g := &linkedProgram{object: object}
	var uniforms []gpu.Uniform
	var err error
	if d.gl.Call("getProgramParameter", object, glLinkStatus).Truthy() { // the only question that waits for the compiler
		uniforms = d.findUniforms(g)
	} else {
		err = d.failure(object, shaders[:])
	}
	for _, shader := range shaders {
		d.gl.Call("deleteShader", shader) // WebGL defers the deletion until the program is deleted
	}
	if d.gl.lost() { // then the answers above meant nothing
		err = gpu.ErrLost
	}
	if err != nil {
		d.gl.Call("deleteProgram", object)
		return 0, nil, err
	}

	d.names++
	id := gpu.Program(d.names)
	d.programs[id] = g
	return id, uniforms, nil
}

// compile adds a shader to a program.
func (d *device) compile(program js.Value, stage int, source string) js.Value {
	shader := d.gl.Call("createShader", stage)
	if shader.Truthy() { // a lost context may give null, which its other methods throw at
		d.gl.Call("shaderSource", shader, source)
		d.gl.Call("compileShader", shader)
		d.gl.Call("attachShader", program, shader)
	}
	return shader
}

// failure returns the log of the first shader that did not compile, or else the linker's.
func (d *device) failure(program js.Value, shaders []js.Value) error {
	log := d.gl.Call("getProgramInfoLog", program)
	for _, shader := range shaders {
		if shader.Truthy() && !d.gl.Call("getShaderParameter", shader, glCompileStatus).Truthy() {
			log = d.gl.Call("getShaderInfoLog", shader)
			break
		}
	}
	return errors.New(strings.Trim(log.String(), "\x00\n "))
}

var uniformTypes = map[int]gpu.UniformType{
	glFloat:                gpu.Float,
	glFloatVec2:            gpu.Vec2,
	glFloatVec3:            gpu.Vec3,
	glFloatVec4:            gpu.Vec4,
	glInt:                  gpu.Int,
	glBool:                 gpu.Bool,
	glFloatMat3:            gpu.Mat3,
	glSampler2D:            gpu.Sampler2D,
	glSampler2DArray:       gpu.OtherSampler,
	glUnsignedIntSampler2D: gpu.OtherSampler,
}

// findUniforms fills a linked program's list of uniforms, and describes them.
func (d *device) findUniforms(g *linkedProgram) (found []gpu.Uniform) {
	count := d.gl.Call("getProgramParameter", g.object, glActiveUniforms)
	if !count.Truthy() {
		return nil
	}
	for i := range count.Int() {
		info := d.gl.Call("getActiveUniform", g.object, i)
		if info.IsNull() { // the context has been lost
			return nil
		}
		u := gpu.Uniform{Name: info.Get("name").String(), Location: int32(i)}
		if info.Get("size").Int() == 1 {
			u.Type = uniformTypes[info.Get("type").Int()]
		}
		found = append(found, u)
		g.uniforms = append(g.uniforms, cachedUniform{location: d.gl.Call("getUniformLocation", g.object, u.Name)})
	}
	return found
}

func (d *device) DeleteProgram(id gpu.Program) {
	if d.program == id { // WebGL keeps a program for as long as it is in use
		d.program = 0
		d.gl.useProgram.Invoke(nil)
	}
	d.gl.Call("deleteProgram", d.programs[id].object)
	delete(d.programs, id)
}

func (d *device) Use(id gpu.Program) {
	if d.program != id {
		d.program = id
		d.current = d.programs[id]
		d.gl.useProgram.Invoke(d.current.object)
	}
}

func (d *device) SetFloats(of gpu.Uniform, v [4]float32) {
	u := &d.current.uniforms[of.Location]
	if u.floats == v {
		return
	}
	u.floats = v
	switch of.Type {
	case gpu.Vec2:
		d.gl.uniform2f.Invoke(u.location, v[0], v[1])
	case gpu.Vec3:
		d.gl.uniform3f.Invoke(u.location, v[0], v[1], v[2])
	case gpu.Vec4:
		d.gl.uniform4f.Invoke(u.location, v[0], v[1], v[2], v[3])
	default:
		d.gl.uniform1f.Invoke(u.location, v[0])
	}
}

func (d *device) SetInt(of gpu.Uniform, value int32) {
	u := &d.current.uniforms[of.Location]
	if u.integer != value {
		u.integer = value
		d.gl.uniform1i.Invoke(u.location, value)
	}
}

func (d *device) SetMatrix(of gpu.Uniform, value mgl32.Mat3) {
	u := &d.current.uniforms[of.Location]
	if u.matrix == value {
		return
	}
	u.matrix = value
	data := unsafe.Slice((*byte)(unsafe.Pointer(&u.matrix)), unsafe.Sizeof(u.matrix)) // the matrix's own bytes, which are only read
	d.gl.uniformMatrix3fv.Invoke(u.location, false, d.staging.load(data, glFloat), 0, len(value))
}
