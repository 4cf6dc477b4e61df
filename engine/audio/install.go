package audio

import (
	"fmt"
	"path"
	"reflect"
	"runtime"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
)

// An app has two worlds: the simulation (Sim), which advances in ticks, and the presentation (View), whose systems run
// in the phases Sample, before each tick, and Draw, once a frame. The mixer belongs to the presentation.

// installed is the presentation resource that holds the mixer. The field is tagged transient so that checked
// mode, which hashes resources to find undeclared writes, skips it: the audio thread uses the mixer.
type installed struct {
	mixer *Mixer `colonnade:"transient"`
}

// Install adds a mixer and an asset library to app, and returns the mixer. The first call must come before the
// app starts. Later calls, at any time, return the same mixer.
func Install(app *engine.App) *Mixer {
	slot := engine.Resource[installed](app.View())
	if slot.mixer == nil {
		slot.mixer = newMixer(asset.Install(app))
		app.Add(engine.Draw, tendVoices, engine.Priority(engine.First))
	}
	return slot.mixer
}

// MixerOf returns the mixer, for the set-up function of a presentation system.
func MixerOf(s *engine.System) *Mixer {
	m := engine.ReadResource[installed](s).mixer
	if m == nil {
		panic("audio: MixerOf a system: its world has no mixer; call audio.Install, and play sounds in Sample or Draw, since ticks may be repeated")
	}
	return m
}

// tendVoices is the system that updates the mixer in each frame.
func tendVoices(s *engine.System) func() {
	m := MixerOf(s)
	return func() { m.update(s.Delta()) }
}

// PlayOn preloads a sound, and plays it in each frame that brings an event of type E, sent in the simulation or
// in the presentation. Several events in one frame play the sound once, since copies that start together are
// only louder. Call PlayOn before the app starts.
func PlayOn[E any](app *engine.App, sound asset.Sound, options ...Option) {
	Install(app).library.Preload(sound)
	var played uint64 // the frame in which the sound last played
	name := fmt.Sprintf("audio.PlayOn[%v] %v", reflect.TypeFor[E](), sound)
	addListener(app, name, func(m *Mixer, _ E) {
		if played != m.frame {
			played = m.frame
			m.Play(sound, options...)
		}
	})
}

// On calls play in Draw for every event of type E, sent in the simulation or in the presentation. E must be
// plain data, as the simulation's events are. Call it before the app starts.
//
//	audio.On(app, func(m *audio.Mixer, e Hit) { m.Play(thud, audio.Pan(e.At.X/400)) })
func On[E any](app *engine.App, play func(*Mixer, E)) {
	_, file, line, _ := runtime.Caller(1)
	name := fmt.Sprintf("audio.On[%v] at %s:%d", reflect.TypeFor[E](), path.Base(file), line)
	addListener(app, name, play)
}

// addListener adds a system that calls play for each event. The system needs a name, because all listeners
// share one set-up function.
func addListener[E any](app *engine.App, name string, play func(*Mixer, E)) {
	Install(app)
	app.Add(engine.Draw, listener[E](play).listen, engine.Named(name), engine.Priority(engine.Last))
}

// listener is the function that a system calls for each event of type E.
type listener[E any] func(*Mixer, E)

func (play listener[E]) listen(s *engine.System) func() {
	m := MixerOf(s)
	readers := [...]engine.Reader[E]{engine.NewReader[E](s.Sim()), engine.NewReader[E](s)}
	return func() {
		for _, events := range readers {
			for e := range events.All() {
				play(m, e)
			}
		}
	}
}
