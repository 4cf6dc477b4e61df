package decode_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

// These targets run one decoder on a small file, so they try many more files than package asset's FuzzLoad does.

// addSmallSamples seeds a target with the small samples that have one of some extensions.
func addSmallSamples(f *testing.F, extensions string) {
	for extension := range strings.FieldsSeq(extensions) {
		paths, err := filepath.Glob("testdata/*." + extension)
		if err != nil {
			f.Fatal(err)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			if len(data) < 5000 {
				f.Add(data)
			}
		}
	}
}

// FuzzImage checks that any file gives an error, or pixels that start at (0, 0) and have no gaps between rows.
func FuzzImage(f *testing.F) {
	addSmallSamples(f, "png jpg gif bmp webp")
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := imageOf(data)
		if err != nil {
			return
		}
		size := m.Rect.Max
		if m.Rect.Empty() || m.Rect.Size() != size || m.Stride != 4*size.X || len(m.Pix) != m.Stride*size.Y {
			t.Errorf("an image of %v has %d bytes in rows of %d", m.Rect, len(m.Pix), m.Stride)
		}
	})
}

// FuzzSound checks that a part of any sound is the same after a seek as when it is read from the start.
func FuzzSound(f *testing.F) {
	addSmallSamples(f, "wav ogg mp3 flac")
	f.Fuzz(func(t *testing.T, data []byte) {
		e, err := decode.OpenSound(withOggChecksums(data), func() {})
		if err != nil {
			return
		}
		frames := min(e.Frames, 8000)
		start := make([]int16, frames*e.Channels)
		if e.NewReader().ReadAt(start, 0) != nil {
			return
		}
		want := start[frames/2*e.Channels:]
		got := make([]int16, len(want))
		if err := e.NewReader().ReadAt(got, frames/2); err != nil || !slices.Equal(got, want) {
			t.Errorf("it differs after a seek to frame %d: %v", frames/2, err)
		}
	})
}

// withOggChecksums returns a copy of a file in which the Ogg pages have the right checksums. Otherwise no changed
// file would reach the Vorbis decoder.
func withOggChecksums(file []byte) []byte {
	const headerSize = 27 // its last byte counts the lengths that follow it
	file = slices.Clone(file)
	for rest := file; len(rest) >= headerSize && string(rest[:4]) == "OggS"; {
		size := headerSize + int(rest[headerSize-1])
		for _, length := range rest[headerSize:min(size, len(rest))] {
			size += int(length)
		}
		if size > len(rest) {
			break
		}
		setOggChecksum(rest[:size])
		rest = rest[size:]
	}
	return file
}
