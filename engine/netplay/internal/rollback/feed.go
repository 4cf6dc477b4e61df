package rollback

import (
	"slices"
	"time"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// This file sends input to another peer. A frame is one seat's (player's) input for one tick, and a track is a seat's list
// of frames. Frames normally travel in unreliable datagrams, each several times, and otherwise on the link's reliable
// stream.

const (
	// redundancy is the number of datagrams in a row that carry each frame. Sending every unacknowledged
	// frame each time would treble the bytes, for which QUIC's congestion window has no room on a lossy path.
	redundancy = 4

	// One datagram in every repairEvery does carry all unacknowledged frames.
	repairEvery = 6

	maxDatagramRate  = 125 // a second
	maxDatagramBurst = 4
)

// feed sends tracks over one link. Its arrays hold a tick for each seat.
type feed struct {
	delivered [wire.MaxSeats]uint64             // up to here, frames are acknowledged, or on the reliable stream
	recent    [redundancy][wire.MaxSeats]uint64 // a ring: where each track ended when each of the latest datagrams was sent
	count     int                               // how many datagrams have been sent
	credit    float64                           // how many datagrams the rate limit allows now
}

// runs returns each seat's frames after that seat's tick in after, as far as one message can hold them.
// A run is one seat's frames for consecutive ticks. whole reports whether the message could hold them all.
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

// post sends a datagram with the header and the recent frames of each track that is not nil.
// If the frames do not fit, they go on the stream. elapsed, the time since the last call, feeds the rate limit.
func (f *feed) post(link Link, header wire.Inputs, tracks []*track, elapsed time.Duration) {
	f.credit = min(f.credit+elapsed.Seconds()*maxDatagramRate, maxDatagramBurst)
	if f.credit < 1 {
		return
	}
	f.credit--
	f.count++

	// This datagram takes the ring's slot from the one that was sent redundancy datagrams ago. The frames
	// that existed then have been sent often enough, so only a repair datagram carries them again.
	after := f.delivered
	oldest := &f.recent[f.count%redundancy]
	for seat, t := range tracks {
		if f.count%repairEvery != 0 {
			after[seat] = max(after[seat], oldest[seat])
		}
		if t != nil {
			oldest[seat] = t.end()
		}
	}

	recentRuns, whole := runs(tracks, &after)
	m := header
	m.Runs = recentRuns
	data, _ := wire.Marshal(&m) // tracks hold only frames that are within the limits
	if !whole || len(data) > wire.MaxDatagram {
		f.flush(link, header, tracks)
		data, _ = wire.Marshal(&header)
	}
	link.Post(data)
}

// flush sends, reliably, every frame that may not have arrived.
func (f *feed) flush(link Link, header wire.Inputs, tracks []*track) {
	for whole := false; !whole; {
		m := header
		m.Runs, whole = runs(tracks, &f.delivered)
		for _, run := range m.Runs {
			f.delivered[run.Seat] += uint64(len(run.Frames))
		}
		link.Send(&m)
	}
}
