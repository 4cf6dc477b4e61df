//go:build js

package webaudio

import (
	"syscall/js"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine/audio"
)

// This file feeds an AudioContext with blocks of sound, each scheduled for the sample at which the one before ends. A
// frame here is a left and a right sample. Unlike an AudioWorklet, that needs no script of its own and no secure context.

const blockFrames = 1024

// These times are in seconds.
const (
	leastLead = 0.05 // how far ahead sound is mixed, besides the allowance for late calls
	mostLead  = 0.5
	startLead = 0.02 // how long after it is scheduled the first block begins

	// An unusually late call may be repeated, so it is allowed for until this much time has passed.
	forgetTime = 10
)

// queue is the sound that is scheduled on a context.
type queue struct {
	context js.Value
	output  *audio.Output
	rate    float64

	end        int64   // the frame of the context's clock at which the scheduled sound ends
	filledAt   float64 // the context's time at the latest fill
	longestGap float64 // between recent fills

	mixed       [2 * blockFrames]float32 // left before right in each frame, as the mixer gives them
	split       [2][blockFrames]float32  // by channel, as Web Audio takes them
	splitBytes  js.Value                 // a copy of split, as a Uint8Array
	channels    [2]js.Value              // its halves, as Float32Arrays
	destination js.Value
}

func newQueue(context js.Value, mixer *audio.Mixer) *queue {
	rate := context.Get("sampleRate").Int()
	q := &queue{context: context, output: mixer.Connect(rate), rate: float64(rate), destination: context.Get("destination")}
	q.filledAt = q.now()
	q.splitBytes = js.Global().Get("Uint8Array").New(int(unsafe.Sizeof(q.split)))
	for i := range q.channels {
		q.channels[i] = js.Global().Get("Float32Array").New(q.splitBytes.Get("buffer"), i*int(unsafe.Sizeof(q.split[0])), blockFrames)
	}
	return q
}

// now returns the context's time, which stands still while it is suspended.
func (q *queue) now() float64 { return q.context.Get("currentTime").Float() }

// fill schedules enough blocks to last until the next call, even if that is twice as late as any recent one.
func (q *queue) fill() {
	now := q.now()
	gap := now - q.filledAt
	q.filledAt = now
	q.longestGap = min(max(gap, q.longestGap*(1-gap/forgetTime)), mostLead)
	lead := min(leastLead+2*q.longestGap, mostLead)

	if float64(q.end) <= now*q.rate { // the queue has run dry, and a block that starts late would overlap the next
		q.end = int64((now + startLead) * q.rate)
	}
	for float64(q.end) < (now+lead)*q.rate {
		q.schedule()
	}
}

// schedule mixes one block, and adds it to the end of the queue.
func (q *queue) schedule() {
	q.output.Mix(q.mixed[:])
	for i := range blockFrames {
		q.split[0][i] = q.mixed[2*i]
		q.split[1][i] = q.mixed[2*i+1]
	}
	// The bytes are those of q.split, which holds no pointers. wasm is little-endian, as browsers' typed arrays are.
	js.CopyBytesToJS(q.splitBytes, unsafe.Slice((*byte)(unsafe.Pointer(&q.split)), unsafe.Sizeof(q.split)))

	buffer := q.context.Call("createBuffer", len(q.channels), blockFrames, q.rate)
	for i, channel := range q.channels {
		buffer.Call("copyToChannel", channel, i)
	}
	source := q.context.Call("createBufferSource")
	source.Set("buffer", buffer)
	source.Call("connect", q.destination)
	source.Call("start", float64(q.end)/q.rate)
	q.end += blockFrames
}
