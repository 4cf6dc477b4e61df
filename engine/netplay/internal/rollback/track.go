package rollback

import "github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"

// track is one player's input for consecutive ticks, from the tick base on. Each frame is the input of one tick. A track is
// never empty.
type track struct {
	base   uint64 // the tick of frames[0]
	frames []wire.Frame
}

func newTrack(tick uint64, frame wire.Frame) track {
	return track{base: tick, frames: []wire.Frame{frame}}
}

// end returns the tick of the last frame.
func (t *track) end() uint64 { return t.base + uint64(len(t.frames)) - 1 }

func (t *track) at(tick uint64) wire.Frame { return t.frames[tick-t.base] }
func (t *track) last() wire.Frame          { return t.frames[len(t.frames)-1] }
func (t *track) add(frame wire.Frame)      { t.frames = append(t.frames, frame) }

// newFrames returns those frames of a received run that continue the track. If the run leaves a gap, there are none.
func (t *track) newFrames(run wire.Run) []wire.Frame {
	if run.First > t.end()+1 {
		return nil
	}
	return run.Frames[min(t.end()+1-run.First, uint64(len(run.Frames))):]
}

// forget drops the frames before a tick. If that is beyond the end, the track begins again
// there, with what lasts of its last frame, such as held buttons.
func (t *track) forget(tick uint64) {
	if tick > t.end() {
		*t = newTrack(tick, t.last().Steady())
	} else if tick > t.base {
		t.frames = t.frames[tick-t.base:]
		t.base = tick
	}
}
