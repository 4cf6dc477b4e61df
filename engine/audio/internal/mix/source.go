package mix

import "github.com/colonnade-engine/colonnade/engine/asset"

// This file reads a sound's frames along its timeline. The timeline is the sound with its loop written out for ever,
// and with silence before it, and after it if it does not loop. So a filter crosses a loop's join like any other place.

// Loop is the part of a sound that repeats, in frames. The zero value repeats nothing.
type Loop struct{ Start, End int }

// timeline is the shape of a sound's timeline.
type timeline struct {
	frames, channels int
	loop             Loop
}

// locate returns the sound's frame for a frame of the timeline, or -1 for silence. It also returns how many frames, up
// to most, follow there without a jump.
func (t timeline) locate(frame int64, most int) (index, run int) {
	switch end := t.loop.End; {
	case frame < 0:
		return -1, int(min(-frame, int64(most)))
	case end == 0 && frame >= int64(t.frames):
		return -1, most
	case end == 0:
		return int(frame), min(most, t.frames-int(frame))
	case frame >= int64(end):
		start := int64(t.loop.Start)
		frame = start + (frame-start)%(int64(end)-start)
	}
	return int(frame), min(most, t.loop.End-int(frame))
}

// read fills window with one channel of the timeline, from a frame on, times a scale. samples is the whole sound.
func (t timeline) read(window []float32, samples []int16, frame int64, channel int, scale float32) {
	for len(window) > 0 {
		index, run := t.locate(frame, len(window))
		if index < 0 {
			clear(window[:run])
		} else {
			convert(window[:run], samples[index*t.channels+channel:], t.channels, scale)
		}
		window = window[run:]
		frame += int64(run)
	}
}

// fullScale converts a 16-bit sample to the range -1 to 1.
const fullScale = 1.0 / 32768

// convert fills window with every stride'th sample, times a scale.
func convert(window []float32, samples []int16, stride int, scale float32) {
	for i := range window {
		window[i] = float32(samples[i*stride]) * scale
	}
}

// Source is what one voice plays: a clip, which is a decoded sound, or a stream.
type Source struct {
	timeline
	rate   int
	clip   *asset.Clip
	copies *Copies // of the clip; nil if it is not worth copying
	stream *stream
}

// ClipSource returns the source for a clip that has samples. copies may be nil.
func ClipSource(clip *asset.Clip, loop Loop, copies *Copies) Source {
	return Source{timeline: timeline{clip.Frames(), clip.Channels, loop}, rate: clip.Rate, clip: clip, copies: copies}
}

// StreamSource returns a source that decodes a track as it plays. It allocates, and only one voice may play it.
func StreamSource(track *asset.Track, loop Loop) Source {
	t := timeline{track.Frames(), track.Channels(), loop}
	return Source{timeline: t, rate: track.Rate(), stream: newStream(t, track.NewReader())}
}

// Err returns why a stream has fallen silent, or nil.
func (s *Source) Err() error {
	if s.stream == nil {
		return nil
	}
	return s.stream.err
}

// readWindow fills window with one channel of the timeline, from a frame on.
func (s *Source) readWindow(window []float32, frame int64, channel int) {
	if s.stream != nil {
		convert(window, s.stream.samples(frame, len(window))[channel:], s.channels, fullScale)
	} else {
		s.read(window, s.clip.Samples, frame, channel, fullScale)
	}
}
