package audio

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// LoopFrom plays a sound from its beginning, and then repeats the part from start on, so that an introduction is
// heard only once. The time is in seconds, and is rounded to the nearest sample: sample 441,000 of a file at 44.1 kHz
// is 441_000.0/44_100. A time outside the sound is reported, and the whole sound repeats.
func LoopFrom(start float64) Option { return Option{setting: loopFrom, start: packSeconds(start)} }

// LoopBetween is [LoopFrom] for a loop that ends before the sound does. The sample at end is the first that is left out.
func LoopBetween(start, end float64) Option {
	return Option{setting: loopBetween, start: packSeconds(start), end: packSeconds(end)}
}

// LoopAsTagged is [LoopBetween] with the points that the file gives: the tags LOOPSTART, and LOOPLENGTH or LOOPEND, of
// Ogg Vorbis and FLAC, or the first sampler loop of a WAV. If the file has none, the whole sound repeats.
func LoopAsTagged() Option { return Option{setting: loopAsTagged} }

// packedSeconds is the bytes of a float64.
type packedSeconds [8]byte

func packSeconds(seconds float64) (packed packedSeconds) {
	binary.LittleEndian.PutUint64(packed[:], math.Float64bits(seconds))
	return packed
}

func (p packedSeconds) unpack() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(p[:]))
}

// loopPoints returns the points of an option that sets them.
func (o Option) loopPoints() loopPoints {
	return loopPoints{start: o.start.unpack(), end: o.end.unpack(), hasEnd: o.setting == loopBetween, tagged: o.setting == loopAsTagged}
}

// loopPoints says which part of a sound repeats. The zero value means all of it.
type loopPoints struct {
	start, end     float64 // in seconds
	hasEnd, tagged bool
}

// in returns the loop in a track's frames. If the points do not fit the track, it returns the whole track and an error.
func (p loopPoints) in(track *asset.Track) (mix.Loop, error) {
	if p.tagged {
		start, end, err := track.Loop()
		return mix.Loop{Start: start, End: end}, err
	}
	frames := float64(track.Frames())
	rate := float64(track.Rate())
	start := math.Round(p.start * rate)
	end := frames
	if p.hasEnd {
		end = math.Round(p.end * rate)
	}
	if start >= 0 && start < end && end <= frames {
		return mix.Loop{Start: int(start), End: int(end)}, nil
	}
	return mix.Loop{End: track.Frames()}, fmt.Errorf("it cannot loop from %g to %g seconds, since it lasts %g", start/rate, end/rate, frames/rate)
}
