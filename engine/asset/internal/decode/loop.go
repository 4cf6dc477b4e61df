package decode

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// Loop is the part of a sound that its file marks for repeating.
type Loop struct {
	Start, End int   // in frames; End is the first frame after the loop
	Err        error // why the marks cannot be used, in which case the loop is the whole sound
}

// check completes a loop that has no end, and makes sure that it lies within a sound of so many frames.
func (l *Loop) check(frames int) {
	// Some editors write the frame after a WAV's loop, where the format wants the loop's last.
	if l.End == 0 || l.End == frames+1 {
		l.End = frames
	}
	if l.Err == nil && (l.Start >= l.End || l.End > frames) {
		l.Err = fmt.Errorf("its tagged loop runs from frame %d to %d, and it has %s", l.Start, l.End, words.Count(frames, "frame", "frames"))
	}
	if l.Err != nil {
		l.Start = 0
		l.End = frames
	}
}

// commentedLoop reads LOOPSTART, and LOOPLENGTH or LOOPEND, from the Vorbis comments of an Ogg or FLAC file. The
// comments are the encoder's name, a count, and that many NAME=value texts. Each text follows its 4-byte length.
func commentedLoop(comments []byte) (l Loop) {
	_, rest := cutComment(comments)
	rest = rest[min(4, len(rest)):] // the count
	length := 0
	for len(rest) > 0 {
		var comment []byte
		comment, rest = cutComment(rest)
		if len(comment) > 64 { // such as a picture
			continue
		}
		name, value, _ := strings.Cut(string(comment), "=")
		var field *int
		switch strings.ToUpper(name) {
		case "LOOPSTART", "LOOP_START":
			field = &l.Start
		case "LOOPEND", "LOOP_END":
			field = &l.End
		case "LOOPLENGTH", "LOOP_LENGTH":
			field = &length
		default:
			continue
		}
		frames, err := strconv.ParseUint(strings.TrimSpace(value), 10, 30)
		if err != nil {
			l.Err = fmt.Errorf("its %s tag is %q, and must be a number of frames", name, value)
		}
		*field = int(frames)
	}
	if length > 0 {
		l.End = l.Start + length
	}
	return l
}

// cutComment returns the first text of b and what follows it, or nothing if b does not hold a whole one.
func cutComment(b []byte) (comment, rest []byte) {
	if len(b) < 4 || int64(le.Uint32(b)) > int64(len(b)-4) {
		return nil, nil
	}
	end := 4 + int(le.Uint32(b))
	return b[4:end], b[end:]
}

// samplerLoop reads the first loop of a WAV file's "smpl" chunk, which has the number of loops at byte 28, and that
// loop's first and last frames at 44 and 48.
func samplerLoop(chunk []byte, order binary.ByteOrder) Loop {
	if len(chunk) < 52 || order.Uint32(chunk[28:]) == 0 {
		return Loop{}
	}
	first := min(order.Uint32(chunk[44:]), MaxFrames)
	last := min(order.Uint32(chunk[48:]), MaxFrames)
	return Loop{Start: int(first), End: int(last) + 1}
}
