//go:build cgo && linux

package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/sdlaudio"
)

// tape is the file that SDL's disk driver writes, as stereo floats at 48 kHz.
type tape struct {
	t      *testing.T
	path   string
	played int // frames that have been accounted for
}

// rest returns the left channel, from the first sound that has not been accounted for.
func (p *tape) rest() (left []float32) {
	data, _ := os.ReadFile(p.path) // it may not be there yet
	frames := make([][2]float32, len(data)/8)
	_, err := binary.Decode(data, binary.NativeEndian, frames)
	must(p.t, err)
	for p.played < len(frames) && frames[p.played] == [2]float32{} {
		p.played++
	}
	for _, frame := range frames[p.played:] {
		left = append(left, frame[0])
	}
	return left
}

// expect waits for the next thing on the tape, which must be one of the game's files, sample for sample.
func (p *tape) expect(sound asset.Sound, volume float32) {
	p.t.Helper()
	const header = 44
	data, err := files.ReadFile(sound.String())
	must(p.t, err)
	want := make([]int16, (len(data)-header)/2)
	_, err = binary.Decode(data[header:], binary.LittleEndian, want)
	must(p.t, err)
	want = want[slices.IndexFunc(want, func(sample int16) bool { return sample != 0 }):]

	var got []float32
	until(p.t, sound.String(), func() bool { got = p.rest(); return len(got) >= len(want) })
	for i, sample := range want {
		if abs(got[i]-volume*float32(sample)/32768) > 1e-4 {
			p.t.Fatalf("%v: sample %d is %v, want %v", sound, i, got[i], volume*float32(sample)/32768)
		}
	}
	p.played += len(want)
}

// The game stands still while each sound plays, so none overlaps the next.
func TestTheSoundCardPlaysWhatHappens(t *testing.T) {
	heard := &tape{t: t, path: filepath.Join(t.TempDir(), "sound.raw")}
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIOFILE", heard.path)
	settings := defaults()
	settings.Volume = Volumes{Effects: 0.5}
	app := launched(t, settings)
	card := sdlaudio.Install(app)
	must(t, asset.Install(app).Load(fireSound, hitSound, explosionSound, landingSound, tune))
	g := start(t, app).clearSky()
	must(t, card.Err())
	cube := g.drop(Green, fieldWidth/2, 300, 0)
	until(t, "the volumes to settle", func() bool { heard.rest(); return heard.played > 8192 })

	g.press(input.KeySpace)
	heard.expect(fireSound, 0.5)
	g.StepUntil(second, func() bool { return get[Health](g, cube).Points == 0 })
	heard.expect(hitSound, 0.5)
	g.Step(1)
	heard.expect(explosionSound, 0.5)
	g.drop(Red, fieldWidth/2, 10, 60)
	g.Step(second)
	heard.expect(landingSound, 0.5)

	engine.Resource[Settings](g.View()).Volume.Music = 1
	g.Step(1)
	until(t, "the tune", func() bool { return slices.ContainsFunc(heard.rest(), func(v float32) bool { return v > 0.2 }) })
}
