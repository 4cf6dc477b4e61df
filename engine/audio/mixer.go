package audio

import (
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

// This file is the game's side of the mixer. A voice is one playing of a sound, and occupies one of a fixed
// number of slots. Each slot has a control: the sound, volume and other settings that the game wants. The
// [Output] reads the controls on its own thread. Every voice gets a higher serial number than the last, and
// serial 0 marks a free slot. A hold is a counted reference that keeps an asset loaded.

// MaxVoices is how many effects can play at once. Music does not count.
const MaxVoices = 64

const (
	slots     = MaxVoices + 2 // the last two are for music: one track, and the one that it replaces
	crossfade = 0.5           // seconds
)

// Bus is a group of voices.
type Bus uint8

// The buses. Master contains the other two.
const (
	Master Bus = iota
	Effects
	Music
)

func busOf(slot int) Bus {
	if slot < MaxVoices {
		return Effects
	}
	return Music
}

// controlState is everything that the output needs to know. The output mixes from a copy, so the game never
// waits for a mix.
type controlState struct {
	controls [slots]control
	volumes  [Music + 1]float32 // by Bus
	paused   [Music + 1]bool    // by Bus
}

// isPaused reports whether the voice in a slot is on a paused bus.
func (d *controlState) isPaused(slot int) bool { return d.paused[Master] || d.paused[busOf(slot)] }

// Mixer plays an app's sounds. Get it from [Install] or [MixerOf].
type Mixer struct {
	library *asset.Library
	frame   uint64      // counts calls of update
	now     float64     // the seconds that those calls add up to
	random  rand.PCG    // for VaryPitch; its seed is 0
	serial  uint64      // the serial number of the latest voice
	music   Voice       // the latest track's voice
	track   asset.Sound // the music's sound, on which the mixer has a hold

	version uint64 // the library's, when the voices were last brought up to date with it
	*records

	// mixing is held during a mix. An output that has been closed may still be finishing one when the next output
	// starts, and they share the voices' sources.
	mixing sync.Mutex

	mu sync.Mutex // guards what follows, which the output's thread uses too
	controlState
	output *Output // nil while none is connected
}

// records is the part of a Mixer that == cannot compare. It is behind a pointer, so that Mixer stays a comparable type.
type records struct {
	sounds        map[asset.Sound]*soundState
	startedAt     map[asset.Sound]float64 // Mixer.now at each sound's latest start
	unreported    []error
	onDeviceError func(error)
}

func newMixer(library *asset.Library) *Mixer {
	return &Mixer{
		library:      library,
		records:      &records{sounds: map[asset.Sound]*soundState{}, startedAt: map[asset.Sound]float64{}},
		controlState: controlState{volumes: [...]float32{1, 1, 1}},
	}
}

// Play starts an effect, and loads its sound at once if need be. If [MaxVoices] are playing,
// the new voice replaces the oldest one that does not loop or is fading out. If there is none, Play returns the
// zero Voice. A voice plays on when its sound is released.
//
// The zero handle is silence: Play starts nothing, reports nothing, and returns the zero Voice.
func (m *Mixer) Play(sound asset.Sound, options ...Option) Voice {
	if sound.IsZero() || m.coolingDown(sound, options) {
		return Voice{}
	}
	if m.library.Track(sound) == nil {
		m.library.Report(m.library.Reload(sound)) // load it now: an effect cannot wait for a background load
	}
	c := m.newControl(sound, Effects, options)
	if c.serial == 0 {
		return Voice{}
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	slot := -1
	for i := range MaxVoices {
		// Choose the oldest voice that may be replaced. A free slot has serial 0, so it is preferred.
		other := &m.controls[i]
		replaceable := !other.loop || other.fadeOut > 0
		if replaceable && (slot < 0 || other.serial < m.controls[slot].serial) {
			slot = i
		}
	}
	if slot < 0 {
		return Voice{}
	}
	m.controls[slot] = c
	m.startedAt[sound] = m.now
	return Voice{mixer: m, slot: slot, serial: c.serial}
}

// PlayMusic loops a track, and fades the previous one out over half a second. The track is loaded in the
// background if need be, starts when it arrives, and is held until it ends. A track that is playing already
// goes on as it is. The zero handle fades to silence.
func (m *Mixer) PlayMusic(track asset.Sound, options ...Option) Voice {
	fading := false
	playing := m.music.withControl(func(c *control) { fading = c.fadeOut > 0 })
	if playing && !fading && track == m.track {
		return m.music
	}
	if m.coolingDown(track, options) {
		return Voice{}
	}
	if !fading {
		m.music.FadeOut(crossfade)
	}

	m.library.Preload(track) // takes a hold, before the old track's is given up
	m.library.Release(m.track)
	m.track = track
	m.music = Voice{}
	if c := m.newControl(track, Music, options); c.serial != 0 {
		m.mu.Lock()
		defer m.mu.Unlock()
		slot := MaxVoices // take the older of the two slots for music
		if m.controls[slot+1].serial < m.controls[slot].serial {
			slot++
		}
		m.controls[slot] = c
		m.startedAt[track] = m.now
		m.music = Voice{mixer: m, slot: slot, serial: c.serial}
	}
	return m.music
}

// newControl returns the control for a new voice, or the zero value if there is nothing to play.
func (m *Mixer) newControl(sound asset.Sound, bus Bus, options []Option) control {
	m.serial++
	c := control{serial: m.serial, bus: bus, sound: sound, volume: 1, pitch: 1, loop: bus == Music}
	c.apply(options...)
	m.varyPitch(&c, options)
	track := m.library.Track(sound)
	if track != nil {
		m.setTrack(&c, track)
	}
	// A voice waits for a sound that is loading, and a looping one also for a broken file to be mended.
	waits := !sound.IsZero() && (track == nil || c.loop)
	if !c.audible() && !waits {
		return control{}
	}
	return c
}

// SetVolume sets a bus's volume, which at first is 1; see [Volume].
func (m *Mixer) SetVolume(b Bus, volume float32) {
	b.check("SetVolume")
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volumes[b] = clampVolume(volume)
}

// Volume returns a bus's volume.
func (m *Mixer) Volume(b Bus) float32 {
	b.check("Volume")
	return m.volumes[b] // only this goroutine writes it
}

// Pause pauses or resumes a bus's voices, including those that start while the bus is paused.
func (m *Mixer) Pause(b Bus, paused bool) {
	b.check("Pause")
	m.mu.Lock()
	defer m.mu.Unlock()
	m.paused[b] = paused
}

// Stop ends all of a bus's voices.
func (m *Mixer) Stop(b Bus) {
	b.check("Stop")
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.controls {
		if b == Master || b == busOf(i) {
			m.controls[i] = control{}
		}
	}
}

func (b Bus) check(operation string) {
	if b > Music {
		panic(fmt.Sprintf("audio: %s bus %d: there is no such bus; use Master, Effects or Music", operation, b))
	}
}

// update runs once a frame, with the frame's duration. It gives voices the sounds that have loaded, advances them if
// there is no output to do so, reports their errors, and releases music that has ended.
func (m *Mixer) update(seconds float32) {
	m.frame++
	m.now += float64(seconds)
	changed := m.version != m.library.Version()
	m.version = m.library.Version()
	m.mu.Lock()
	for i := range m.controls {
		c := &m.controls[i]
		if c.streamErr != nil {
			m.silenceDamaged(c)
		}
		if c.serial != 0 && m.output == nil && !m.isPaused(i) {
			c.advanceSilently(seconds)
		}
		if c.serial != 0 && changed {
			m.syncTrack(c)
		}
	}
	m.mu.Unlock()
	if changed {
		m.forgetUnloaded()
		m.forgetOldStarts()
	}
	m.reportErrors()

	if !m.track.IsZero() && !m.music.Playing() {
		m.library.Release(m.track)
		m.track = asset.Sound{}
	}
}
