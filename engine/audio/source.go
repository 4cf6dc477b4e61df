package audio

import (
	"fmt"
	"time"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio/internal/mix"
)

// This file gives voices their sources, which are what the output reads. A track is a loaded sound. It has a clip,
// which is the decoded samples, or else it is streamed.

// longestCopied is the length of the longest effect that is resampled once for all its voices.
const longestCopied = 10 * time.Second

// soundState is what the mixer keeps for a track that it has played, until the sound is reloaded or released.
type soundState struct {
	track    *asset.Track
	copies   mix.Copies
	reported map[string]bool // the errors, so that each is reported once, however often the sound is played
}

// stateOf returns the state for a sound's track.
func (m *Mixer) stateOf(sound asset.Sound, track *asset.Track) *soundState {
	s := m.sounds[sound]
	if s == nil || s.track != track {
		s = &soundState{track: track}
		m.sounds[sound] = s
	}
	return s
}

// forgetUnloaded drops the states of tracks that the library no longer has. Their voices keep what they need.
func (m *Mixer) forgetUnloaded() {
	for sound, s := range m.sounds {
		if m.library.State(sound) != asset.Ready || m.library.Track(sound) != s.track {
			delete(m.sounds, sound)
		}
	}
}

// setTrack gives a voice a track to play.
func (m *Mixer) setTrack(c *control, track *asset.Track) {
	c.track = track
	c.damaged = false
	if !c.audible() {
		return
	}
	var loop mix.Loop
	if c.loop {
		var err error
		loop, err = c.points.in(track)
		m.noteError(c.sound, track, err)
	}
	switch clip := track.Clip(); {
	case clip == nil:
		c.source = mix.StreamSource(track, loop)
	case c.bus == Music || track.Duration() > longestCopied:
		c.source = mix.ClipSource(clip, loop, nil)
	default:
		c.source = mix.ClipSource(clip, loop, &m.stateOf(c.sound, track).copies)
	}
}

// syncTrack gives a voice its track once the sound has loaded, and ends the voice if it will never have one to play.
// After a reload, only a looping voice that is not fading out switches to the new track.
func (m *Mixer) syncTrack(c *control) {
	state := m.library.State(c.sound)
	if state == asset.Ready && (c.track == nil || c.loop && c.fadeOut == 0) {
		if track := m.library.Track(c.sound); track != c.track {
			m.setTrack(c, track)
		}
	}
	// A looping voice keeps waiting if its file is broken, since the file may be mended and reloaded.
	hopeless := state == asset.Unloaded || state != asset.Loading && !c.loop
	if !c.audible() && hopeless {
		*c = control{}
	}
}

// silenceDamaged deals with a voice whose stream has failed. A looping one waits for a mended file.
func (m *Mixer) silenceDamaged(c *control) {
	m.noteError(c.sound, c.track, c.streamErr)
	c.streamErr = nil
	c.damaged = true
	if !c.loop || c.fadeOut > 0 {
		*c = control{}
	}
}

// noteError keeps an error for reportErrors, unless it is nil or the track has had it before.
func (m *Mixer) noteError(sound asset.Sound, track *asset.Track, err error) {
	if err == nil {
		return
	}
	s := m.stateOf(sound, track)
	if s.reported[err.Error()] {
		return
	}
	if s.reported == nil {
		s.reported = map[string]bool{}
	}
	s.reported[err.Error()] = true
	m.unreported = append(m.unreported, fmt.Errorf("audio: sound %q: %w", sound, err))
}

// reportErrors reports what noteError has kept. The caller must not hold the lock, since a game may play a sound
// when it is told of an error.
func (m *Mixer) reportErrors() {
	errs := m.unreported
	m.unreported = nil
	for _, err := range errs {
		m.library.Report(err)
	}
}
