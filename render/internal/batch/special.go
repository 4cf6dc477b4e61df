package batch

import (
	"github.com/colonnade-engine/colonnade/engine"
)

// This file handles the items of the draw list that need extra state. An ordinary item's Ref points straight at
// a record, which describes one quad in List.Words. A special item's Ref points into List.specials. A call is
// an item that comes from a render.Canvas, and instances are copies of one record at many positions.

// MaxUniforms is the most uniforms that a game can set on one shader.
const MaxUniforms = 8

// Uniform is the value of a variable of a shader.
type Uniform struct {
	Name  string
	Value [4]float32
}

// Program is the source of a game's shader. A backend identifies a Program by its address, which stays the same
// while the shader is loaded.
type Program struct {
	Path, Source string
	Version      uint64 // changes with Source
	Released     bool   // it will not be drawn again
	Broken       bool   // there is no source, or it does not compile
	Report       func(error)
}

// Shader is a program with values for its uniforms.
type Shader struct {
	Program  *Program
	Uniforms [MaxUniforms]Uniform
	Images   [MaxUniforms]*Image // for each uniform that is a sampler, its image
}

// State is how a record is drawn, apart from its projection.
type State struct {
	Style
	ClipMin, ClipMax engine.Vec2 // in screen coordinates
	Clipped          bool
	Shader           int32 // from AddShader, or 0
}

// special is an item that needs more than an entry in List.Order: text, instances, or a record with clipping or a
// shader.
type special struct {
	State
	record       Ref
	text         int // 1 + an index into List.texts, or 0 if the item is not text
	first, count int // the range of Points, if the item is instances, or of the particles' rows
	particles    int // 1 + an index into the particles' kinds, or 0 if the item is not particles
	series       int // the number of records from record on, if the item is a series
	dotSize      float32
}

func (l *List) addSpecial(s special) Ref {
	l.specials = append(l.specials, s)
	return Ref(len(l.specials)-1) | isSpecial
}

// AddShader adds a shader to the frame, unless it equals the previous one, and returns its number for
// [State].Shader.
func (l *List) AddShader(shader *Shader) int32 {
	if n := len(l.shaders); n == 0 || l.shaders[n-1] != *shader {
		l.shaders = append(l.shaders, *shader)
	}
	return int32(len(l.shaders))
}

// Shader returns the shader that has a number from AddShader, or nil for 0.
func (l *List) Shader(number int32) *Shader {
	if number == 0 {
		return nil
	}
	return &l.shaders[number-1]
}

// With returns a Ref that draws record with the style, the clipping and the shader of state.
func (l *List) With(record Ref, state State) Ref {
	if !state.Clipped && state.Shader == 0 {
		return l.Styled(record, state.Style)
	}
	return l.addSpecial(special{State: state, record: record})
}

// Instances describes a record that is drawn at many points.
type Instances struct {
	State
	Group, Depth uint32
	Record       Ref     // must be the last record that was added
	DotSize      float32 // if not 0, the record is a plain square with this side
}

// AddInstances adds a call that draws n copies of a record, and returns their positions to fill in.
// It joins the previous call if only the positions differ.
func (l *List) AddInstances(s Instances, n int) (positions []engine.Vec2) {
	if last := l.joinableInstances(s); last != nil {
		l.Words = l.Words[:s.Record&indexMask] // drop the duplicate record
		last.count += n
	} else {
		ref := l.addSpecial(special{State: s.State, record: s.Record, first: len(l.Points), count: n, dotSize: s.DotSize})
		l.Call(s.Group, s.Depth, ref)
	}
	l.Points, positions = extend(l.Points, n)
	return positions
}

// joinableInstances returns the previous call's instances, if they differ from s only in their positions, and
// otherwise nil.
func (l *List) joinableInstances(s Instances) *special {
	if len(l.calls) == 0 {
		return nil
	}
	call := &l.calls[len(l.calls)-1]
	if call.Ref&isSpecial == 0 || call.Keys != [3]uint32{GroupKey: s.Group, DepthKey: s.Depth} {
		return nil
	}
	last := &l.specials[call.Ref&indexMask]
	sameKind := last.record&^indexMask == s.Record&^indexMask
	if last.count == 0 || last.particles != 0 || last.State != s.State || last.dotSize != s.DotSize || !sameKind {
		return nil
	}
	for i, word := range l.Words[s.Record&indexMask:] {
		if l.Words[int(last.record&indexMask)+i] != word {
			return nil
		}
	}
	return last
}
