package decode_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

func file(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func refusedCheaply(t *testing.T, why string, attempt func() error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := attempt()
	runtime.ReadMemStats(&after)
	if took := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), why) || took > 1<<20 {
		t.Errorf("took %d bytes and gave %v, want %q", took, err, why)
	}
}

func TestFonts(t *testing.T) {
	for name, data := range map[string][]byte{"ttf": goregular.TTF, "otf": file(t, "triangle.otf"), "ttc": file(t, "triangle.ttc")} {
		file, err := decode.Font(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		f := file.SFNT
		index, _ := f.GlyphIndex(nil, 'A')
		if outline, err := f.LoadGlyph(nil, index, fixed.I(20), nil); index == 0 || len(outline) < 3 {
			t.Errorf("%s: A is glyph %d, with %d segments: %v", name, index, len(outline), err)
		}
	}
}

func TestText(t *testing.T) {
	for in, want := range map[string]string{
		"a\nb": "a\nb", "\ufeffa\r\nb\r\n": "a\nb\n", "a\rb": "a\nb", "// é": "// é", "// \xe9": "// \ufffd",
		"\xff\xfea\x00\r\x00\n\x00": "a\n", "\xfe\xff\x00a": "a",
		"\ufeff \r\n": "", "a\x00b": "",
	} {
		if got, err := decode.Text([]byte(in)); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q and %v, want %q", in, got, err, want)
		}
	}
}

// A half-written file must not replace a good version.
func TestFilesThatAreCutShortAreRefused(t *testing.T) {
	for _, name := range []string{"interlaced.png", "exif6.jpg", "progressive.jpg", "s24.wav", "stereo.ogg", "24kHz.flac", "clear.gif", "runs.bmp", "rgb565.bmp", "lossy.webp", "triangle.otf"} {
		data := file(t, name)
		for size := 0; size < len(data)-4; size += 7 {
			_, imageErr := imageOf(data[:size])
			_, soundErr := decode.Sound(data[:size])
			_, fontErr := decode.Font(data[:size])
			if imageErr == nil || soundErr == nil || fontErr == nil {
				t.Errorf("%d of the %d bytes of %s were accepted", size, len(data), name)
			}
		}
	}
}
