package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
)

// A replay file is a series of records: a header, each tick's input, hashes of the state, and keyframes. A keyframe is
// a snapshot at which playing can begin. A jump is a keyframe that the ticks before it do not lead to.

// Replay is a recording that has been checked from end to end. Make one with [Open].
type Replay struct {
	Header

	// Length is the number of ticks in it.
	Length int

	// CutOff is set if the recording was never closed, as after a crash, or has lost its end since.
	CutOff bool

	format    byte
	recorder  fingerprint.Fingerprint // of the build that recorded it
	source    io.ReaderAt
	end       int64 // the offset after the last whole record
	keyframes []keyframe
}

// keyframe is the place of a record that playing can begin at.
type keyframe struct {
	mark
	jump bool // the ticks before it do not lead to it
}

// mark is a place between two records.
type mark struct {
	offset int64
	number int                // the next record's number
	ticks  int                // how many ticks come before it
	names  []archetype.Digest // the names of the parts that are hashed, from the latest namesRecord
}

var (
	errCutOff  = errors.New("the replay is truncated")
	errChanged = errors.New("the replay has changed since it was opened")
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("the replay is damaged: "+format, args...)
}

// Open checks a replay of size bytes, and indexes it. It goes on reading from the source as it plays.
func Open(source io.ReaderAt, size int64) (*Replay, error) {
	if isStream(source) {
		return nil, errors.New("it is not an ordinary file, but a pipe or a device")
	}

	start := make([]byte, len(magic)+1) // a file begins with the magic text, and one byte for the format's version
	n, err := io.ReadFull(io.NewSectionReader(source, 0, size), start)
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, err
	case n == 0:
		return nil, errors.New("the file is empty")
	case !bytes.HasPrefix([]byte(magic), start[:min(n, len(magic))]):
		return nil, errors.New("it is not a Colonnade replay")
	case n < len(start):
		return nil, errCutOff
	case start[len(magic)] > version:
		return nil, archive.Newer("replay", int(start[len(magic)]), version)
	case start[len(magic)] == 0:
		return nil, damaged("its format is 0")
	}

	r := &Replay{format: start[len(magic)], source: source, end: size}
	if err := r.index(r.cursorAt(mark{offset: int64(n)})); err != nil {
		return nil, err
	}
	return r, nil
}

// Foreign returns a warning, with the cure, if the replay was recorded by a build that computes differently from
// this one. Otherwise it returns "", whatever that build's system and processor.
func (r *Replay) Foreign() string {
	difference := fingerprint.Difference(
		fingerprint.Party{Name: "the recording program", Fingerprint: r.recorder},
		fingerprint.Party{Name: "this program", Fingerprint: fingerprint.Here()})
	if difference == "" {
		return ""
	}
	return fmt.Sprintf("the replay is from a build for %q that computes differently, so it may diverge: %s", r.Target, difference)
}

func (r *Replay) cursorAt(m mark) *cursor {
	rest := io.NewSectionReader(r.source, m.offset, r.end-m.offset)
	return &cursor{mark: m, source: r.source, in: bufio.NewReader(rest), end: r.end}
}

// index reads and checks every record. It fills in the header and the length, and notes where the keyframes are.
func (r *Replay) index(c *cursor) error {
	var previous kind
	hasInput := false // an input has come since the latest keyframe, so an empty input record can repeat it
	for {
		before := c.mark
		k, err := c.next()
		if errors.Is(err, errCutOff) && len(r.keyframes) > 0 {
			r.Length = before.ticks
			r.CutOff = true
			r.end = before.offset
			return nil
		}

		repeatsNothing := k == inputRecord && len(c.content) == 0 && !hasInput
		switch {
		case err != nil:
			return err
		case !k.follows(previous) || repeatsNothing:
			return damaged("record %d is out of place", before.number)
		case k == headerRecord:
			w := codec.Wire{Data: c.content, Reading: true}
			codeHeader(&w, r.format, &r.Header, &r.recorder)
			if w.End() != nil {
				return damaged("its header: %w", w.Err)
			}
		case k == jumpRecord || k == keyframeRecord:
			r.keyframes = append(r.keyframes, keyframe{mark: before, jump: k == jumpRecord})
			hasInput = false
		case k == inputRecord:
			hasInput = true
		case k == endRecord && c.offset < c.end:
			return damaged("%s its end", words.Count(int(c.end-c.offset), "byte follows", "bytes follow"))
		case k == endRecord:
			r.Length = c.ticks
			r.end = before.offset
			return nil
		}
		previous = k
	}
}
