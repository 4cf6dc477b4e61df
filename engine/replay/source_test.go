package replay

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

// padded is a file that has a start, then zeros, and then a last byte. It counts what is read.
type padded struct {
	start []byte
	last  byte
	size  int64
	read  int
}

func (f *padded) ReadAt(p []byte, offset int64) (int, error) {
	f.read += len(p)
	if f.read > 4<<20 {
		return 0, fmt.Errorf("%d bytes have been read", f.read)
	}
	clear(p)
	if offset < int64(len(f.start)) {
		copy(p, f.start[offset:])
	}
	if offset+int64(len(p)) == f.size {
		p[len(p)-1] = f.last
	}
	return len(p), nil
}

func TestGigabytesOfZerosAreNotRead(t *testing.T) {
	s := recorded(t, 24, nil)
	opened := func(start []byte, last byte) (*Replay, error) {
		file := &padded{start: start, last: last, size: 3 << 30}
		return Open(file, file.size)
	}
	for _, size := range []int{len(s.data) - headBytes, len(s.data) / 2} {
		r, err := opened(s.data[:size], 0)
		must(t, err)
		equal(t, "it is cut off", r.CutOff, true)
		equal(t, "the length", r.Length, check(open(s.data[:size])).Length)
		app := newFarm(engine.Options{})
		must(t, finish(app, check(r.Play(app))))
		equal(t, "the hash", check(app.Hash()), s.hashes[r.Length])

		_, err = opened(s.data[:size], 1)
		mentions(t, err, "damaged", "checksum")
	}
	_, err := opened(s.data, 0)
	mentions(t, err, "bytes follow its end")
	_, err = opened(s.data[:len(magic)+1], 0)
	mentions(t, err, "truncated")
}

func TestZerosThatBeginInsideTheLastRecordCountAsACut(t *testing.T) {
	records := split(recorded(t, 24, nil).data)
	for n := 3; n <= len(records); n++ {
		data := join(records[:n])
		clear(data[len(data)-2:])
		r, err := open(data)
		must(t, err)
		equal(t, "the length", r.Length, check(open(join(records[:n-1]))).Length)
	}
}

func TestZerosBeforeMoreRecordsAreDamage(t *testing.T) {
	data := slices.Clone(recorded(t, 24, nil).data)
	clear(data[len(data)/2:][:100])
	_, err := open(append(data, make([]byte, 4096)...))
	mentions(t, err, "damaged")
}

func newPipe(t *testing.T) (out, in *os.File) {
	out, in, err := os.Pipe()
	must(t, err)
	t.Cleanup(func() {
		must(t, in.Close())
		must(t, out.Close())
	})
	return out, in
}

func TestAPipeIsNotPlayed(t *testing.T) {
	out, _ := newPipe(t)
	_, err := Open(out, 0)
	mentions(t, err, "not an ordinary file")
}

func TestAPipeThatNobodyReadsEndsTheRecording(t *testing.T) {
	defer func(usual time.Duration) { stallLimit = usual }(stallLimit)
	stallLimit = 20 * time.Millisecond
	_, in := newPipe(t)
	_, err := Record(newFarm(engine.Options{}), in, Header{Settings: string(make([]byte, maxSettings))}, Options{})
	mentions(t, err, "nothing has read from the pipe")
}
