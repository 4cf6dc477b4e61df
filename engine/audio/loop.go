package audio

import (
	"fmt"
	"math"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// LoopFrom plays a sound from its beginning, and then repeats the part from start on, so that an introduction is
// heard only once. The time is in seconds, and is rounded to the nearest sample: sample 441,000 of a file at 44.1 kHz
// is 441_000.0/44_100. A time outside the sound is reported, and the whole sound repeats.
func LoopFrom(start float64) Option {
	return Option{setting: loopFrom, points: loopPoints{start: start}}
}

// LoopBetween is [LoopFrom] for a loop that ends before the sound does. The sample at end is the first that is left out.
func LoopBetween(start, end float64) Option {
	return Option{setting: loopFrom, points: loopPoints{start: start, end: end, hasEnd: true}}
}

// LoopAsTagged is [LoopBetween] with the points that the file gives: the tags LOOPSTART, and LOOPLENGTH or LOOPEND, of
// Ogg Vorbis and FLAC, or the first sampler loop of a WAV. If the file has none, the whole sound repeats.
func LoopAsTagged() Option { return Option{setting: loopFrom, points: loopPoints{tagged: true}} }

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
