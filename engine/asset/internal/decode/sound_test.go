package decode_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

var le = binary.LittleEndian

func TestSoundsFromRealTools(t *testing.T) {
	for name, want := range map[string]struct {
		rate, channels, frames int
		slack                  float64 // root mean square, of full scale
	}{
		"u8.wav": {11025, 1, 221, 0.004}, "s16.wav": {44100, 2, 882, 2e-5}, "piped.wav": {16000, 2, 320, 2e-5},
		"s24.wav": {22050, 1, 441, 2e-5}, "s24-extensible.wav": {48000, 2, 960, 2e-5}, "s32.wav": {96000, 1, 1920, 2e-5},
		"f32.wav": {32000, 2, 640, 2e-5}, "f64.wav": {8000, 1, 160, 2e-5},
		"stereo.ogg": {44100, 2, 22050, 0.02}, "short.ogg": {22050, 1, 441, 0.03},
		"adpcm.wav": {8000, 1, 160, 0.03}, "ima-stereo.wav": {22050, 2, 1103, 0.02},
		"microsoft.wav": {22050, 1, 1103, 0.01}, "microsoft-stereo.wav": {22050, 2, 1103, 0.01},
		"mu-law.wav": {8000, 2, 160, 0.01}, "a-law.wav": {8000, 1, 160, 0.01},
		"big16.wav": {8000, 2, 160, 2e-5}, "big24.wav": {8000, 1, 160, 2e-5},
		"24kHz.flac": {24000, 1, 480, 2e-5}, "piped.flac": {48000, 2, 4800, 2e-5},
		"stereo.mp3": {44100, 2, 13230, 0.01}, "padded.mp3": {22050, 1, 6615, 0.02}, "11kHz.mp3": {11025, 1, 3308, 0.02},
	} {
		p, err := decode.Sound(file(t, name))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if p.Rate != want.rate || p.Channels != want.channels || len(p.Samples) != want.frames*want.channels {
			t.Errorf("%s has %d samples in %d channels at %d Hz, want %v", name, len(p.Samples), p.Channels, p.Rate, want)
			continue
		}
		sum := 0.0
		for i, v := range p.Samples {
			hertz := float64(1000 / (1 + i%p.Channels))
			off := float64(v)/32768 - 0.5*math.Sin(2*math.Pi*hertz*float64(i/p.Channels)/float64(p.Rate))
			sum += off * off
		}
		if off := math.Sqrt(sum / float64(len(p.Samples))); off > want.slack {
			t.Errorf("%s is %g away from its tones", name, off)
		}
	}
}

func TestWAVsAsOtherProgramsLayThemOut(t *testing.T) {
	plain := file(t, "s16.wav")
	want, err := decode.Sound(plain)
	if err != nil {
		t.Fatal(err)
	}
	format := string(plain[12:36])
	samples := string(plain[44:])
	size := func(n int) string { return string(le.AppendUint32(nil, uint32(n))) }
	riff := func(chunks string) string { return "RIFF" + size(4+len(chunks)) + "WAVE" + chunks }
	data := "data" + size(len(samples)) + samples
	tag := "LIST" + size(4) + "INFO"
	const unknown = "\xff\xff\xff\xff"
	for name, content := range map[string]string{
		"chunks all round":       riff("JUNK" + size(2) + "ab" + format + tag + data + tag),
		"an odd chunk":           riff(format + "bext" + size(3) + "abc\x00" + data),
		"an odd chunk, unpadded": riff(format + "bext" + size(3) + "abc" + data),
		"data first":             riff(data + format),
		"rubbish at the end":     riff(format+data) + "TAG and more of it",
		"sizes of all ones":      "RIFF" + unknown + "WAVE" + format + "data" + unknown + samples + "x",
		"sizes of zero":          "RIFF" + size(0) + "WAVE" + format + "data" + size(0) + samples,
		"a header for no data":   riff(format+"data"+size(0)) + samples,
		"RF64": "RF64" + unknown + "WAVEds64" + size(28) + size(0) + size(0) + size(len(samples)) + string(make([]byte, 16)) +
			format + "data" + unknown + samples + tag,
	} {
		if got, err := decode.Sound([]byte(content)); err != nil || !slices.Equal(got.Samples, want.Samples) {
			t.Errorf("%s: %v, or the wrong samples", name, err)
		}
	}
}

