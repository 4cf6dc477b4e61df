package asset_test

import (
	"archive/zip"
	"bytes"
	"embed"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/sfnt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

//go:embed internal/decode/testdata/rgb.png
var embedded embed.FS

func TestAnyFileSystemServes(t *testing.T) {
	const path = "internal/decode/testdata/rgb.png"
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := errors.Join(w.AddFS(embedded), w.Close()); err != nil {
		t.Fatal(err)
	}
	zipped, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err != nil {
		t.Fatal(err)
	}
	onlyOpen := struct{ fs.FS }{embedded}
	for _, fsys := range []fs.FS{embedded, os.DirFS("."), zipped, onlyOpen} {
		r := newRig(t, fsys)
		r.wantColour(asset.ImageAt(path), red)
		r.wantSilence()
	}
}

func TestFontsAndShadersLoad(t *testing.T) {
	r := newRig(t, fstest.MapFS{"mono.ttf": {Data: gomono.TTF}, "glow.frag": {Data: []byte("\ufeffa\r\nb\r\n")}})
	if name, _ := r.Font(asset.FontAt("mono.ttf")).Value().Name(nil, sfnt.NameIDFull); name != "Go Mono" {
		t.Errorf("the font is %q", name)
	}
	if text := r.Shader(asset.ShaderAt("glow.frag")).Value(); text != "a\nb\n" {
		t.Errorf("the shader is %q", text)
	}
	r.wantSilence()
}

func TestABadAssetIsReportedOnceAndHasAPlaceholder(t *testing.T) {
	files := art()
	files["cut.png"] = &fstest.MapFile{Data: pngOf(red)[:50]}
	files["empty.png"] = &fstest.MapFile{}
	files["pointer.png"] = &fstest.MapFile{Data: []byte("version https://git-lfs.github.com/spec/v1\n")}
	r := newRig(t, files)
	for path, why := range map[string]string{
		"art/gone.png": "does not exist", "cut.png": "png: ", "empty.png": "empty", "pointer.png": "Git LFS",
		"art": "folder", "../out.png": "inside the file system",
	} {
		for range 3 {
			r.wantColour(asset.ImageAt(path), magenta)
			r.must(r.app.Frame(0))
		}
		r.wantReport(fmt.Sprintf("asset: image %q", path), why)
	}
	if a := r.Image(asset.ImageAt("art/gone.png")); a.State() != asset.Failed || !errors.Is(a.Err(), fs.ErrNotExist) {
		t.Errorf("a missing image is %v, with %v", a.State(), a.Err())
	}

	if name, _ := r.Font(asset.FontAt("art/ship.png")).Value().Name(nil, sfnt.NameIDFull); name != "Go Regular" {
		t.Errorf("the placeholder font is %q", name)
	}
	r.wantReport(`font "art/ship.png"`, "it is PNG")
	if clip := r.Sound(asset.SoundAt("gone.wav")).Value(); clip.Duration() != 0 {
		t.Errorf("the placeholder sound lasts %v", clip.Duration())
	}
	r.wantReport(`sound "gone.wav"`)
	if a := r.Shader(asset.ShaderAt("gone.frag")); a.State() != asset.Failed || a.Value() != "" {
		t.Errorf("a missing shader is %v: %q", a.State(), a.Value())
	}
	r.wantReport(`shader "gone.frag"`)
}

func TestLoadReturnsErrorsInPlaceOfReporting(t *testing.T) {
	r := newRig(t, art())
	err := r.Load(asset.ImageAt("a.png"), ship, asset.SoundAt("b.wav"), asset.Image{})
	if text := fmt.Sprint(err); !strings.Contains(text, `"a.png"`) || !strings.Contains(text, `"b.wav"`) || strings.Count(text, "\n") != 1 {
		t.Errorf("Load returned %v", err)
	}
	r.wantColour(asset.ImageAt("a.png"), magenta)
	r.wantColour(ship, red)
	r.wantSilence()
}

func TestAssetsAreSharedUntilTheLastRelease(t *testing.T) {
	r := newRig(t, art())
	r.must(r.Load(ship))
	a := r.Image(ship)
	pixels := a.Value()
	version := a.Version()
	all := r.Version()
	r.Preload(asset.ImageAt(`.\art\ship.png`))
	r.Release(ship)
	if a.Value() != pixels || a.Version() != version || r.Version() != all || !r.idle() {
		t.Fatal("a second hold, or its release, changed the asset")
	}
	r.Release(ship)
	if a.State() != asset.Unloaded || a.Value() != nil || a.Version() == version || r.Version() == all {
		t.Fatalf("after the last release it is %v, version %d", a.State(), a.Version())
	}
	r.Release(ship) // one too many must not count against the next hold
	if r.State(ship) != asset.Unloaded || r.Image(ship) != a || a.State() != asset.Ready {
		t.Fatal("a look-up did not load the same record again")
	}
	r.Release(ship)
	if a.State() != asset.Unloaded {
		t.Fatal("what a look-up loaded could not be released")
	}
}

func TestTheZeroHandleIsNothing(t *testing.T) {
	r := newRig(t, art())
	if a := r.Image(asset.ImageAt("")); a.Value() != nil || a.State() != asset.Unloaded || a.Version() != 0 {
		t.Errorf("it is %v, version %d", a.State(), a.Version())
	}
	r.wantSilence()
}

func TestLaterMountsHideEarlierOnes(t *testing.T) {
	r := newRig(t)
	r.wantColour(ship, magenta)
	r.wantReport("Mount")
	r.Mount(art())
	r.wantColour(ship, red)
	version := r.Image(rock).Version()
	r.Mount(fstest.MapFS{"art/ship.png": {Data: pngOf(blue)}})
	r.wantColour(ship, blue)
	if r.Image(rock).Version() != version {
		t.Error("an unchanged file got a new version")
	}
	r.wantSilence()
}

func TestAssetsMadeInCode(t *testing.T) {
	r := newRig(t, art())
	m := image.NewRGBA(image.Rect(5, 5, 8, 7))
	m.Set(5, 5, blue)
	r.must(r.AddImage(ship, m))
	m.Set(5, 5, green)
	r.must(r.Reload(ship))
	r.wantColour(ship, blue)
	if size := r.Image(ship).Value().Rect; size != image.Rect(0, 0, 3, 2) {
		t.Errorf("its bounds are %v", size)
	}
	r.must(r.AddImage(ship, m))
	for _, bad := range []image.Image{nil, image.NewUniform(red), &image.NRGBA{}} {
		if err := r.AddImage(ship, bad); !strings.Contains(fmt.Sprint(err), "art/ship.png") {
			t.Errorf("adding a %T gave %v", bad, err)
		}
	}
	r.wantColour(ship, green)
	r.Release(ship)
	r.wantColour(ship, red)

	beep := asset.SoundAt("beep")
	glow := asset.ShaderAt("glow")
	r.must(r.AddSound(beep, asset.Clip{Rate: 8000, Channels: 2, Samples: make([]int16, 8000)}))
	r.must(r.AddShader(glow, "x\r\n"))
	if r.Sound(beep).Value().Duration().Seconds() != 0.5 || r.Shader(glow).Value() != "x\n" {
		t.Error("the sound or the shader is wrong")
	}
	for _, bad := range []asset.Clip{{}, {Rate: 8000, Channels: 2, Samples: []int16{1}}, {Rate: 1, Channels: 1}} {
		if r.AddSound(beep, bad) == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, os.DirFS(dir))
	r.must(os.WriteFile(dir+"/huge", nil, 0o600))
	for h, limit := range map[asset.Handle]int64{
		asset.ImageAt("huge"): asset.MaxImageFile, asset.FontAt("huge"): asset.MaxFontFile,
		asset.SoundAt("huge"): asset.MaxSoundFile, asset.ShaderAt("huge"): asset.MaxShaderFile,
	} {
		r.must(os.Truncate(dir+"/huge", limit+1))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := r.Load(h)
		runtime.ReadMemStats(&after)
		if took := after.TotalAlloc - before.TotalAlloc; !strings.Contains(fmt.Sprint(err), fmt.Sprintf("limit of %d MiB", limit>>20)) || took > 1<<19 {
			t.Errorf("%T: took %d bytes, and gave %v", h, took, err)
		}
	}
}

func TestLookUpsAndIdleFramesAllocateNothing(t *testing.T) {
	r := newRig(t, art())
	r.Watch(true)
	frame := func() {
		r.Image(ship)
		r.Image(asset.ImageAt("art/rock.png"))
		r.must(r.app.Frame(time.Second / 10))
	}
	if n := allocs.PerRun(10, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestTicksCannotReachTheLibrary(t *testing.T) {
	r := newRig(t)
	r.app.Add(engine.Update, func(s *engine.System) func() {
		asset.LibraryOf(s)
		return func() {}
	})
	if err := r.app.Start(); !strings.Contains(fmt.Sprint(err), "Sample or Draw") {
		t.Errorf("Start returned %v", err)
	}
}

func BenchmarkLookUp(b *testing.B) {
	library := asset.Install(engine.New(engine.Options{}))
	var handles [256]asset.Image
	for i := range handles {
		handles[i] = asset.ImageAt(fmt.Sprint(i))
		if err := library.AddImage(handles[i], image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
			b.Fatal(err)
		}
	}
	for i := uint8(0); b.Loop(); i++ {
		library.Image(handles[i])
	}
}
