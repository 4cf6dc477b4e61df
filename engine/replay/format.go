// Package replay records a game's input as it is played, and plays it back exactly.
//
// A replay is a list of records: a header, a keyframe (a snapshot of the whole game) to start from, and then each
// tick's input, with hashes and more keyframes now and then. It is appended to as the game runs, so a file that is cut
// off plays up to where it ends. A restore during a recording, such as a quick load, is recorded too, as a keyframe
// that is called a jump.
//
// docs/saving.md gives the format and its limits.
package replay

import (
	"encoding/binary"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
)

const (
	magic   = "Colonnade replay\n"
	version = 2 // in 1, no input has a second stick or triggers, and the header has no fingerprint

	maxTicks      = 1 << 26 // over twelve days at 60 a second
	maxSmallBytes = 2 << 20 // in any record but a keyframe
	maxSettings   = 1 << 20
	maxParts      = 1 << 17 // the most parts of the state, such as component types, that are hashed separately
	maxTickRate   = 1000
)

// A record's head is its kind in one byte, its length in four, and a checksum of those in two. Unless the
// record is empty, its content follows, and then the tail, which is a checksum of the content.
// Both checksums cover the record's number, so a record cannot be lost or moved unnoticed.
const (
	headBytes = 7
	tailBytes = 4
)

// kind says what a record holds. The numbers are stored in files.
type kind byte

const (
	headerRecord   kind = iota + 1
	jumpRecord          // a keyframe that does not follow from the ticks before it
	keyframeRecord      // a keyframe that does follow from them
	inputRecord         // one tick's input; empty if it repeats the previous tick's
	namesRecord         // the names of the parts of the hashes that follow
	hashRecord          // the hashes of the state after the latest tick
	endRecord           // empty; it shows that the recording was closed
)

// limit returns the most bytes that a record of this kind may hold.
func (k kind) limit() int {
	if k == jumpRecord || k == keyframeRecord {
		return archive.MaxBytes
	}
	return maxSmallBytes
}

// follows reports whether a record may come after one of the kind previous, which is 0 at the start.
// A hash never follows a keyframe directly, so a seek to a keyframe's own tick has no hash left to check.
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

// checksum covers a record's number, and its head or its content.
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
	Target   string // the system, architecture and Go release of the program that recorded it; for people to read
}

// code writes or reads the header. A codec.Wire does either through the same calls, and keeps the first error.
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

// codeHeader writes or reads the content of a headerRecord: the header, and the fingerprint of the build that recorded it.
func codeHeader(w *codec.Wire, format byte, h *Header, recorder *fingerprint.Fingerprint) {
	h.code(w)
	if format == 1 {
		*recorder = fingerprint.OfTarget(h.Target)
		return
	}
	w.Name((*string)(recorder))
}

// codeNames writes or reads the content of a namesRecord.
func codeNames(w *codec.Wire, parts *[]archetype.Digest) {
	codec.List(w, parts, maxParts, "parts of a hash", func(part *archetype.Digest) { w.Name(&part.Name) })
}

// codeSums writes or reads the content of a hashRecord.
func codeSums(w *codec.Wire, parts []archetype.Digest) {
	for i := range parts {
		w.Fixed64(&parts[i].Sum)
	}
}
