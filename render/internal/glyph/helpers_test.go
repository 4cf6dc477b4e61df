package glyph

import (
	"bytes"
	"os"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

var parsedFonts = map[string]*font.Font{}

// systemFace returns the first face of a system font.
func systemFace(tb testing.TB, name string) *Face {
	tb.Helper()
	if parsedFonts[name] == nil {
		data, err := os.ReadFile(fontfile.Path(tb, name))
		if err != nil {
			tb.Fatal(err)
		}
		parsedFonts[name] = parseFace(tb, data).source.Font
	}
	return NewFace(font.NewFace(parsedFonts[name]), func(err error) { tb.Error(err) })
}

// parseFace returns the first face of a font file.
func parseFace(tb testing.TB, data []byte) *Face {
	tb.Helper()
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		tb.Fatal(err)
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		tb.Fatal(err)
	}
	return NewFace(font.NewFace(parsed), func(err error) { tb.Error(err) })
}

var testBuiltIn BuiltIn

// fontOf returns a font of some faces and the built-in one, which ignores missing characters.
func fontOf(faces ...*Face) *Font {
	return NewFont(append(faces, testBuiltIn.Get(false)), func(rune) {})
}

// layOut returns a text's layout, from the shaper.
func layOut(f *Font, text string, wrap float32) *Layout {
	return new(Cache).Editable(text, Options{Font: f, Wrap: wrap})
}
