package tiled

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// maxNumber is the largest position or size. Sums and products of a few such numbers still fit in a float32.
const maxNumber = 1 << 32

// fields is a node with its place. Its methods read the node's scalars. One that meets a bad value records a fault,
// and returns the default.
type fields struct {
	*node
	place  mapfile.Place
	faults *source.Faults
}

// at returns the fields of another node of the same file, which may be nil.
func (f fields) at(n *node) fields {
	f.node = n
	if n != nil {
		f.place.Line = int(n.line)
	}
	return f
}

// child returns the fields of the child with this name.
func (f fields) child(name string) fields { return f.at(f.member(name)) }

// within returns f with a further part in its place, such as "object 12".
func (f fields) within(format string, args ...any) fields {
	if f.place.Within != "" {
		f.place.Within += ", "
	}
	f.place.Within += fmt.Sprintf(format, args...)
	return f
}

func (f fields) failf(format string, args ...any) { f.faults.Addf(f.place, format, args...) }

// failed records err, and reports whether there was one.
func (f fields) failed(err error) bool { return f.faults.Add(f.place, err) }

func (f fields) refuse(name, wanted string) {
	f.child(name).failf("%s is %.40q, but must be %s", name, f.get(name), wanted)
}

// class returns an object's or a tile's class, which only Tiled 1.9 saved under that name.
func (f fields) class() string { return cmp.Or(f.get("class"), f.get("type")) }

func (f fields) float(name string, otherwise float32) float32 {
	if f.member(name) == nil {
		return otherwise
	}
	value, ok := parseCoordinate(f.get(name))
	if !ok {
		f.refuse(name, fmt.Sprintf("a number within ±%d", maxNumber))
		return otherwise
	}
	return value
}

func (f fields) point(x, y string, otherwise float32) mapfile.Point {
	return mapfile.Point{X: f.float(x, otherwise), Y: f.float(y, otherwise)}
}

func (f fields) opacity(otherwise float32) float32 {
	return min(max(f.float("opacity", otherwise), 0), 1)
}

// integer returns a whole number from least to most. Its default is 0.
func (f fields) integer(name string, least, most int) int {
	if f.member(name) == nil {
		return 0
	}
	value, ok := parseInteger(f.get(name))
	if !ok || value < int64(least) || value > int64(most) {
		f.refuse(name, fmt.Sprintf("a whole number from %d to %d", least, most))
		return 0
	}
	return int(value)
}

// id returns the number of a tile or of an object.
func (f fields) id(name string) int { return f.integer(name, 0, math.MaxInt32) }

func (f fields) length(name string) int { return f.integer(name, 0, mapfile.MaxCoordinate) }

func (f fields) size(width, height string) image.Point {
	return image.Pt(f.length(width), f.length(height))
}

func (f fields) position(x, y string) image.Point {
	return image.Pt(f.integer(x, math.MinInt32, math.MaxInt32), f.integer(y, math.MinInt32, math.MaxInt32))
}

func (f fields) flag(name string, otherwise bool) bool {
	if f.member(name) == nil {
		return otherwise
	}
	value, err := strconv.ParseBool(f.get(name))
	if err != nil {
		f.refuse(name, "true, false, 1 or 0")
		return otherwise
	}
	return value
}

// choice returns one of the choices. The first is the default.
func (f fields) choice(name string, choices ...string) string {
	return choices[f.index(name, choices...)]
}

// index is choice, but returns the choice's index.
func (f fields) index(name string, choices ...string) int {
	value := f.get(name)
	i := slices.Index(choices, value)
	if i < 0 && value != "" {
		f.refuse(name, "one of "+strings.Join(choices, ", "))
	}
	return max(i, 0)
}

func (f fields) color(name string, otherwise color.NRGBA) color.NRGBA {
	if f.get(name) == "" {
		return otherwise
	}
	value, ok := parseColor(f.get(name))
	if !ok {
		f.refuse(name, "a colour, #RRGGBB or #AARRGGBB")
		return otherwise
	}
	return value
}

// path returns a path from the root of the assets, or "" if it is absent or bad.
func (f fields) path(name string) string {
	path, err := source.Resolve(f.place.File, f.get(name))
	f.child(name).failed(err)
	return path
}

// parseFloat accepts only finite numbers, and never returns a negative zero, which would have a hash of its own.
func parseFloat(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if value == 0 {
		value = 0
	}
	return value, err == nil && math.Abs(value) <= math.MaxFloat64
}

func parseCoordinate(text string) (float32, bool) {
	value, ok := parseFloat(text)
	return float32(value), ok && math.Abs(value) <= maxNumber
}

// parseInteger also accepts 1e+06 and 16.0, since JSON has only one kind of number.
func parseInteger(text string) (int64, bool) {
	if value, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value, true
	}
	value, ok := parseFloat(text)
	if !ok || value != math.Trunc(value) || math.Abs(value) > 1<<53 {
		return 0, false
	}
	return int64(value), true
}

func parseColor(text string) (color.NRGBA, bool) {
	c, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	switch {
	case err == nil && len(c) == 3:
		return color.NRGBA{c[0], c[1], c[2], 255}, true
	case err == nil && len(c) == 4:
		return color.NRGBA{c[1], c[2], c[3], c[0]}, true
	}
	return color.NRGBA{}, false
}
