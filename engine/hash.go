package engine

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Hash is a digest of all simulated state. The same build, seed and inputs give
// the same hash, with any number of workers and with or without a presentation.
type Hash uint64

// String gives 16 hexadecimal digits.
func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// Hash returns a digest of all the state that a [Snapshot] would hold.
func (a *App) Hash() (Hash, error) {
	parts, err := a.Hashes()
	if err != nil {
		return 0, err
	}
	var h deep.Hasher
	for _, part := range parts {
		h.String(part.Name)
		h.Uint64(part.Sum)
	}
	return Hash(h.Sum()), nil
}

// Hashes returns the parts of [App.Hash], for finding out where two states differ:
// those of [archetype.Hashes], and then one for each [Attach].
func (a *App) Hashes() ([]archetype.Digest, error) {
	if err := a.prepare(); err != nil {
		return nil, err
	}
	parts, err := archetype.Hashes(a.sim.World)
	if err != nil {
		return nil, err
	}
	for _, attached := range a.attachments {
		part, err := attached.digest()
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}
