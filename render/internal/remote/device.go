//go:build !js

// Package remote is a graphics device that draws nothing. It records a painter's calls, for the inspector's page to repeat in
// WebGL2; engine/inspect/page/player.js reads the recording.
//
// A recording is a series of 32-bit words, in little-endian order. The first is its serial number. Each call is an
// operation's number and its arguments. A blob is its length in bytes, and then the bytes, padded to a whole word. The textures
// and programs that one recording has made last into the next, so an atlas is sent only where it changes.
package remote

import (
	"encoding/binary"
	"errors"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/colonnade-engine/colonnade/render/internal/gpu"
)

// The operations. player.js has a function for each, in this order.
const (
	opReset = iota // forget all textures and programs
	opNewTexture
	opWriteTexture
	opDeleteTexture
	opNewProgram
	opDeleteProgram
	opUse
	opSetFloats
	opSetInt
	opBind
	opClear
	opDraw
	opOwners
	opNotes
)

// Device is a gpu.Device that can draw only into its window.
type Device struct {
	maxSide int
	header  string
	names   int // how many textures and programs have been made
	data    []byte
	typical int // the length of the last recording
}

// NewDevice returns a device for a browser whose textures may have maxSide texels a side. coarse says that its rasteriser
// places corners with fewer than eight bits of a pixel.
func NewDevice(maxSide int, coarse bool) *Device {
	d := &Device{maxSide: maxSide, header: gpu.ESHeader}
	if coarse {
		d.header += "#define C_COARSE\n"
	}
	d.ints(opReset)
	return d
}

// Finish ends a recording with some notes for the page, and returns it. The device does not touch it again.
func (d *Device) Finish(serial uint32, notes []byte) []byte {
	d.ints(opNotes)
	d.blob(notes)
	data := d.data
	binary.LittleEndian.PutUint32(data, serial)
	d.data = nil
	d.typical = len(data)
	return data
}

func (d *Device) ints(values ...int) {
	if d.data == nil {
		d.data = make([]byte, 4, 4+d.typical+d.typical/8) // the serial number, and room, since growing would copy megabytes
	}
	for _, v := range values {
		d.data = binary.LittleEndian.AppendUint32(d.data, uint32(v))
	}
}

func (d *Device) floats(values []float32) {
	d.ints(len(values))
	for _, v := range values {
		d.data = binary.LittleEndian.AppendUint32(d.data, math.Float32bits(v))
	}
}

func (d *Device) rectangle(r image.Rectangle) { d.ints(r.Min.X, r.Min.Y, r.Dx(), r.Dy()) }

func (d *Device) blob(data []byte) {
	d.ints(len(data))
	d.data = append(d.data, data...)
	d.data = append(d.data, make([]byte, -len(data)&3)...)
}

func truth(b bool) int {
	if b {
		return 1
	}
	return 0
}

// MaxTextureSide implements gpu.Device.
func (d *Device) MaxTextureSide() int { return d.maxSide }

// GLSLHeader implements gpu.Device.
func (d *Device) GLSLHeader() string { return d.header }

// Err implements gpu.Device.
func (d *Device) Err() error { return nil }

// NewTexture implements gpu.Device.
func (d *Device) NewTexture(spec gpu.TextureSpec) (gpu.Texture, error) {
	d.names++
	d.ints(opNewTexture, d.names, int(spec.Format), spec.Size.X, spec.Size.Y, spec.Layers, truth(spec.Smooth), truth(spec.Repeat))
	return gpu.Texture(d.names), nil
}

// WriteTexture implements gpu.Device.
func (d *Device) WriteTexture(t gpu.Texture, layer int, area image.Rectangle, texels []byte) {
	d.ints(opWriteTexture, int(t), layer)
	d.rectangle(area)
	d.blob(texels)
}

// DeleteTexture implements gpu.Device.
func (d *Device) DeleteTexture(t gpu.Texture) { d.ints(opDeleteTexture, int(t)) }

// NewProgram cannot fail, since only the page has a compiler.
func (d *Device) NewProgram(vertex, fragment string) (gpu.Program, []gpu.Uniform, error) {
	d.names++
	uniforms := declaredUniforms(vertex + fragment)
	d.ints(opNewProgram, d.names, len(uniforms))
	for _, u := range uniforms {
		d.blob([]byte(u.Name))
	}
	for _, source := range [...]string{vertex, fragment, forPicking(vertex, pickVertex), forPicking(fragment, pickFragment)} {
		d.blob([]byte(source))
	}
	return gpu.Program(d.names), uniforms, nil
}

// DeleteProgram implements gpu.Device.
func (d *Device) DeleteProgram(p gpu.Program) { d.ints(opDeleteProgram, int(p)) }

// Use implements gpu.Device.
func (d *Device) Use(p gpu.Program) { d.ints(opUse, int(p)) }

// SetFloats implements gpu.Device.
func (d *Device) SetFloats(u gpu.Uniform, values [4]float32) {
	d.ints(opSetFloats, int(u.Location))
	d.floats(values[:1+u.Type-gpu.Float]) // Vec2, Vec3 and Vec4 follow Float
}

// SetMatrix implements gpu.Device.
func (d *Device) SetMatrix(u gpu.Uniform, value mgl32.Mat3) {
	d.ints(opSetFloats, int(u.Location))
	d.floats(value[:])
}

// SetInt implements gpu.Device.
func (d *Device) SetInt(u gpu.Uniform, value int32) { d.ints(opSetInt, int(u.Location), int(value)) }

// Bind implements gpu.Device.
func (d *Device) Bind(unit int, t gpu.Texture) { d.ints(opBind, unit, int(t)) }

// DrawInto implements gpu.Device.
func (d *Device) DrawInto(t gpu.Texture, _ int) error {
	if t != 0 {
		return errors.New("the inspector's page cannot draw into a texture")
	}
	return nil
}

// Clear implements gpu.Device.
func (d *Device) Clear(color [4]float32) {
	d.ints(opClear)
	d.floats(color[:])
}

// Draw implements gpu.Device.
func (d *Device) Draw(call gpu.Call) {
	b := call.Blend
	d.ints(opDraw, int(call.Primitive), call.First, call.Count)
	d.rectangle(call.Clip)
	d.ints(int(b.Source), int(b.Destination), int(b.SourceAlpha), int(b.DestinationAlpha))
}

// Read leaves the pixels as they are, since only the page has a picture.
func (d *Device) Read(image.Point, []byte) {}
