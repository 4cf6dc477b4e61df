package save

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

// headVersion is the first byte of a record's head.
const headVersion = 1

// record is one save in a store that has no tables: a plain file, or a browser's storage. Its parts are separate, so
// that listing the saves need not read their states. Each ends in a checksum.
type record struct {
	head  []byte // the [Slot]
	state []byte // the encoded snapshot
}

// newRecord makes the record of an encoded snapshot.
func newRecord(info Slot, state []byte) (record, error) {
	a, err := archive.Unmarshal(state)
	if err != nil {
		return record{}, err
	}
	info.TickRate = a.TickRate
	info.Entities = len(a.Entities)
	info.checksum = new(checksumOf(state, info))
	return recordOf(info, state)
}

// recordOf makes the record of a slot whose description is complete.
func recordOf(info Slot, state []byte) (record, error) {
	w := codec.Wire{Data: []byte{headVersion}}
	codeSlot(&w, &info)
	head := binary.LittleEndian.AppendUint32(w.Data, archive.Checksum(0, w.Data))
	return record{head: head, state: state}, w.Err
}

// codeSlot writes a slot's description, or reads it, as the wire says.
func codeSlot(w *codec.Wire, s *Slot) {
	saved := s.Saved.UnixNano()
	tickRate := int64(s.TickRate)
	entities := int64(s.Entities)

	w.String(&s.Name)
	w.String(&s.game)
	w.Int(&saved)
	w.Uint(&s.Ticks)
	w.Uint(&s.Seed)
	w.Int(&tickRate)
	w.Int(&entities)
	w.String(&s.Settings)
	w.Fixed32(s.checksum)

	s.Saved = time.Unix(0, saved).UTC()
	s.TickRate = int(tickRate)
	s.Entities = int(entities)
}

func decodeHead(head []byte) (Slot, error) {
	end := len(head) - 4 // where the checksum begins
	if end < 1 || binary.LittleEndian.Uint32(head[end:]) != archive.Checksum(0, head[:end]) {
		return Slot{}, damaged(errors.New("the description of a slot has the wrong checksum"))
	}
	if head[0] > headVersion {
		return Slot{}, archive.Newer("slot", int(head[0]), headVersion)
	}

	s := Slot{checksum: new(uint32)}
	w := codec.Wire{Data: head[1:end], Reading: true}
	codeSlot(&w, &s)
	if err := w.End(); err != nil {
		return Slot{}, damaged(err)
	}
	if !s.inRange() {
		return Slot{}, s.outOfRange()
	}
	return s, nil
}

// archive checks the record's state, and splits it into its parts.
func (r record) archive() (*archive.Archive, error) {
	info, err := decodeHead(r.head)
	if err != nil {
		return nil, err
	}
	a, err := archive.Unmarshal(r.state)
	if errors.Is(err, archive.ErrForeign) {
		return nil, damaged(errors.New("the slot's state is missing"))
	}
	if err != nil {
		return nil, err
	}
	if checksumOf(r.state, info) != *info.checksum {
		return nil, damaged(errors.New("the slot's state is that of another save"))
	}
	return a, nil
}
