package codec

import (
	"time"
	"unique"

	"github.com/colonnade-engine/colonnade/storage"
)

// Entity is its number.
func (w *Wire) Entity(e *storage.Entity) {
	number := uint64(e.Number())
	if w.Uint(&number); int64(number) < 0 {
		w.Failf("%d is not the number of an entity", number)
	}
	if w.Reading {
		*e = storage.Numbered(int64(number))
	}
}

// codeZone keeps a zone's name, and its offset in case the reader knows no zone of that name.
func codeZone(w *Wire, zone **time.Location) {
	set := *zone != nil
	if w.Bool(&set); !set {
		if w.Reading {
			*zone = nil
		}
		return
	}
	offsetIn := func(l *time.Location) int64 {
		_, seconds := time.Unix(0, 0).In(l).Zone()
		return int64(seconds)
	}
	var name string
	var offset int64
	if !w.Reading {
		name, offset = (*zone).String(), offsetIn(*zone)
	}
	w.Name(&name)
	if w.Int(&offset); !w.Reading {
		return
	}
	known, err := time.LoadLocation(name)
	if *zone = known; err != nil || name == "" || known != time.Local && offsetIn(known) != offset {
		*zone = time.FixedZone(name, int(offset))
	}
}

func codeInterned(w *Wire, handle *unique.Handle[string]) {
	var text string
	set := *handle != unique.Handle[string]{}
	if set {
		text = handle.Value()
	}
	w.Bool(&set)
	if w.String(&text); !w.Reading {
		return
	}
	if *handle = (unique.Handle[string]{}); set {
		*handle = unique.Make(text)
	}
}
