package main

import (
	"fmt"
	"strings"

	"github.com/colonnade-engine/colonnade/input"
)

const maxEntities = 8_000_000

// Settings is the settings file.
type Settings struct {
	Entities int     `toml:"entities" comment:"From 1 to 8000000"`
	Storage  Storage `toml:"storage" comment:"To start on: archetype or sparse"`
	Keys     Keys    `toml:"keys"`
}

// Keys is the key bindings.
type Keys struct {
	Switch     []input.Key `toml:"switch" comment:"To the other storage"`
	Fullscreen []input.Key `toml:"fullscreen"`
	Quit       []input.Key `toml:"quit"`
}

func defaults() Settings {
	return Settings{
		Entities: 300_000,
		Keys: Keys{
			Switch:     []input.Key{input.KeyTab, input.GamepadA},
			Fullscreen: []input.Key{input.KeyF1},
			Quit:       []input.Key{input.KeyEscape},
		},
	}
}

// Storage is the simulation's state: where the motes are kept.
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
