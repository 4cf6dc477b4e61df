package menus

import (
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
)

const volumeStep = 0.1

// volumes is the remembered resource of the volumes that the player has chosen. A bus whose slider has never been
// moved is nil here, and keeps the volume that the game gives it.
type volumes struct {
	Master  *float32 `toml:"master"`
	Effects *float32 `toml:"effects"`
	Music   *float32 `toml:"music"`
}

// byBus returns the fields, indexed by [audio.Bus].
func (v *volumes) byBus() [3]**float32 {
	return [...]**float32{audio.Master: &v.Master, audio.Effects: &v.Effects, audio.Music: &v.Music}
}

// Volume is a slider for the volume of a bus of the mixer. It reports whether the player moved it.
//
// The player's choice is remembered in volumes.toml, and applies from the start of every later run. Until there
// is one, the bus has the volume that the game gave it in Present or in a system's set-up.
func (c *Controls) Volume(label string, bus audio.Bus) bool {
	volume := c.mixer.Volume(bus)
	moved := c.gui.Slider(label, &volume, 0, 1, volumeStep)
	if moved {
		c.mixer.SetVolume(bus, volume)
		*c.volumes.byBus()[bus] = new(volume)
	}
	return moved
}

// restoreVolumes is the system that gives the mixer the remembered volumes. It does so as the app starts, when the
// launcher has read them and the game has set its own, and before the sound card is opened.
func restoreVolumes(s *engine.System) func() {
	chosen := engine.ReadResource[volumes](s)
	mixer := audio.MixerOf(s)
	s.OnEnter(func() {
		for bus, field := range chosen.byBus() {
			if volume := *field; volume != nil {
				mixer.SetVolume(audio.Bus(bus), min(*volume, 1)) // the file may have been edited
			}
		}
	})
	return func() {}
}
