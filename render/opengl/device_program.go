//go:build cgo

package opengl

import (
	"errors"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// This file is the device's programs and their uniforms. A gpu.Program is GL's own name for a program.

const maxLog = 4096 // the bytes of a compiler's log that are read

func (d *device) NewProgram(vertex, fragment string) (gpu.Program, []gpu.Uniform, error) {
	id := gl.CreateProgram()
	err := compile(id, gl.VERTEX_SHADER, vertex)
	if err == nil {
		err = compile(id, gl.FRAGMENT_SHADER, fragment)
	}
	if err == nil {
		gl.LinkProgram(id)
		err = outcome(id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(id)
		return 0, nil, err
	}
	return gpu.Program(id), uniformsOf(id), nil
}

// compile adds a shader to a program.
func compile(program, stage uint32, source string) error {
	shader := gl.CreateShader(stage)
	text, free := gl.Strs(source + "\x00")
	gl.ShaderSource(shader, 1, text, nil)
	free()
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	gl.DeleteShader(shader) // GL defers the deletion until the program is deleted
	return outcome(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// outcome returns the log of a shader or a program as an error, if its status says that it has failed.
func outcome(id, status uint32, query func(id, what uint32, value *int32), readLog func(id uint32, room int32, length *int32, log *uint8)) error {
	var succeeded int32
	query(id, status, &succeeded)
	if succeeded != gl.FALSE {
		return nil
	}
	var length int32
	log := make([]byte, maxLog)
	readLog(id, maxLog, &length, &log[0])
	return errors.New(strings.TrimSpace(string(log[:length])))
}

var uniformTypes = map[uint32]gpu.UniformType{
	gl.FLOAT:                   gpu.Float,
	gl.FLOAT_VEC2:              gpu.Vec2,
	gl.FLOAT_VEC3:              gpu.Vec3,
	gl.FLOAT_VEC4:              gpu.Vec4,
	gl.INT:                     gpu.Int,
	gl.BOOL:                    gpu.Bool,
	gl.FLOAT_MAT3:              gpu.Mat3,
	gl.SAMPLER_2D:              gpu.Sampler2D,
	gl.SAMPLER_2D_ARRAY:        gpu.OtherSampler,
	gl.UNSIGNED_INT_SAMPLER_2D: gpu.OtherSampler,
}

func uniformsOf(program uint32) (uniforms []gpu.Uniform) {
	var count, length, elements int32
	var kind uint32
	buffer := make([]byte, 256)
	gl.GetProgramiv(program, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		gl.GetActiveUniform(program, i, int32(len(buffer)), &length, &elements, &kind, &buffer[0])
		name := string(buffer[:length])
		u := gpu.Uniform{Name: name, Location: gl.GetUniformLocation(program, gl.Str(name+"\x00"))}
		if elements == 1 {
			u.Type = uniformTypes[kind]
		}
		uniforms = append(uniforms, u)
	}
	return uniforms
}

func (d *device) DeleteProgram(id gpu.Program) {
	d.Use(0) // GL may give the name to another program
	gl.DeleteProgram(uint32(id))
}

func (d *device) Use(id gpu.Program) {
	if d.program != id {
		d.program = id
		gl.UseProgram(uint32(id))
	}
}

func (d *device) SetFloats(u gpu.Uniform, v [4]float32) {
	switch u.Type { //nolint:exhaustive // no other type takes floats
	case gpu.Vec2:
		gl.Uniform2f(u.Location, v[0], v[1])
	case gpu.Vec3:
		gl.Uniform3f(u.Location, v[0], v[1], v[2])
	case gpu.Vec4:
		gl.Uniform4f(u.Location, v[0], v[1], v[2], v[3])
	default:
		gl.Uniform1f(u.Location, v[0])
	}
}

func (d *device) SetInt(u gpu.Uniform, value int32) { gl.Uniform1i(u.Location, value) }

func (d *device) SetMatrix(u gpu.Uniform, value mgl32.Mat3) {
	d.matrix = value
	gl.UniformMatrix3fv(u.Location, 1, false, &d.matrix[0])
}
