// Package decode turns the bytes of users' files into pixels, samples, fonts and text.
//
// Formats are recognised by content, not by file name. Sizes in headers are checked against the
// limits before memory is allocated. Errors do not name the file, so the caller adds its path. The caller must
// also recover from panics, since the decoding libraries may panic on damaged input.
package decode

import (
	"bytes"
	"fmt"
)

// unsupported returns the error for a file that is not in the wanted format. The error names the file's actual
// format, if it is a common one.
func unsupported(data []byte, wanted string) error {
	if name := formatOf(data); name != "" {
		return fmt.Errorf("it is %s, not %s", name, wanted)
	}
	return fmt.Errorf("it is not %s", wanted)
}

// formatOf returns the name of a file's format, or "" if it is not a common one.
func formatOf(data []byte) string {
	for _, f := range []struct {
		at          int
		magic, name string
	}{
		{0, "version https://git-lfs", "a Git LFS pointer"},
		{0, "\x89PNG", "PNG"}, {0, "\xff\xd8\xff", "JPEG"}, {0, "GIF8", "GIF"}, {0, "BM", "BMP"}, {8, "WEBP", "WebP"},
		{0, "II*\x00", "TIFF"}, {0, "MM\x00*", "TIFF"}, {0, "8BPS", "a Photoshop document"}, {4, "ftypavif", "AVIF"},
		{0, "ID3", "MP3"}, {0, "\xff\xfb", "MP3"}, {0, "fLaC", "FLAC"}, {8, "AIF", "AIFF"}, {8, "WAVE", "WAV"},
		{28, "OpusHead", "Ogg Opus"}, {29, "FLAC", "Ogg FLAC"}, {29, "vorbis", "Ogg Vorbis"},
		{4, "ftyp", "MPEG-4"}, {0, "\xff\xf1", "AAC"}, {0, "MThd", "MIDI"}, {0, "riff", "Wave64"}, {0, ".snd", "Sun audio"},
		{0, "wOF", "WOFF"},
	} {
		if hasMagic(data, f.at, f.magic) {
			return f.name
		}
	}
	return ""
}

// hasMagic reports whether data has the bytes of magic at an offset.
func hasMagic(data []byte, at int, magic string) bool {
	return at <= len(data) && bytes.HasPrefix(data[at:], []byte(magic))
}
