package rollback

import (
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// track is one seat's frames, from the tick base on. It is never empty.
type track struct {
	base   uint64
	frames []wire.Frame
}

func newTrack(tick uint64, frame wire.Frame) track { return track{tick, []wire.Frame{frame}} }

func (t *track) end() uint64               { return t.base + uint64(len(t.frames)) - 1 }
func (t *track) at(tick uint64) wire.Frame { return t.frames[tick-t.base] }
func (t *track) last() wire.Frame          { return t.frames[len(t.frames)-1] }
func (t *track) add(frame wire.Frame)      { t.frames = append(t.frames, frame) }

// news returns the frames of a run that would continue the track. After a gap there are none.
func (t *track) news(run wire.Run) []wire.Frame {
	if run.First > t.end()+1 {
		return nil
	}
	return run.Frames[min(t.end()+1-run.First, uint64(len(run.Frames))):]
}

// forget drops the frames before a tick. If that is beyond the end, the track begins again there.
func (t *track) forget(tick uint64) {
	if tick > t.end() {
		*t = newTrack(tick, t.last().Steady())
	} else if tick > t.base {
		t.base, t.frames = tick, t.frames[tick-t.base:]
	}
}

const (
	// A frame goes in so many datagrams in a row. Sending all that is unacknowledged every time would
	// treble the bytes, for which QUIC's congestion window has no room on a lossy path.
	redundancy = 4
	// One datagram in so many does carry all of it.
	repairEvery = 6

	maxDatagramRate, maxDatagramBurst = 125, 4
)

// feed sends tracks over one link. Its arrays are by seat.
type feed struct {
	safe   [wire.MaxSeats]uint64             // up to here, frames are acknowledged, or on the reliable stream
	recent [redundancy][wire.MaxSeats]uint64 // where the latest datagrams ended
	count  int
	credit float64 // for datagrams
}

// runs returns the frames after the given ticks, as far as one message can hold them.
func runs(tracks []*track, after *[wire.MaxSeats]uint64) (all []wire.Run, whole bool) {
	whole = true
	for seat, t := range tracks {
		if t == nil || after[seat] >= t.end() {
			continue
		}
		frames := t.frames[after[seat]+1-t.base:]
		if len(frames) > wire.MaxRun {
			frames = frames[:wire.MaxRun]
			whole = false
		}
		all = append(all, wire.Run{Seat: seat, First: after[seat] + 1, Frames: slices.Clip(frames)})
	}
	return all, whole
}

// post sends the head of a datagram, with the tracks that are not nil. What is too much for it goes on the stream.
func (f *feed) post(link Link, head wire.Inputs, tracks []*track, elapsed time.Duration) {
	f.credit = min(f.credit+elapsed.Seconds()*maxDatagramRate, maxDatagramBurst)
	if f.credit < 1 {
		return
	}
	f.credit--
	f.count++
	after := f.safe
	oldest := &f.recent[f.count%redundancy]
	for seat, t := range tracks {
		if f.count%repairEvery != 0 {
			after[seat] = max(after[seat], oldest[seat])
		}
		if t != nil {
			oldest[seat] = t.end()
		}
	}
	news, whole := runs(tracks, &after)
	m := head
	m.Runs = news
	data, _ := wire.Marshal(&m) // tracks hold only frames that are within the limits
	if !whole || len(data) > wire.MaxDatagram {
		f.flush(link, head, tracks)
		data, _ = wire.Marshal(&head)
	}
	link.Post(data)
}

// flush sends, reliably, all that may not have arrived.
func (f *feed) flush(link Link, head wire.Inputs, tracks []*track) {
	for whole := false; !whole; {
		m := head
		m.Runs, whole = runs(tracks, &f.safe)
		for _, run := range m.Runs {
			f.safe[run.Seat] += uint64(len(run.Frames))
		}
		link.Send(&m)
	}
}
