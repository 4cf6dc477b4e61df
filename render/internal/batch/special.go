package batch

import (
	"github.com/colonnade-engine/colonnade/engine"
)

// MaxUniforms is the most that one shader material sets.
const MaxUniforms = 8

// Uniform is the value of a variable of a shader.
type Uniform struct {
	Name  string
	Value [4]float32
}

// Program is the source of a game's shader. Its address names it for as long as it is loaded.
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
}

// State is what the quads of a draw call must share, apart from their projection.
type State struct {
	Low, High engine.Vec2 // the corners to clip to, in screen coordinates
	Clipped   bool
	Shader    int32 // from AddShader, or 0
}

// special is an item that needs more than a place in Order.
type special struct {
	State
	record       Ref
	text         int // counts from 1
	first, count int // of Points
	dot          float32
}

func (l *List) addSpecial(s special) Ref {
	l.specials = append(l.specials, s)
	return Ref(len(l.specials)-1) | isSpecial
}

// AddShader returns a number for [State].Shader.
func (l *List) AddShader(program *Program, uniforms *[MaxUniforms]Uniform) int32 {
	if n := len(l.shaders); n == 0 || l.shaders[n-1].Program != program || l.shaders[n-1].Uniforms != *uniforms {
		l.shaders = append(l.shaders, Shader{program, *uniforms})
	}
	return int32(len(l.shaders))
}

// With returns the Ref of a record that is drawn in a state.
func (l *List) With(record Ref, state State) Ref {
	if state == (State{}) {
		return record
	}
	return l.addSpecial(special{State: state, record: record})
}

// Stamp is a record that is repeated at many points.
type Stamp struct {
	State
	Group, Depth uint32
	Record       Ref     // the latest that was added
	Dot          float32 // if not 0, the record is a plain square of this side
}

// Stamp adds a call that draws n copies of a record, and returns their places to fill in.
// It joins the call before it if only the places differ.
func (l *List) Stamp(s Stamp, n int) (places []engine.Vec2) {
	if last := l.lastStamp(s); last != nil {
		l.Words = l.Words[:s.Record&number]
		last.count += n
	} else {
		l.Call(s.Group, s.Depth, l.addSpecial(special{State: s.State, record: s.Record, first: len(l.Points), count: n, dot: s.Dot}))
	}
	l.Points, places = extend(l.Points, n)
	return places
}

func (l *List) lastStamp(s Stamp) *special {
	if len(l.calls) == 0 {
		return nil
	}
	call := &l.calls[len(l.calls)-1]
	if call.Ref&isSpecial == 0 || call.Keys != [3]uint32{GroupKey: s.Group, DepthKey: s.Depth} {
		return nil
	}
	last := &l.specials[call.Ref&number]
	if last.count == 0 || last.State != s.State || last.dot != s.Dot || last.record&^number != s.Record&^number {
		return nil
	}
	for i, word := range l.Words[s.Record&number:] {
		if l.Words[int(last.record&number)+i] != word {
			return nil
		}
	}
	return last
}
