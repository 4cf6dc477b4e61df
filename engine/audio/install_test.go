package audio_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

func TestEachListenerIsNamedForItsEventAndItsSoundOrLine(t *testing.T) {
	type (
		hit  struct{}
		miss struct{}
	)
	app := engine.New(engine.Options{})
	audio.PlayOn[hit](app, asset.SoundAt("thud.wav"))
	audio.PlayOn[hit](app, asset.SoundAt("ouch.wav"))
	audio.On(app, func(*audio.Mixer, miss) {})
	audio.On(app, func(*audio.Mixer, miss) {})
	schedule, err := app.Schedule()
	if err != nil {
		t.Fatal(err)
	}

	var names []string
	for _, system := range schedule[len(schedule)-4:] {
		names = append(names, system.Name)
	}
	want := regexp.MustCompile(`^audio.PlayOn\[audio_test.hit\] thud.wav
audio.PlayOn\[audio_test.hit\] ouch.wav(
audio.On\[audio_test.miss\] at install_test.go:\d+){2}$`)
	if !want.MatchString(strings.Join(names, "\n")) || len(slices.Compact(slices.Clone(names))) != 4 {
		t.Errorf("got %q", names)
	}
}
