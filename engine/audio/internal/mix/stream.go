package mix

// This file decodes a long sound as it plays. It decodes only what each mix needs, on the goroutine that mixes, so it
// needs no thread of its own, and cannot fall behind.

// loopHeadFrames is how much of a loop's start a stream keeps. A seek costs as much as decoding some thousands of
// frames, so a short loop must not seek on every lap.
const loopHeadFrames = 1 << 14

// stream keeps the latest frames of a timeline, since the windows of successive blocks overlap.
type stream struct {
	timeline
	readAt func(samples []int16, frame int) error
	err    error // the first; the stream is silent from there on

	recent []int16
	first  int64   // the timeline's frame at the start of recent
	head   []int16 // as much of the loop's start as has been decoded, up to its capacity
}

func newStream(t timeline, readAt func([]int16, int) error) *stream {
	return &stream{
		timeline: t,
		readAt:   readAt,
		recent:   make([]int16, 0, (windowFrames+maxReach)*t.channels),
		head:     make([]int16, 0, min(t.loop.End-t.loop.Start, loopHeadFrames)*t.channels),
	}
}

// samples returns a run of the timeline's frames, of at most windowFrames.
func (s *stream) samples(frame int64, count int) []int16 {
	// Keep enough before the run for the longest kernel, which a change of pitch may call for next.
	end := s.first + int64(len(s.recent)/s.channels)
	switch keep := frame - maxReach; {
	case frame < s.first || keep > end:
		s.recent = s.recent[:0]
		s.first = keep
		end = keep
	case keep > s.first:
		s.recent = append(s.recent[:0], s.recent[int(keep-s.first)*s.channels:]...)
		s.first = keep
	}

	for wanted := frame + int64(count); end < wanted; {
		index, run := s.locate(end, int(wanted-end))
		filled := len(s.recent)
		s.recent = s.recent[:filled+run*s.channels]
		s.decode(s.recent[filled:], index)
		end += int64(run)
	}
	return s.recent[int(frame-s.first)*s.channels:]
}

// decode fills samples from a frame of the sound on, or with silence if the frame is -1.
func (s *stream) decode(samples []int16, frame int) {
	if frame < 0 || s.err != nil {
		clear(samples)
		return
	}
	offset := (frame - s.loop.Start) * s.channels // in head
	if offset >= 0 && offset < len(s.head) {
		n := copy(samples, s.head[offset:])
		samples = samples[n:]
		offset += n
		frame += n / s.channels
	}
	if len(samples) == 0 {
		return
	}

	s.err = s.readAt(samples, frame)
	if s.err != nil {
		clear(samples)
		return
	}
	if known := len(s.head) - offset; known >= 0 && known < len(samples) { // the samples carry on from the end of head
		more := samples[known:]
		s.head = append(s.head, more[:min(len(more), cap(s.head)-len(s.head))]...)
	}
}
