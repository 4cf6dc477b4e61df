package main

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

// Settings is the settings file, and a resource of the presentation.
type Settings struct {
	Watch  bool    `toml:"watch" comment:"Let the computer play"`
	Scale  int     `toml:"scale" colonnade:"limits=1,8" comment:"The window opens at this many times 320×480"`
	Volume Volumes `toml:"volume" colonnade:"limits=0,1" comment:"From 0 to 1"`
	Keys   Keys    `toml:"keys"`
}

// Volumes is the loudness of the effects and of the music.
type Volumes struct {
	Effects float32 `toml:"effects"`
	Music   float32 `toml:"music"`
}

// Keys is the key bindings.
type Keys struct {
	Left       []input.Key `toml:"left"`
	Right      []input.Key `toml:"right"`
	Fire       []input.Key `toml:"fire"`
	Pause      []input.Key `toml:"pause"`
	Fullscreen []input.Key `toml:"fullscreen"`
	QuickSave  []input.Key `toml:"quick_save"`
	QuickLoad  []input.Key `toml:"quick_load"`
}

// Records is the presentation resource that lasts from one run to the next.
type Records struct {
	Best int `toml:"best"`
}

// Merge stops one run from lowering the best score that another has kept meanwhile.
func (r *Records) Merge(stored Records) { r.Best = max(r.Best, stored.Best) }

func defaults() Settings {
	return Settings{
		Scale:  2,
		Volume: Volumes{Effects: 0.8, Music: 0.5},
		Keys: Keys{
			Left:       []input.Key{input.KeyArrowLeft, input.KeyA, input.GamepadLeft, input.LeftStickLeft},
			Right:      []input.Key{input.KeyArrowRight, input.KeyD, input.GamepadRight, input.LeftStickRight},
			Fire:       []input.Key{input.KeySpace, input.GamepadA},
			Pause:      []input.Key{input.KeyP, input.KeyEscape, input.GamepadStart},
			Fullscreen: []input.Key{input.KeyF1},
			QuickSave:  []input.Key{input.KeyF3},
			QuickLoad:  []input.Key{input.KeyF4},
		},
	}
}

func (s *Settings) validate() error { return s.Keys.validate() }

// binding is one field of Keys, with its name in the settings file and its label in the menu.
type binding struct {
	name, label string
	keys        *[]input.Key
}

// bindings lists the fields of k. The simulation's actions come first, in their order.
func (k *Keys) bindings() [7]binding {
	return [...]binding{
		Left:  {"left", "Left", &k.Left},
		Right: {"right", "Right", &k.Right},
		Fire:  {"fire", "Fire", &k.Fire},
		{"pause", "Pause", &k.Pause},
		{"fullscreen", "Fullscreen", &k.Fullscreen},
		{"quick_save", "Quick save", &k.QuickSave},
		{"quick_load", "Quick load", &k.QuickLoad},
	}
}

func (k *Keys) actions() input.Map { return input.Map{Left: k.Left, Right: k.Right, Fire: k.Fire} }

// validate refuses a key that is in two bindings. The error names the binding that does not have the key by
// default.
func (k *Keys) validate() error {
	standard := defaults().Keys
	usual := standard.bindings()
	bindings := k.bindings()
	for i, this := range bindings {
		for _, key := range *this.keys {
			for j, other := range bindings {
				if i != j && slices.Contains(*other.keys, key) && !slices.Contains(*usual[i].keys, key) {
					return launcher.Invalid(this.keys, fmt.Sprintf("without %v while keys.%s has it", key, other.name))
				}
			}
		}
	}
	return nil
}
