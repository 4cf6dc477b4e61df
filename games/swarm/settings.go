package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

// maxEntities is also in the limits of Settings.Entities and Rules.Entities.
const maxEntities = 8_000_000

// Settings is the settings file.
type Settings struct {
	Entities int     `toml:"entities" colonnade:"limits=1,8e6" comment:"From 1 to 8000000"`
	Storage  Storage `toml:"storage" comment:"To start on: archetype or sparse"`
	Keys     Keys    `toml:"keys"`
}

// Keys is the key bindings.
type Keys struct {
	Switch     []input.Key `toml:"switch" comment:"To the other storage"`
	Fullscreen []input.Key `toml:"fullscreen"`
	Quit       []input.Key `toml:"quit"`
	QuickSave  []input.Key `toml:"quick_save"`
	QuickLoad  []input.Key `toml:"quick_load"`
}

func defaults() Settings {
	return Settings{
		Entities: 300_000,
		Keys: Keys{
			Switch:     []input.Key{input.KeyTab, input.GamepadA},
			Fullscreen: []input.Key{input.KeyF1},
			Quit:       []input.Key{input.KeyEscape},
			QuickSave:  []input.Key{input.KeyF3},
			QuickLoad:  []input.Key{input.KeyF4},
		},
	}
}

// bindings lists the fields of k.
func (k *Keys) bindings() []*[]input.Key {
	return []*[]input.Key{&k.Switch, &k.Fullscreen, &k.Quit, &k.QuickSave, &k.QuickLoad}
}

// validate checks the settings. For a key that is in two bindings, the error names the one that does not have
// it by default.
func (s *Settings) validate() error {
	bindings := s.Keys.bindings()
	usual := new(defaults().Keys).bindings() // the default bindings, in the same order
	for i, this := range bindings {
		for _, key := range *this {
			shares := func(other *[]input.Key) bool { return other != this && slices.Contains(*other, key) }
			if slices.ContainsFunc(bindings, shares) && !slices.Contains(*usual[i], key) {
				return launcher.Invalid(this, fmt.Sprintf("without %v while that has another job", key))
			}
		}
	}
	return nil
}

// Storage is the value of the simulation's state machine: whether the swarm's particles are kept in archetype tables or in sparse sets.
type Storage bool

// The two storages.
const (
	Archetype Storage = false
	Sparse    Storage = true
)

func (s Storage) String() string {
	if s == Sparse {
		return "sparse"
	}
	return "archetype"
}

// MarshalText gives the storage's name.
func (s Storage) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a name, in any letter case.
func (s *Storage) UnmarshalText(text []byte) error {
	for _, known := range []Storage{Archetype, Sparse} {
		if strings.EqualFold(string(text), known.String()) {
			*s = known
			return nil
		}
	}
	return fmt.Errorf("the storage must be archetype or sparse, not %q", text)
}
