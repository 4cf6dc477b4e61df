package audio_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

// The long files here repeat a part of a real encoder's output. All are stereo.

func repeated(head, part []byte, partLasts, length time.Duration) []byte {
	return slices.Concat(head, bytes.Repeat(part, int(length/partLasts)+1))
}

// checksum is the CRC of Ogg and of FLAC, at any width.
func checksum(data []byte, width int, polynomial uint32) (sum uint32) {
	for _, b := range data {
		sum ^= uint32(b) << 24
		for range 8 {
			sum = sum<<1 ^ polynomial<<(32-width)*(sum>>31)
		}
	}
	return sum >> (32 - width)
}

func longWAV(_ testing.TB, length time.Duration) []byte {
	file := wavOf(sine(44100, 1, 1000, 500))
	return repeated(file[:44], file[44:], time.Second, length)
}

func longADPCM(t testing.TB, length time.Duration) []byte {
	head, data, _ := bytes.Cut(sample(t, "ima-stereo.wav"), []byte("data"))
	return repeated(slices.Concat(head, []byte("data\xff\xff\xff\xff")), data[4:][:512], 505*time.Second/22050, length)
}

func longMP3(t testing.TB, length time.Duration) []byte {
	file := sample(t, "stereo.mp3")
	return repeated(nil, file[bytes.Index(file, []byte("Xing"))-36+417:], 13*1152*time.Second/44100, length)
}

func longOgg(t testing.TB, length time.Duration) []byte {
	file := sample(t, "stereo.ogg")
	at := bytes.LastIndex(file, []byte("OggS"))
	page := func(flags byte, position int64) []byte {
		page := slices.Clone(file[at:])
		page[5] = flags
		binary.LittleEndian.PutUint64(page[6:], uint64(position))
		clear(page[22:26])
		binary.LittleEndian.PutUint32(page[22:], checksum(page, 32, 0x04c11db7))
		return page
	}
	return append(repeated(file[:at], page(0, -1), time.Second/2, length), page(4, 1<<40)...)
}

func longFLAC(t testing.TB, length time.Duration) []byte {
	const blockFrames = 4096
	file := sample(t, "piped.flac")
	first := bytes.Index(file, []byte("\xff\xf8"))
	block := file[first:bytes.LastIndex(file, []byte("\xff\xf8"))]
	long := slices.Clone(file[:first])
	for number := range rune(length.Seconds()*48000/blockFrames) + 1 {
		start := len(long)
		long = append(long, block[:4]...)
		if utf8.ValidRune(number) {
			long = utf8.AppendRune(long, number)
		} else { // FLAC has no gap for UTF-16's surrogates
			long = append(long, 0xed, 0x80|byte(number>>6&63), 0x80|byte(number&63))
		}
		long = append(long, byte(checksum(long[start:], 8, 0x07)))
		long = append(long, block[6:len(block)-2]...)
		long = binary.BigEndian.AppendUint16(long, uint16(checksum(long[start:], 16, 0x8005)))
	}
	return long
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// BenchmarkStream reports what playing music takes: the memory beyond the library's copy of the file, the mixer's own
// included; the time to load it; and the share of a core.
func BenchmarkStream(b *testing.B) {
	newRig(b) // makes the filters, which the whole process shares
	for _, format := range []struct {
		name    string
		file    func(testing.TB, time.Duration) []byte
		minutes []int
	}{
		{"WAV", longWAV, []int{10}}, // 100 minutes of it, or of FLAC, are over the limit for a file
		{"ADPCM", longADPCM, []int{10, 100}},
		{"Ogg", longOgg, []int{10, 100}},
		{"MP3", longMP3, []int{10, 100}},
		{"FLAC", longFLAC, []int{10, 90}},
	} {
		for _, minutes := range format.minutes {
			b.Run(fmt.Sprintf("%s-%dmin", format.name, minutes), func(b *testing.B) {
				length := time.Duration(minutes) * time.Minute
				file := format.file(b, length)
				before := liveBytes()
				start := time.Now()
				r := newThemeRig(b, file, rate)
				loading := time.Since(start)
				r.PlayMusic(theme, audio.LoopFrom(5))
				share := r.shareOfACore(b)
				if lasts := r.library.Track(theme).Duration(); lasts < length || r.library.State(theme) != asset.Ready {
					b.Fatalf("it lasts %v", lasts)
				}
				r.must(r.app.Frame(0))
				b.ReportMetric(float64(liveBytes()-before-len(file))/(1<<20), "MiB-beyond")
				b.ReportMetric(float64(len(file))/(1<<20), "MiB-file")
				b.ReportMetric(float64(loading.Milliseconds()), "ms-load")
				b.ReportMetric(share, "%core")
				if len(r.reports) > 0 {
					b.Fatal(r.reports)
				}
			})
		}
	}
}

// BenchmarkSeek times going back to a loop's start, anywhere in 90 minutes of music.
func BenchmarkSeek(b *testing.B) {
	for name, file := range map[string]func(testing.TB, time.Duration) []byte{"Ogg": longOgg, "MP3": longMP3, "FLAC": longFLAC} {
		b.Run(name, func(b *testing.B) {
			track := newThemeRig(b, file(b, 90*time.Minute), rate).library.Track(theme)
			read := track.NewReader()
			samples := make([]int16, 2)
			for frame := track.Frames() - 1; b.Loop(); frame = (frame + track.Frames() - 100_003) % track.Frames() {
				if err := read(samples, frame); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
