package asset_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
)

var (
	red     = color.NRGBA{R: 255, A: 255}
	green   = color.NRGBA{G: 255, A: 255}
	blue    = color.NRGBA{B: 255, A: 255}
	magenta = color.NRGBA{R: 255, B: 255, A: 255}

	ship, rock = asset.ImageAt("art/ship.png"), asset.ImageAt("art/rock.png")
)

func pngOf(c color.NRGBA) []byte {
	m := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	m.SetNRGBA(0, 0, c)
	var b bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&b, m); err != nil {
		panic(err)
	}
	return b.Bytes()
}

func art() fstest.MapFS {
	return fstest.MapFS{"art/ship.png": {Data: pngOf(red)}, "art/rock.png": {Data: pngOf(green)}}
}

type rig struct {
	*asset.Library
	t       *testing.T
	app     *engine.App
	reports []string
}

func newRig(t *testing.T, mounts ...fs.FS) *rig {
	r := &rig{t: t, app: engine.New(engine.Options{})}
	r.Library = asset.Install(r.app)
	r.OnError(func(err error) { r.reports = append(r.reports, err.Error()) })
	for _, fsys := range mounts {
		r.Mount(fsys)
	}
	t.Cleanup(func() { r.must(r.app.Close()) })
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// until runs frames until a condition holds.
func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("never saw %s; reports: %q", what, r.reports)
		}
		r.must(r.app.Frame(100 * time.Millisecond))
	}
}

func (r *rig) idle() bool {
	done, total := r.Progress()
	return done == total
}

func (r *rig) colour(h asset.Image) color.NRGBA { return r.Image(h).Value().NRGBAAt(0, 0) }

func (r *rig) wantColour(h asset.Image, want color.NRGBA) {
	r.t.Helper()
	if got := r.colour(h); got != want {
		r.t.Fatalf("%v starts with %v, want %v; reports: %q", h, got, want, r.reports)
	}
}

// wantReport checks that there has been one report since the last call, with all the parts.
func (r *rig) wantReport(parts ...string) {
	r.t.Helper()
	if len(r.reports) != 1 {
		r.t.Fatalf("reports: %q, want one", r.reports)
	}
	for _, part := range parts {
		if !strings.Contains(r.reports[0], part) {
			r.t.Fatalf("the report %q lacks %q", r.reports[0], part)
		}
	}
	r.reports = nil
}

func (r *rig) wantSilence() {
	r.t.Helper()
	if len(r.reports) != 0 {
		r.t.Fatalf("reports: %q, want none", r.reports)
	}
}