func TestFloatsBeyondFullScaleAreClipped(t *testing.T) {
	wav := file(t, "f32.wav")
	at := bytes.Index(wav, []byte("data")) + 8
	for i, v := range []float64{1, 7, math.Inf(-1), math.NaN()} {
		le.PutUint32(wav[at+4*i:], math.Float32bits(float32(v)))
	}
	if p, err := decode.Sound(wav); err != nil || !slices.Equal(p.Samples[:4], []int16{32767, 32767, -32768, 0}) {
		t.Errorf("%v, or the wrong samples", err)
	}
}

func TestAnOggMayEndWithATag(t *testing.T) {
	if p, err := decode.Sound(append(file(t, "short.ogg"), "TAGtitle"...)); err != nil || len(p.Samples) != 441 {
		t.Errorf("%v, or the wrong length", err)
	}
}

func TestBadSoundsAreRefusedCheaply(t *testing.T) {
	patched := func(name, mark string, offset int, with string) []byte {
		data := file(t, name)
		copy(data[bytes.LastIndex(data, []byte(mark))+offset:], with)
		if strings.HasSuffix(name, ".ogg") {
			eachOggPage(data, func([]byte) {})
		}
		return data
	}
	long := append(patched("u8.wav", "data", 4, "\xff\xff\xff\xff"), make([]byte, decode.MaxSamples)...)
	for _, c := range []struct {
		why  string
		data []byte
	}{
		{"save it as PCM", patched("adpcm.wav", "fmt ", 8, "\x31")}, // GSM
		{"no room for a sample", patched("adpcm.wav", "fmt ", 20, "\x00\x00")},
		{"lacks the predictors", patched("microsoft.wav", "fmt ", 28, "\xff")},
		{"starts with step 99", patched("adpcm.wav", "data", 10, "\x63")},
		{"big-endian ADPCM", patched("big16.wav", "fmt ", 9, "\x11")},
		{"8 channels", patched("piped.flac", "fLaC", 20, "\x0e")},
		{"FLAC of 32 bits", patched("piped.flac", "fLaC", 20, "\x03")},
		{"the limit at its rate is 22369", patched("piped.flac", "fLaC", 21, "\xff")},
		{"cut short", patched("piped.flac", "fLaC", 5, "\xff")},
		{"layer 2", []byte("\xff\xfd\x90\x00")},
		{"free bit rate", []byte("\xff\xfb\x00\x00")},
		{"8,000 Hz", bytes.Repeat(append([]byte("\xff\xe3\x18\xc0"), make([]byte, 68)...), 5)},
		{"intensity stereo", bytes.Repeat(append([]byte("\xff\xfb\x14\x50"), make([]byte, 92)...), 5)},
		{"rate changes", slices.Concat(file(t, "stereo.mp3"), file(t, "padded.mp3"))},
		{"does not start an MP3 frame", slices.Concat(file(t, "long.mp3"), []byte("rubbish"), file(t, "long.mp3"))},
		{"starts as MP3 does", []byte("ID3\x04\x00\x00\x7f\x7f\x7f\x7f")},
		{"wrong checksum", bytes.Replace(file(t, "stereo.ogg"), []byte("Tone"), []byte("Tune"), 1)},
		{"6 channels", file(t, "surround.wav")},
		{"0 channels", patched("s16.wav", "fmt ", 10, "\x00")},
		{"rate is 0", patched("s16.wav", "fmt ", 12, "\x00\x00")},
		{"the limit at its rate is 6086", long},
		{"several streams", slices.Concat(file(t, "short.ogg"), file(t, "stereo.ogg"))},
		{"headers are damaged", patched("stereo.ogg", "\x05vorbis", 11, "\xff\xff\xff\xff\xff")}, // a vast codebook
		{"headers are damaged", patched("stereo.ogg", "title=", -8, "\xff\xff\xff\xff")},         // countless comments
		{"Ogg Opus", patched("short.ogg", "\x01vorbis", 0, "OpusHead")},
		{"MP3", []byte("ID3\x04")},
	} {
		refusedCheaply(t, c.why, func() error { _, err := decode.Sound(c.data); return err })
	}
}
