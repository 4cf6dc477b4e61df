package source

import (
	"errors"
	"fmt"
	"image"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// maxFaults is how many faults an error spells out.
const maxFaults = 20

// Faults collects what is wrong with a map. The zero value holds none.
type Faults struct {
	listed   []error
	unlisted int
	limit    error // the first fault that was about a limit
}

// Add records a fault, unless err is nil. It reports whether there was one.
func (f *Faults) Add(place mapfile.Place, err error) bool {
	switch {
	case err == nil:
		return false
	case f.limit != nil: // later faults may only follow from that one
	case errors.Is(err, ErrLimit):
		f.limit = fmt.Errorf("%v: %w", place, err)
	case len(f.listed) < maxFaults:
		f.listed = append(f.listed, fmt.Errorf("%v: %w", place, err))
	default:
		f.unlisted++
	}
	return true
}

// Addf records a fault, in the manner of fmt.Errorf.
func (f *Faults) Addf(place mapfile.Place, format string, args ...any) {
	f.Add(place, fmt.Errorf(format, args...))
}

// OverLimit reports whether a fault was about a limit.
func (f *Faults) OverLimit() bool { return f.limit != nil }

// Err returns the faults, one to a line, or nil.
func (f *Faults) Err() error {
	all := append([]error{f.limit}, f.listed...)
	if f.unlisted > 0 {
		all = append(all, fmt.Errorf("and %d more", f.unlisted))
	}
	return errors.Join(all...)
}

// Placeholder returns a tile that stands for one that could not be read.
func Placeholder(size image.Point) mapfile.Tile {
	return mapfile.Tile{
		Placeholder: true,
		Region:      image.Rectangle{Max: size},
		Size:        mapfile.Point{X: float32(size.X), Y: float32(size.Y)},
		Opacity:     1,
	}
}
