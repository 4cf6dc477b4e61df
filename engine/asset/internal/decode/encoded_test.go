package decode_test

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
	"github.com/colonnade-engine/colonnade/storage/testdata/allocs"
)

func open(t *testing.T, data []byte) *decode.Encoded {
	t.Helper()
	e, err := decode.OpenSound(data, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func samplesOf(t *testing.T, data []byte) []int16 {
	t.Helper()
	p, err := decode.Sound(data)
	if err != nil {
		t.Fatal(err)
	}
	return p.Samples
}

// endsLike reports whether a cut ends as the whole sound does, apart from the encoder's padding, which a cut may keep.
func endsLike(cut, whole []int16) bool {
	end := whole[len(whole)-5000:]
	for padding := range 2048 {
		if slices.Equal(cut[len(cut)-padding-len(end):][:len(end)], end) {
			return true
		}
	}
	return false
}

func TestAnyPartOfASoundIsAsInTheWhole(t *testing.T) {
	for name := range strings.FieldsSeq("long.ogg long.mp3 long.flac stereo.ogg stereo.mp3 padded.mp3 piped.flac ima-stereo.wav microsoft-stereo.wav s32.wav") {
		whole := samplesOf(t, file(t, name))
		e := open(t, file(t, name))
		r := e.NewReader()
		random := rand.New(rand.NewPCG(1, 2))
		for range 20 {
			frame := random.IntN(e.Frames)
			part := make([]int16, min(700, e.Frames-frame)*e.Channels)
			if err := r.ReadAt(part, frame); err != nil || !slices.Equal(part, whole[frame*e.Channels:][:len(part)]) {
				t.Errorf("%s differs from frame %d: %v", name, frame, err)
			}
		}
	}
}

func TestAWAVMayBeALittleShorterThanItSays(t *testing.T) {
	for name, c := range map[string]struct{ cut, lost int }{
		"s16.wav": {1, 2}, "s24-extensible.wav": {6, 2}, "f32.wav": {4, 2}, "mu-law.wav": {1, 2}, "big16.wav": {2, 2}, "adpcm.wav": {100, 0},
	} {
		data := file(t, name)
		whole := samplesOf(t, data)
		if got := samplesOf(t, data[:len(data)-c.cut]); !slices.Equal(got, whole[:len(whole)-c.lost]) {
			t.Errorf("%s has %d of its %d samples, or the wrong ones", name, len(got), len(whole))
		}
	}

	data := file(t, "s16.wav")
	le.PutUint32(data[40:], uint32(len(data))) // the size of the file, in place of that of the samples
	if !slices.Equal(samplesOf(t, data), samplesOf(t, file(t, "s16.wav"))) {
		t.Error("a whole file with the wrong size has the wrong samples")
	}
}

func TestOggPositionsNeedNotStartAtZero(t *testing.T) {
	whole := samplesOf(t, file(t, "long.ogg"))
	moved := func(name string, by int64) []byte {
		data := file(t, name)
		eachOggPage(data, func(page []byte) {
			if position := int64(le.Uint64(page[6:])); position > 0 {
				le.PutUint64(page[6:], uint64(position+by))
			}
		})
		return data
	}
	for _, by := range []int64{20 * 60 * 11025, 1 << 50, -100} {
		if got := samplesOf(t, moved("long.ogg", by)); !slices.Equal(got, whole[max(-by, 0):]) {
			t.Errorf("moved by %d, it has %d of %d samples, or the wrong ones", by, len(got), len(whole))
		}
	}
	if got := samplesOf(t, moved("short.ogg", 1<<30)); !slices.Equal(got[:441], samplesOf(t, file(t, "short.ogg"))) {
		t.Error("a single page that starts late has the wrong samples")
	}

	// A cut from a broadcast has the headers, and then later pages.
	var pages [][]byte
	eachOggPage(file(t, "long.ogg"), func(page []byte) { pages = append(pages, page) })
	got := samplesOf(t, slices.Concat(slices.Delete(pages, 2, 3)...))
	if len(got) >= len(whole) || !endsLike(got, whole) {
		t.Errorf("the cut has %d of %d samples, or the wrong ones", len(got), len(whole))
	}
}

func TestTagsAroundASoundChangeNothing(t *testing.T) {
	// The tag holds what looks like MP3, as a picture may.
	id3 := append([]byte("ID3\x03\x00\x00\x00\x00\x01\x00"), bytes.Repeat([]byte("\xff\xfb\x90\x00"), 32)...)
	id3v1 := append([]byte("TAG\xff\xfb\x90"), make([]byte, 122)...)
	for _, name := range []string{"stereo.mp3", "padded.mp3", "24kHz.flac", "short.ogg"} {
		data := file(t, name)
		if !slices.Equal(samplesOf(t, slices.Concat(id3, id3, data, id3v1)), samplesOf(t, data)) {
			t.Errorf("%s has other samples with tags", name)
		}
	}
	data := file(t, "padded.mp3")
	if !slices.Equal(samplesOf(t, slices.Concat(id3, make([]byte, 5000), data, []byte("LYRICSBEGIN"))), samplesOf(t, data)) {
		t.Error("an MP3 has other samples with padding and lyrics")
	}
}

func TestAnMP3MayBeCutFromALongerOneButNotHalfWritten(t *testing.T) {
	data := file(t, "long.mp3")
	whole := samplesOf(t, data)
	if !endsLike(samplesOf(t, data[len(data)/2:]), whole) {
		t.Error("the second half does not end as the whole does")
	}

	if _, err := decode.Sound(data[:len(data)/2+10]); !strings.Contains(fmt.Sprint(err), "cut short at 5.") {
		t.Errorf("the first half gave %v", err)
	}
}

func TestLoopTags(t *testing.T) {
	sampled := func(first, last uint32) []byte {
		chunk := make([]byte, 60)
		chunk[28] = 1
		le.PutUint32(chunk[44:], first)
		le.PutUint32(chunk[48:], last)
		return slices.Concat(file(t, "s16.wav"), []byte("smpl\x3c\x00\x00\x00"), chunk)
	}
	for want, data := range map[string][]byte{
		"{70001 100001 <nil>}": file(t, "long.ogg"),
		"{70001 80000 <nil>}":  file(t, "long.flac"),
		"{0 22050 <nil>}":      file(t, "stereo.ogg"),
		"{10 100 <nil>}":       sampled(10, 99),
		"{5 882 <nil>}":        sampled(5, 882),
		"{0 882 its tagged loop runs from frame 10 to 1000, and it has 882 frames}": sampled(10, 999),
		`{0 88000 its LoopStart tag is "0:1.5", and must be a number of frames}`:    bytes.Replace(file(t, "long.flac"), []byte("70001"), []byte("0:1.5"), 1),
	} {
		if got := fmt.Sprint(open(t, data).Loop); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFLACIsDecodedWithoutLogging(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	data := file(t, "24kHz.flac")
	samplesOf(t, data)
	for size := range data {
		if _, err := decode.Sound(data[:size]); err == nil {
			t.Errorf("its first %d bytes were accepted", size)
		}
	}
	data[len(data)-1]++
	if _, err := decode.Sound(data); !strings.Contains(fmt.Sprint(err), "checksum") || logged.Len() > 0 {
		t.Errorf("a wrong checksum gave %v, and the log has %q", err, &logged)
	}
}

func TestStreamingAWAVAllocatesNothing(t *testing.T) {
	for name := range strings.FieldsSeq("s16.wav big16.wav big24.wav mu-law.wav ima-stereo.wav microsoft-stereo.wav") {
		// Repeat the data, so that there are several blocks, and give it the size that a pipe's writer does.
		head, data, _ := bytes.Cut(file(t, name), []byte("data"))
		e := open(t, slices.Concat(head, []byte("data\xff\xff\xff\xff"), bytes.Repeat(data[4:], 20)))
		r := e.NewReader()
		samples := make([]int16, e.Frames*e.Channels)
		count := allocs.PerRun(3, func() {
			if err := r.ReadAt(samples, 0); err != nil {
				t.Fatal(err)
			}
		})
		if count != 0 {
			t.Errorf("reading %s allocates %v times", name, count)
		}
	}
}

func TestAnOggWithADamagedStartIsCalledDamaged(t *testing.T) {
	data := file(t, "short.ogg")
	data[0]++
	if _, err := decode.Sound(data); !strings.Contains(fmt.Sprint(err), "it is damaged") {
		t.Errorf("it gave %v", err)
	}
}
