package audio_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

func sample(t testing.TB, name string) []byte {
	data, err := os.ReadFile("../asset/internal/decode/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// wavOf returns a file of 16-bit samples.
func wavOf(c asset.Clip) []byte {
	file := []byte("RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00")
	for _, part := range []any{uint16(c.Channels), [2]uint32{uint32(c.Rate)}, [2]uint16{2 * uint16(c.Channels), 16}, []byte("data\xff\xff\xff\xff"), c.Samples} {
		file, _ = binary.Append(file, binary.LittleEndian, part)
	}
	return file
}

var theme = asset.SoundAt("theme")

// themeRig has a file loaded as the theme, and keeps the errors.
type themeRig struct {
	*rig
	files   fstest.MapFS
	reports []string
}

func newThemeRig(t testing.TB, file []byte, outputRate int) *themeRig {
	r := &themeRig{rig: newSilentRig(t, engine.Options{}), files: fstest.MapFS{"theme": {Data: file}}}
	r.output = r.Connect(outputRate)
	r.library.OnError(func(err error) { r.reports = append(r.reports, err.Error()) })
	r.library.Mount(r.files)
	r.must(r.library.Load(theme))
	return r
}

func (r *themeRig) mix(frames int) recording { return r.listen(float64(frames) / rate) }

func TestAStreamedLoopIsExactToTheSample(t *testing.T) {
	const hertz = 11025
	for _, c := range []struct {
		file             string
		rate, start, end int
		option           audio.Option
	}{
		{"long.ogg", hertz, 70001, 100001, audio.LoopAsTagged()},
		{"long.flac", 8000, 70001, 80000, audio.LoopAsTagged()},
		{"long.mp3", hertz, 99_999, 11 * hertz, audio.LoopFrom(99_999.0 / hertz)},
		{"long.mp3", hertz, 1000, 1003, audio.LoopBetween(1000.0/hertz, 1003.0/hertz)},
		{"long.ogg", hertz, 0, 11 * hertz, audio.Volume(1)}, // tags count only when they are asked for
	} {
		r := newThemeRig(t, sample(t, c.file), c.rate)
		r.PlayMusic(theme, c.option)
		got := r.mix(c.end + 50_000)
		if r.library.Track(theme).Clip() != nil {
			t.Errorf("%s was decoded whole", c.file)
		}
		whole := r.library.Sound(theme).Value().Samples
		for frame, source := 0, 0; frame < len(got)/2; frame++ {
			if got[2*frame] != float32(whole[source])/32768 {
				t.Fatalf("%s: frame %d is not the file's %d", c.file, frame, source)
			}
			source++
			if source == c.end {
				source = c.start
			}
		}
	}
}

func TestAStreamSoundsAsItsClipDoesAtAnyPitch(t *testing.T) {
	file := wavOf(sine(8000, 10.5, 311, 2903))
	var heard [2]recording
	for i := range heard {
		r := newThemeRig(t, file, audio.MinRate)
		if i == 1 {
			r.library.Sound(theme)
		}
		voice := r.PlayMusic(theme, audio.LoopBetween(0.2, 2.5))
		for _, pitch := range []float32{1, 0.25, 4, 1, 1.3, 4} {
			voice.SetPitch(pitch)
			heard[i] = append(heard[i], r.mix(5000)...)
		}
	}
	if !slices.Equal(heard[0], heard[1]) || heard[0].peak() < 0.2 {
		t.Error("they differ")
	}
}

// The introduction has another tone, which the filter must not bring back at the join.
func TestAResampledLoopAfterAnIntroductionIsPure(t *testing.T) {
	for _, seconds := range []float64{1, 11} { // decoded, and streamed
		clip := sine(22050, 0.1, 300)
		clip.Samples = append(clip.Samples, sine(22050, seconds, 1000).Samples...)
		r := newThemeRig(t, wavOf(clip), rate)
		r.Play(theme, audio.LoopBetween(0.1, 0.2))
		r.wantTone(r.listen(0.1), left, 300, 0.25)
		r.listen(0.01)
		if amplitude, rest := r.listen(0.5).tone(left, 1000); math.Abs(amplitude-0.25) > 0.002 || rest > 0.25/1000 {
			t.Errorf("the amplitude is %v, with %v of noise", amplitude, rest)
		}
	}
}

func TestAStreamedEffectEnds(t *testing.T) {
	r := newThemeRig(t, sample(t, "long.flac"), 8000)
	voice := r.Play(theme)
	r.mix(11*8000 - 1)
	before := voice.Playing()
	r.mix(1)
	if !before || voice.Playing() {
		t.Error("it did not end with its last frame")
	}
}

func TestLoopPointsOutsideTheSoundAreReportedOnce(t *testing.T) {
	for _, option := range []audio.Option{audio.LoopFrom(-1), audio.LoopFrom(0.1), audio.LoopFrom(math.NaN()), audio.LoopBetween(0, 0), audio.LoopBetween(0, math.Inf(1))} {
		r := newThemeRig(t, wavOf(sine(rate, 0.1, 500)), rate)
		r.Play(theme, option).Stop()
		r.Play(theme, option)
		r.must(r.app.Frame(0))
		r.wantTone(r.listen(0.3), left, 500, 0.25)
		if len(r.reports) != 1 || !strings.Contains(r.reports[0], `"theme": it cannot loop from`) {
			t.Errorf("the reports are %q", r.reports)
		}
	}
}

func TestAStreamThatIsDamagedHalfwayIsReportedAndCanBeMended(t *testing.T) {
	good := sample(t, "long.flac")
	bad := slices.Clone(good)
	bad[len(bad)/2] ^= 1
	r := newThemeRig(t, bad, 8000)
	music := r.PlayMusic(theme)
	effect := r.Play(theme)
	for range 8 {
		r.mix(8000)
		r.must(r.app.Frame(0))
	}
	if len(r.reports) != 1 || !strings.Contains(r.reports[0], `"theme": it is damaged`) {
		t.Errorf("the reports are %q", r.reports)
	}
	if r.mix(8000).peak() != 0 || effect.Playing() || !music.Playing() {
		t.Error("the music should wait in silence, and the effect end")
	}

	r.files["theme"] = &fstest.MapFile{Data: good}
	r.must(r.library.Reload(theme))
	r.must(r.app.Frame(0))
	if r.mix(8000).peak() < 0.4 || len(r.reports) != 1 {
		t.Errorf("the mended file is silent, or there are more reports: %q", r.reports)
	}
}

func TestPreloadedMusicStreamsUntilTheGameAsksForItsSamples(t *testing.T) {
	r := newThemeRig(t, sample(t, "long.flac"), 8000)
	preload := func(meanwhile func()) {
		r.library.Release(theme)
		r.library.Preload(theme)
		meanwhile()
		for r.library.State(theme) == asset.Loading {
			time.Sleep(time.Millisecond)
			r.must(r.app.Frame(0))
		}
	}
	preload(func() {})
	if track := r.library.Track(theme); track.Clip() != nil || track.Duration() != 11*time.Second {
		t.Errorf("the track is decoded, or lasts %v", track.Duration())
	}

	var kept *asset.Asset[*asset.Clip]
	preload(func() { kept = r.library.Sound(theme) })
	first := kept.Value().Frames()
	preload(func() {})
	if first != 88000 || kept.Value().Frames() != 88000 {
		t.Errorf("the kept asset had %d frames, and then %d", first, kept.Value().Frames())
	}
}

func TestASoundThatIsTooLongToDecodeStillStreams(t *testing.T) {
	r := newThemeRig(t, longOgg(t, 13*time.Minute), rate)
	r.PlayMusic(theme)
	if r.listen(0.1).peak() < 0.4 {
		t.Error("it is silent")
	}
	if frames := r.library.Sound(theme).Value().Frames(); frames != 0 || !strings.Contains(fmt.Sprint(r.reports), "the limit at its rate is 760") {
		t.Errorf("decoding it gave %d frames, and %q", frames, r.reports)
	}
}
