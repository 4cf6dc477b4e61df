package asset_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

func TestAReadOutsideATrackIsRefused(t *testing.T) {
	r := newRig(t, os.DirFS("internal/decode/testdata"))
	for _, name := range []string{"s16.wav", "long.flac"} { // decoded, and streamed
		track := r.Track(asset.SoundAt(name))
		read := track.NewReader()
		samples := make([]int16, 2*track.Channels())
		for _, frame := range []int{-1, track.Frames() - 1, math.MaxInt} {
			if err := read(samples, frame); !strings.Contains(fmt.Sprint(err), "read whole frames within it") {
				t.Errorf("frame %d of %s gave %v", frame, name, err)
			}
		}
		r.must(read(samples, track.Frames()-2))
	}
	if r.Track(asset.SoundAt("s16.wav")).NewReader()(make([]int16, 1), 0) == nil {
		t.Error("half a frame was read")
	}
}
