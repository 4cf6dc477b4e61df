package save

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
)

// This file has what every kind of store shares. A build has one pair of openStore and openImage, which choose the
// kind: sqlite.go has those of a desktop. A build without SQLite takes openImage from nosqlite.go, and openStore from
// nosqlite_desktop.go or page_js.go.

const (
	applicationID = 0x436f6c6e // "Coln", which marks a SQLite database as a save file
	version       = 1          // of that database's tables

	maxSlots = 1 << 16
)

var (
	errForeign      = errors.New("it is not a Colonnade save file")
	errMissing      = fmt.Errorf("%w: the file does not exist", ErrNoSlot)
	errEmpty        = fmt.Errorf("%w: the file is empty", ErrNoSlot)
	errTooManySlots = fmt.Errorf("it has %d slots, which is the limit", maxSlots)
)

// store is where a [File] keeps one game's saves. A change is made whole or not at all.
type store interface {
	// slots lists the saves, the latest first. If the store does not exist yet, the error may wrap [ErrNoSlot].
	slots() ([]Slot, error)
	// fetch reads a save, and checks its checksum.
	fetch(name string) (*archive.Archive, error)
	// put replaces a save with an encoded snapshot. It fills in the tick rate, the entities and the checksum of info.
	put(info Slot, data []byte) error
	remove(name string) error
}

func damaged(cause error) error { return fmt.Errorf("the file is damaged: %w", cause) }

// checkFormat fails unless a database's application_id and user_version are those of a save file that can be read.
func checkFormat(id, format int64) error {
	switch {
	case id != applicationID:
		return fmt.Errorf("%w, but another program's SQLite database", errForeign)
	case format > version:
		return archive.Newer("file", int(format), version)
	case format < 1:
		return damaged(fmt.Errorf("its format is %d", format))
	}
	return nil
}

// checkGame fails if any of the slots belongs to another game.
func checkGame(slots []Slot, game string) error {
	if i := slices.IndexFunc(slots, func(s Slot) bool { return s.game != game }); i >= 0 {
		return fmt.Errorf("it belongs to the game %q, not %q", slots[i].game, game)
	}
	return nil
}

// findSlot returns the save with the given name. If there is none, the error lists those that there are.
func findSlot(slots []Slot, name string) (Slot, error) {
	var others []string
	for _, s := range slots {
		if s.Name == name {
			return s, nil
		}
		others = append(others, fmt.Sprintf("%q", s.Name))
	}
	if len(others) == 0 {
		return Slot{}, fmt.Errorf("%w: the file has none", ErrNoSlot)
	}
	const shown = 10
	if len(others) > shown {
		others = append(others[:shown], "more")
	}
	return Slot{}, fmt.Errorf("%w; the file has %s", ErrNoSlot, strings.Join(others, ", "))
}

// inRange reports whether a slot that was read from a file is within the format's limits.
func (s Slot) inRange() bool {
	return s.TickRate >= 1 && s.TickRate <= archive.MaxTickRate &&
		s.Entities >= 0 && s.Entities <= archive.MaxEntities &&
		CheckName(s.Name) == nil && len(s.Settings) <= maxSettings
}

func (s Slot) outOfRange() error {
	return damaged(fmt.Errorf("the name, tick rate, number of entities or settings of the slot %.40q are out of range", s.Name))
}

// checksumOf returns a slot's checksum, since SQLite has none. An encoded snapshot ends in a 4-byte checksum of its own.
// checksumOf extends that to cover the slot's tick count, and the seed and settings that an app is built from.
func checksumOf(encoded []byte, info Slot) uint32 {
	own := binary.LittleEndian.Uint32(encoded[len(encoded)-4:])
	return archive.Checksum(own, fmt.Appendf(nil, "%d %d %s", info.Ticks, info.Seed, info.Settings))
}
