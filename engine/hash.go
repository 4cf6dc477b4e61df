package engine

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// Hash is a digest of all simulated state. The same program, seed and inputs give the same hash, with any number of
// workers and with or without a presentation. docs/determinism.md says how to keep it the same on every target.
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
	return a.hashParts(archetype.Hashes, attachment.digest)
}

// QuickHashes is like [App.Hashes], but reads again only what may have changed since the last call. It has the same
// parts with other sums, which may differ in another release. So compare them only with each other, and store none.
func (a *App) QuickHashes() ([]archetype.Digest, error) {
	return a.hashParts(archetype.QuickHashes, attachment.quickDigest)
}

// hashParts returns the world's digests, and then one for each attachment.
func (a *App) hashParts(
	ofWorld func(*archetype.World) ([]archetype.Digest, error),
	ofAttachment func(attachment) (archetype.Digest, error),
) ([]archetype.Digest, error) {
	if err := a.prepare(); err != nil {
		return nil, err
	}
	parts, err := ofWorld(a.sim.World)
	if err != nil {
		return nil, err
	}
	for _, attached := range a.attachments {
		if appendParts := *attached.hashParts(); appendParts != nil {
			parts = appendParts(parts)
			continue
		}
		part, err := ofAttachment(attached)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}
