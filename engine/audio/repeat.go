package audio

import "github.com/colonnade-engine/colonnade/engine/asset"

// This file has the options for sounds that are played over and over.

const (
	maxCooldown = 3600 // seconds

	// A cooldown is over when this share of it has passed. Frames' lengths are rounded, so six frames at 60 a second can
	// add up to a little under 0.1 seconds.
	cooldownShare = 0.9999
)

// Cooldown keeps a sound from starting if that same sound started less than so many seconds ago, with or without this
// option. The result is then the zero [Voice], which has ended. Time is counted in frames' lengths, up to an hour, and
// goes on while a bus or the simulation is paused.
func Cooldown(seconds float32) Option {
	return Option{setting: cooldown, value: clamp(seconds, 0, maxCooldown, 0)}
}

// VaryPitch gives each start a random pitch within a fraction of its [Pitch], from 0 to 1: with 0.1, it is 0.9 to 1.1
// times that pitch. The mixer has random numbers of its own, with a fixed seed, so the simulation is not affected.
func VaryPitch(fraction float32) Option {
	return Option{setting: varyPitch, value: clamp(fraction, 0, 1, 0)}
}

// valueOf returns the value of the last option for a setting, or 0.
func valueOf(s setting, options []Option) (value float32) {
	for i := range options {
		if options[i].setting == s {
			value = options[i].value
		}
	}
	return value
}

// coolingDown reports whether the options have a Cooldown that keeps a sound from starting now.
func (m *Mixer) coolingDown(sound asset.Sound, options []Option) bool {
	seconds := float64(valueOf(cooldown, options))
	if seconds == 0 {
		return false
	}
	at, started := m.startedAt[sound]
	return started && m.now-at < seconds*cooldownShare
}

// forgetOldStarts drops the starts that no cooldown can reach back to.
func (m *Mixer) forgetOldStarts() {
	for sound, at := range m.startedAt {
		if m.now-at > maxCooldown {
			delete(m.startedAt, sound)
		}
	}
}

// varyPitch moves a new voice's pitch at random, if the options have a VaryPitch.
func (m *Mixer) varyPitch(c *control, options []Option) {
	if fraction := valueOf(varyPitch, options); fraction > 0 {
		offset := float32(int64(m.random.Uint64())) / (1 << 63) // from -1 to 1
		c.apply(Pitch(c.pitch * (1 + fraction*offset)))
	}
}
