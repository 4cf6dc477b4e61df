// Package decode turns the bytes of users' files into pixels, samples, fonts and text.
//
// Formats are told by content, not by file name. Sizes in headers are checked against the
// limits before memory is taken for them. Errors leave the path to the caller, which must also
// recover from panics, since the libraries underneath may have them.
package decode

import (
	"bytes"
	"fmt"
)

// unsupported returns the error for a file that is not in the wanted format. It names the file's format, if
// that is one which people often try.
func unsupported(data []byte, wanted string) error {
	for _, f := range []struct {
		at          int
		magic, name string
	}{
		{0, "version https://git-lfs", "a Git LFS pointer"},
		{0, "\x89PNG", "PNG"}, {0, "\xff\xd8\xff", "JPEG"}, {0, "GIF8", "GIF"}, {0, "BM", "BMP"}, {8, "WEBP", "WebP"},
		{0, "ID3", "MP3"}, {0, "\xff\xfb", "MP3"}, {0, "fLaC", "FLAC"}, {8, "AIF", "AIFF"}, {8, "WAVE", "a kind of WAV"},
		{28, "OpusHead", "Ogg Opus"}, {29, "FLAC", "Ogg FLAC"}, {29, "vorbis", "Ogg Vorbis"},
		{0, "wOF", "WOFF"},
	} {
		if hasMagic(data, f.at, f.magic) {
			return fmt.Errorf("it is %s, not %s", f.name, wanted)
		}
	}
	return fmt.Errorf("it is not %s", wanted)
}

// hasMagic reports whether data has the bytes of magic at an offset.
func hasMagic(data []byte, at int, magic string) bool {
	return at <= len(data) && bytes.HasPrefix(data[at:], []byte(magic))
}
