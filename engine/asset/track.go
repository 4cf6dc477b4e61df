package asset

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

// This file decides whether a sound is decoded when it loads, or streamed: kept as its file has it, and decoded piece
// by piece as it plays. A frame is one sample for each channel.

// longestUnstreamed is the length of the longest sound that is always decoded when it loads.
const longestUnstreamed = 10 // seconds

// Track is a sound as a mixer needs it. A short one is decoded whole, and a long one is streamed. Get it from
// [Library.Track]. A reload makes a new Track.
type Track struct {
	rate, channels, frames int
	loop                   decode.Loop

	// One of these is nil.
	clip    *Clip
	encoded *decode.Encoded
}

// Track looks a sound up as [Library.Sound] does, but leaves a sound of over ten seconds to be streamed. It returns nil
// for the zero handle, and while the sound is [Loading]. The placeholder has no frames.
func (l *Library) Track(h Sound) *Track { return lookUp(l, &l.sounds, h.name).track }

// Rate returns the frames in a second.
func (t *Track) Rate() int { return t.rate }

// Channels returns 1 or 2.
func (t *Track) Channels() int { return t.channels }

// Frames returns the number of samples in each channel.
func (t *Track) Frames() int { return t.frames }

// Duration returns how long the track plays.
func (t *Track) Duration() time.Duration {
	return time.Duration(t.frames) * time.Second / time.Duration(t.rate)
}

// Loop returns the first frame of the loop that the file's tags give, and the frame after its last. If there are no
// such tags, or err says that they are wrong, the loop is the whole track.
func (t *Track) Loop() (start, end int, err error) { return t.loop.Start, t.loop.End, t.loop.Err }

// Clip returns the decoded sound, or nil if the track is streamed.
func (t *Track) Clip() *Clip { return t.clip }

// NewReader returns a function that fills samples with the track's, from a frame on. The function is quickest where its
// last call ended. It fails if the samples are not whole frames that lie within the track, or if the file is damaged
// there. Any one goroutine at a time may call the function, even after the sound has been released.
func (t *Track) NewReader() func(samples []int16, frame int) error {
	clip := t.clip
	var stream *decode.Reader
	if t.encoded != nil {
		stream = t.encoded.NewReader()
	}
	return func(samples []int16, frame int) error {
		if len(samples)%t.channels != 0 || frame < 0 || frame > t.frames-len(samples)/t.channels {
			return fmt.Errorf("asset: read %d samples from frame %d: the track has %d frames of %d; read whole frames within it",
				len(samples), frame, t.frames, t.channels)
		}
		if stream != nil {
			return stream.ReadAt(samples, frame)
		}
		copy(samples, clip.Samples[frame*clip.Channels:])
		return nil
	}
}

// trackOf returns the track of a decoded sound that has no tags.
func trackOf(c *Clip) *Track {
	return &Track{rate: c.Rate, channels: c.Channels, frames: c.Frames(), loop: decode.Loop{End: c.Frames()}, clip: c}
}

// openTrack opens a sound's file, and decodes it if it is short or whole is set.
func openTrack(data []byte, whole bool, pause func()) (*Track, error) {
	e, err := decode.OpenSound(data, pause)
	if err != nil {
		return nil, err
	}
	t := &Track{rate: e.Rate, channels: e.Channels, frames: e.Frames, loop: e.Loop, encoded: e}
	if whole || e.Frames <= longestUnstreamed*e.Rate {
		return t, t.decodeWhole(pause)
	}
	return t, nil
}

// decodeWhole gives a streamed track its clip, in place of its file. The track's readers keep the file for themselves.
func (t *Track) decodeWhole(pause func()) error {
	pcm, err := t.encoded.Decode(pause)
	if err == nil {
		t.clip = (*Clip)(pcm)
		t.encoded = nil
	}
	return err
}

// stopStreaming makes a sound one that is always decoded whole, since the game has its [Asset], and may read the
// samples at any time from now on.
func (l *Library) stopStreaming(a *Asset[*Clip]) {
	a.kind = &wholeSoundKind
	if a.reading {
		l.loadLater(&a.entry) // in place of the read that would stream it
	}
	if a.track == nil || a.track.encoded == nil {
		return
	}
	if err := a.track.decodeWhole(neverPause); err != nil {
		a.err = a.wrapError(err)
		l.setState(&a.entry, Failed, silence())
		l.Report(a.err)
		return
	}
	a.value = a.track.clip // nothing has seen the value without it, so the version stays
}
