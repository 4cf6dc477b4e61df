package decode

import (
	"errors"
	"fmt"
	"io"
	"math"
	"sort"
)

// This file reads any part of a sound without decoding the rest. Opening a file checks its structure and indexes
// it. A frame is one sample for each channel, and a block is the run of frames that a format decodes in one step.

// MaxFrames is the length of the longest sound that can be opened: over 6 hours at 48 kHz.
const MaxFrames = 1 << 30

// indexSpacing is the least number of frames between two entries of a file's index. It bounds the index's size, and
// the headers that a seek has to walk.
const indexSpacing = 1 << 16

var errCutShort = errors.New("it is cut short")

// Encoded is a sound that is kept as its file has it.
type Encoded struct {
	Rate, Channels, Frames int
	Loop                   Loop // what the file's tags say

	lead       int // how many frames the decoder gives before the sound's first
	newDecoder func() (blockDecoder, error)
	spare      blockDecoder // the decoder that OpenSound checked the file with, until a Reader takes it
}

// blockDecoder decodes one format. Its positions count the lead. A new one has to seek first.
type blockDecoder interface {
	// seek moves to a block that starts at or shortly before a position, and returns where the block starts.
	seek(position int) (start int, err error)

	// next appends the next block's samples to an empty slice. After the last block it returns io.EOF.
	next(samples []int16) ([]int16, error)
}

// OpenSound checks and indexes a WAV, Ogg Vorbis, MP3 or FLAC file, and keeps data. It calls pause often, so that a
// caller with a single thread can let other work run.
func OpenSound(data []byte, pause func()) (*Encoded, error) {
	e, err := openByContent(data, pause)
	if err != nil {
		return nil, err
	}
	if e.Frames <= 0 {
		return nil, errors.New("it has no samples")
	}
	if e.Frames > MaxFrames {
		return nil, tooLong(int64(e.Frames), MaxFrames, e.Rate)
	}
	e.Loop.check(e.Frames)

	// Decoding both ends finds most files that only look like sound, or were not written to the end.
	r := e.NewReader()
	samples := make([]int16, e.Channels)
	for _, frame := range [...]int{e.Frames - 1, 0} {
		pause()
		if err := r.ReadAt(samples, frame); err != nil {
			return nil, err
		}
	}
	e.spare = r.decoder
	return e, nil
}

func openByContent(data []byte, pause func()) (*Encoded, error) {
	untagged := skipID3(data)
	switch {
	case hasMagic(untagged, 8, "WAVE"): // after RIFF, RIFX, RF64 or BW64
		return openWAV(untagged, pause)
	case hasMagic(untagged, 0, "OggS") && hasMagic(untagged, 28, "\x01vorbis"): // the first packet follows a 28-byte page header
		return openOgg(untagged, pause)
	case formatOf(untagged) == "Ogg Vorbis":
		return nil, errors.New("it is damaged: its first page is not that of Ogg Vorbis")
	case hasMagic(untagged, 0, "fLaC"):
		return openFLAC(untagged, pause)
	case formatOf(untagged) == "" && (hasMagic(data, 0, "ID3") || looksLikeMP3(data)), formatOf(untagged) == "MP3":
		return openMP3(data, pause)
	}
	return nil, unsupported(untagged, "WAV, Ogg Vorbis, MP3 or FLAC")
}

// Decode returns the whole sound. See [OpenSound] for pause.
func (e *Encoded) Decode(pause func()) (*PCM, error) {
	if err := checkLength(int64(e.Frames), e.Channels, e.Rate); err != nil {
		return nil, err
	}
	const step = 4096 // frames between pauses
	p := &PCM{Rate: e.Rate, Channels: e.Channels, Samples: make([]int16, e.Frames*e.Channels)}
	r := e.NewReader()
	for frame := 0; frame < e.Frames; frame += step {
		pause()
		end := min(frame+step, e.Frames)
		if err := r.ReadAt(p.Samples[frame*e.Channels:end*e.Channels], frame); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Reader decodes the parts of a sound that it is asked for. Readers are independent of each other.
type Reader struct {
	sound   *Encoded
	decoder blockDecoder // nil until it is needed
	block   []int16      // the latest block
	start   int          // the decoder's position for the block's first frame, or nowhere
}

// nowhere is a [Reader]'s position when its next read has to seek.
const nowhere = math.MaxInt / 2

// NewReader returns a reader of the sound. Only one goroutine at a time may call it.
func (e *Encoded) NewReader() *Reader {
	r := &Reader{sound: e, decoder: e.spare, start: nowhere}
	e.spare = nil
	return r
}

// ReadAt fills samples from a frame on. They must lie within the sound. It is quickest where the last read ended.
func (r *Reader) ReadAt(samples []int16, frame int) (err error) {
	channels := r.sound.Channels
	position := frame + r.sound.lead
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("decoding it panicked: %v", p)
		}
		if err != nil {
			r.start = nowhere
			err = damagedAt(position-r.sound.lead, r.sound.Rate, err)
		}
	}()

	if position < r.start || position > r.end() {
		if err := r.seek(position); err != nil {
			return err
		}
	}
	for len(samples) > 0 {
		for position >= r.end() {
			r.start = r.end()
			r.block, err = r.decoder.next(r.block[:0])
			if err != nil {
				return err
			}
		}
		n := copy(samples, r.block[(position-r.start)*channels:])
		samples = samples[n:]
		position += n / channels
	}
	return nil
}

// end returns the position that follows the latest block.
func (r *Reader) end() int { return r.start + len(r.block)/r.sound.Channels }

func (r *Reader) seek(position int) (err error) {
	if r.decoder == nil {
		r.decoder, err = r.sound.newDecoder()
		if err != nil {
			return err
		}
	}
	r.block = r.block[:0]
	r.start, err = r.decoder.seek(position)
	return err
}

// damagedAt returns the error for a sound whose decoder failed at a frame.
func damagedAt(frame, rate int, cause error) error {
	seconds := float64(frame) / float64(rate)
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return fmt.Errorf("it is damaged or cut short at %.1f seconds", seconds)
	}
	return fmt.Errorf("it is damaged at %.1f seconds: %w", seconds, cause)
}

// index lists places in a file from which it can be decoded, in the order of their positions.
type index[P any] []indexEntry[P]

type indexEntry[P any] struct {
	position int
	place    P
}

// offer adds a place, unless it is close to the one before.
func (x *index[P]) offer(position int, place P) {
	if len(*x) == 0 || position >= (*x)[len(*x)-1].position+indexSpacing {
		*x = append(*x, indexEntry[P]{position, place})
	}
}

// before returns the last entry at or before a position, or else the first. The index must not be empty.
func (x index[P]) before(position int) (start int, place P) {
	after := sort.Search(len(x), func(i int) bool { return x[i].position > position })
	entry := x[max(after-1, 0)]
	return entry.position, entry.place
}
