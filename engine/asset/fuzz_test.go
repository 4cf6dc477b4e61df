package asset_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

// FuzzLoad reads any bytes as each kind of asset. It must get a usable value, and at worst an error with the path.
func FuzzLoad(f *testing.F) {
	paths, err := filepath.Glob("internal/decode/testdata/*.*")
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		const path = "fuzzed"
		r := newRig(t, fstest.MapFS{path: {Data: data}})
		if m := r.Image(asset.ImageAt(path)).Value(); m.Rect.Empty() || len(m.Pix) != 4*m.Rect.Dx()*m.Rect.Dy() {
			t.Errorf("an image of %v has %d bytes", m.Rect, len(m.Pix))
		}
		readInParts(t, r.Track(asset.SoundAt(path)))
		if err := r.AddSound(asset.SoundAt("copy"), *r.Sound(asset.SoundAt(path)).Value()); err != nil {
			t.Error(err)
		}
		if r.Font(asset.FontAt(path)).Value().NumGlyphs() == 0 {
			t.Error("a font has no glyphs")
		}
		if text := r.Shader(asset.ShaderAt(path)).Value(); strings.ContainsAny(text, "\r\x00") {
			t.Errorf("a shader is %q", text)
		}
		for _, report := range r.reports {
			if !strings.Contains(report, path) {
				t.Errorf("%q lacks the path", report)
			}
		}
	})
}

// readInParts reads a track backwards, as a stream's loop does. A part that can be read must be the same for a new reader.
func readInParts(t *testing.T, track *asset.Track) {
	read := track.NewReader()
	for _, quarters := range []int{3, 2, 0} {
		frame := track.Frames() * quarters / 4
		first := make([]int16, min(track.Frames()-frame, 3000)*track.Channels())
		second := slices.Clone(first)
		if read(first, frame) == nil && track.NewReader()(second, frame) == nil && !slices.Equal(first, second) {
			t.Errorf("two readings from frame %d differ", frame)
		}
	}
}
