package codec

import (
	"time"
	"unique"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage"
)

// This file encodes the types that cannot be written field by field: entity IDs, time zones and interned strings.

// Entity writes or reads an entity, as its number.
func (w *Wire) Entity(e *storage.Entity) {
	number := uint64(e.Number())
	w.Uint(&number)
	if int64(number) < 0 {
		w.Failf("%d is not the number of an entity", number)
	}
	if w.Reading {
		*e = storage.Numbered(int64(number))
	}
}

// The sorts of time zone. The numbers are part of the format.
const (
	noZone = iota
	utcZone
	localZone
	fixedZone
	ruledZone // from the zone database
)

// zone is a *time.Location as it is written. For a ruledZone, offset is the one in force at the start of 1970. A
// reader that lacks the zone's rules uses that as a fixed offset.
type zone struct {
	sort   int
	name   string
	offset int64 // seconds east of UTC
}

func zoneOf(l *time.Location) zone {
	switch l {
	case nil:
		return zone{}
	case time.UTC:
		return zone{sort: utcZone}
	case time.Local:
		return zone{sort: localZone}
	}
	epoch := time.Unix(0, 0).In(l)
	abbreviation, offset := epoch.Zone()
	start, end := epoch.ZoneBounds()
	neverChanges := start.IsZero() && end.IsZero()
	if neverChanges && abbreviation == l.String() {
		return zone{sort: fixedZone, name: l.String(), offset: int64(offset)}
	}
	return zone{sort: ruledZone, name: l.String(), offset: int64(offset)}
}

// code writes or reads the zone.
func (z *zone) code(w *Wire) {
	w.Number(&z.sort, ruledZone, "the sort of a time zone")
	if z.sort >= fixedZone {
		w.Name(&z.name)
		w.Int(&z.offset)
	}
}

// maxZones bounds the look-ups on disk that a file can cause. The zone database has about 600.
const maxZones = 4096

// readZone reads a *time.Location. Equal zones get the same address, because == on times compares those addresses.
func (d *Decoder) readZone(w *Wire, at unsafe.Pointer) {
	var z zone
	z.code(w)
	l, known := d.zones[z]
	if !known {
		if z.sort == ruledZone && z.name != "" && len(d.zones) < maxZones {
			l, _ = time.LoadLocation(z.name) // nil after an error
		}
		if l == nil {
			l = time.FixedZone(z.name, int(z.offset))
			if z.sort == ruledZone {
				d.Lose("the time zone %q: this system does not know it, so it has a fixed offset", z.name)
			}
		}
		d.zones[z] = l
	}
	*(**time.Location)(at) = l
}

// isHandleStruct reports whether a saved type is struct{ value *string }. The engine's first release
// wrote a type that is defined from unique.Handle[string] in that way.
func (s Schema) isHandleStruct(number int) bool {
	fields := s[number].Fields
	if len(fields) != 1 || fields[0].Name != "value" {
		return false
	}
	value := &s[fields[0].Type]
	return value.Kind == Pointer && s[value.Elem].Kind == String
}

// writeInterned writes a unique.Handle[string]: whether it is set, and then its text.
func (e *Encoder) writeInterned(w *Wire, at unsafe.Pointer) {
	handle := *(*unique.Handle[string])(at)
	var text string
	set := handle != unique.Handle[string]{}
	if set {
		text = handle.Value()
	}
	w.Bool(&set)
	e.writeString(w, text)
}

// readInterned reads what writeInterned wrote.
func (d *Decoder) readInterned(w *Wire, at unsafe.Pointer) {
	var set bool
	w.Bool(&set)
	handle := d.readHandle(w)
	if !set {
		handle = unique.Handle[string]{}
	}
	*(*unique.Handle[string])(at) = handle
}
