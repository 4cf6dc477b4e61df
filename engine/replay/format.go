// Package replay records a game's input as it is played, and plays it back exactly.
//
// A replay is a list of records: a header, a keyframe to start from, and then each tick's input, with
// hashes and more keyframes now and then. It is appended to as the game runs, so a file that is cut off
// plays up to where it ends. A restore during a recording, such as a quick load, is recorded too.
//
// docs/saving.md gives the format and its limits.
package replay

import (
	"encoding/binary"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

const (
	magic   = "Colonnade replay\n"
	version = 1

	maxTicks      = 1 << 26 // over twelve days at 60 a second
	maxSmallBytes = 2 << 20 // in any record but a keyframe
	maxSettings   = 1 << 20
	maxParts      = 1 << 17
	maxTickRate   = 1000
)

// A record is its kind, its length in four bytes, and two bytes that check those; then, unless it is
// empty, its content and a checksum. Both checks cover the record's number, so none can be lost or moved.
const (
	headBytes = 7
	tailBytes = 4
)

type kind byte

const (
	headerRecord   kind = iota + 1
	jumpRecord          // a keyframe that does not follow from the ticks before it
	keyframeRecord      // one that does
	inputRecord         // one tick's input; empty if it is as before
	namesRecord         // of the parts of the hashes that follow
	hashRecord          // of the state after the latest tick
	endRecord
)

func (k kind) limit() int {
	if k == jumpRecord || k == keyframeRecord {
		return archive.MaxBytes
	}
	return maxSmallBytes
}

// follows reports whether a record may come after another, or first. Hashes come only after ticks,
// so nothing can fail once the last keyframe at a position has been restored.
func (k kind) follows(previous kind) bool {
	switch {
	case previous == 0:
		return k == headerRecord
	case previous == headerRecord:
		return k == jumpRecord
	case k == namesRecord || k == hashRecord:
		return previous == inputRecord || previous == namesRecord
	case k == keyframeRecord:
		return previous == inputRecord || previous == hashRecord
	}
	return k != headerRecord
}

// checksum is that of a part of the record with a given number.
func checksum(number int, part []byte) uint32 { return archive.Checksum(uint32(number), part) }

func appendRecord(out []byte, number int, k kind, content []byte) []byte {
	start := len(out)
	out = binary.LittleEndian.AppendUint32(append(out, byte(k)), uint32(len(content)))
	out = binary.LittleEndian.AppendUint16(out, uint16(checksum(number, out[start:])))
	if len(content) == 0 {
		return out
	}
	return binary.LittleEndian.AppendUint32(append(out, content...), checksum(number, content))
}

// Header is what is needed to build the app that plays a replay.
type Header struct {
	Game     string
	Settings string // in a form of the game's choice, up to 1 MiB

	// [Record] fills in the rest.
	Seed     uint64
	TickRate int
	Target   string // the system, architecture and Go release of the program that recorded it
}

func (h *Header) code(w *codec.Wire) {
	w.Name(&h.Game)
	w.String(&h.Settings)
	if len(h.Settings) > maxSettings {
		w.Failf("the settings are over the limit of %d bytes", maxSettings)
	}
	w.Uint(&h.Seed)
	w.Number(&h.TickRate, maxTickRate, "the tick rate")
	if h.TickRate == 0 {
		w.Failf("the tick rate is 0")
	}
	w.Name(&h.Target)
}

func codeNames(w *codec.Wire, parts *[]archetype.Digest) {
	codec.List(w, parts, maxParts, "parts of a hash", func(part *archetype.Digest) { w.Name(&part.Name) })
}

func codeSums(w *codec.Wire, parts []archetype.Digest) {
	for i := range parts {
		w.Fixed64(&parts[i].Sum)
	}
}
