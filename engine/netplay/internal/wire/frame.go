package wire

import (
	"math"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/analog"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

// This file defines the input that peers exchange, and its delta encoding. A frame here is not a picture: it is the input of
// one seat, a player's place in the game, for one tick. Each code function both writes and reads, as w.Reading says.

// Limits of input.
const (
	MaxRun      = 256     // frames in one Run
	MaxCommands = 2 << 10 // bytes in one frame

	maxPointer = 1e9    // a game can square this in a float32
	maxStick   = 1.0001 // the square of the stick's length, with room for rounding
)

// Frame is what one seat does in one tick. Equal frames are the same input, bit for bit.
// Presses, releases, and a player's arrival or departure are derived by comparing a frame with the one before.
type Frame struct {
	Present        bool           // a person plays the seat
	Held, Taps     engine.Actions // a bit for each action; a tap went both down and up since the tick before
	Pointer, Stick engine.Vec2    // where the player points, and an analogue direction of length at most 1
	Analog         analog.Packed  // the second stick and the triggers
	Commands       string         // the player's requests to the simulation, such as to pause, encoded by the engine
}

// Run is one seat's frames for consecutive ticks.
type Run struct {
	Seat   int
	First  uint64 // the tick of Frames[0]
	Frames []Frame
}

// Steady returns the frame that follows f if the player changes nothing.
func (f Frame) Steady() Frame {
	f.Taps = 0
	f.Commands = ""
	return f
}

// Clamped returns the nearest frame that can be sent: its pointer and stick are within the limits, and not NaN.
func (f Frame) Clamped() Frame {
	for _, v := range [...]*float32{&f.Pointer.X, &f.Pointer.Y, &f.Stick.X, &f.Stick.Y} {
		*v = min(max(*v, -maxPointer), maxPointer)
		if *v == 0 || math.IsNaN(float64(*v)) {
			*v = 0 // not −0, which is equal to it and yet computes differently
		}
	}
	if x, y := float64(f.Stick.X), float64(f.Stick.Y); x*x+y*y > maxStick {
		length := math.Hypot(x, y)
		f.Stick = engine.Vec2{X: float32(x / length), Y: float32(y / length)}
		return f.Clamped() // again, since the division may have rounded to −0
	}
	return f
}

// An encoded frame begins with a byte of these flags. They say how the frame differs from
// [Frame.Steady] of the frame before, and the fields that differ follow.
const (
	togglesPresent = 1 << iota
	newHeld
	hasTaps
	newPointer
	newStick
	hasCommands
	newAnalog
	repeats // the other seven bits then hold a number n, and the next n+1 frames equal the steady frame
)

// changes returns the flags that describe f, given the steady frame that was expected.
func (f Frame) changes(from Frame) (flags byte) {
	set := func(flag byte, differs bool) {
		if differs {
			flags |= flag
		}
	}
	set(togglesPresent, f.Present != from.Present)
	set(newHeld, f.Held != from.Held)
	set(hasTaps, f.Taps != 0)
	set(newPointer, f.Pointer != from.Pointer)
	set(newStick, f.Stick != from.Stick)
	set(hasCommands, f.Commands != "")
	set(newAnalog, f.Analog != from.Analog)
	return flags
}

// codeFrames writes or reads a list of frames, each as its difference from the one before.
func codeFrames(w *codec.Wire, frames *[]Frame) {
	n := len(*frames)
	w.Number(&n, MaxRun, "the number of frames")
	if w.Reading {
		*frames = make([]Frame, n)
	}

	steady := Frame{Present: true} // what the next frame is compared with; the first is compared with an idle player
	for rest := *frames; len(rest) > 0 && w.Err == nil; {
		flags := codeFlags(w, rest, steady)
		if flags&repeats == 0 {
			f := steady
			if !w.Reading {
				f = rest[0]
			}
			f.code(w, flags)
			if w.Reading {
				rest[0] = f
			}
			steady = f.Steady()
			rest = rest[1:]
			continue
		}

		count := int(flags&^repeats) + 1
		if count > len(rest) {
			w.Failf("a run of %d frames has more", n)
			return
		}
		for i := 0; i < count && w.Reading; i++ {
			rest[i] = steady
		}
		rest = rest[count:]
	}
}

// codeFlags writes or reads the byte of flags for the first frame of rest.
func codeFlags(w *codec.Wire, rest []Frame, steady Frame) (flags byte) {
	if w.Reading {
		if next := w.Next(1); next != nil {
			flags = next[0]
		}
		return flags
	}
	flags = rest[0].changes(steady)
	if flags == 0 {
		same := 1
		// The flag repeats is 128, which is also the most frames that the seven bits below it can count.
		for same < min(len(rest), repeats) && rest[same] == steady {
			same++
		}
		flags = repeats | byte(same-1)
	}
	w.Data = append(w.Data, flags)
	return flags
}

// code writes or reads the fields that the flags name.
func (f *Frame) code(w *codec.Wire, flags byte) {
	if flags&togglesPresent != 0 && w.Reading {
		f.Present = !f.Present
	}
	if flags&newHeld != 0 {
		w.Uint((*uint64)(&f.Held))
	}
	if flags&hasTaps != 0 {
		w.Uint((*uint64)(&f.Taps))
	}
	if flags&newPointer != 0 {
		codeVector(w, &f.Pointer)
	}
	if flags&newStick != 0 {
		codeVector(w, &f.Stick)
	}
	if flags&hasCommands != 0 {
		codeText(w, &f.Commands, MaxCommands, "a tick's commands")
	}
	if flags&newAnalog != 0 {
		f.Analog.Code(w)
	}
	if flags&(newPointer|newStick) != 0 && f.Clamped() != *f {
		w.Failf("the pointer %v or the stick %v is out of range", f.Pointer, f.Stick)
	}
}

func codeVector(w *codec.Wire, v *engine.Vec2) {
	for _, f := range [...]*float32{&v.X, &v.Y} {
		bits := math.Float32bits(*f)
		w.Fixed32(&bits)
		const negativeZero = 1 << 31
		if bits == negativeZero {
			w.Failf("a frame holds a negative zero")
		}
		if w.Reading {
			*f = math.Float32frombits(bits)
		}
	}
}
