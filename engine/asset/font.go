package asset

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-text/typesetting/font"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

// This file lets a [Font] name more than a file: a face of a collection, a setting of a variable font's axes, or a
// list of fonts. All of that is spelled in the handle's path, as in "sans.ttf?wght=700 | cjk.ttc?face=2", so the
// handle keeps its size and its stored form. The library has one entry for each file, which such handles share.

const (
	listSeparator = " | "
	faceSetting   = "face" // the key of a face's index; no axis has it, since tags in lower case are reserved
	tagLength     = 4
)

// Or returns a list of fonts: h, and then the fallbacks. Each character is drawn in the first that has it. Zero
// handles are left out. Like [Font.Face] and [Font.Axis], it builds a path, so call it once and keep the result.
func (h Font) Or(fallbacks ...Font) Font {
	var paths []string
	for _, f := range append([]Font{h}, fallbacks...) {
		if !f.IsZero() {
			paths = append(paths, f.String())
		}
	}
	return FontAt(strings.Join(paths, listSeparator))
}

// Face returns the handle of one face of a collection, such as a .ttc file. The first is 0, which is the default.
// It panics if index is negative, or if h is zero or a list.
func (h Font) Face(index int) Font {
	if index < 0 {
		panic(fmt.Sprintf("asset: Face %d of font %q: the index is negative; count faces from 0", index, h))
	}
	if h != h.first() {
		panic(fmt.Sprintf("asset: Face %d of font %q: it is a list; choose the face before calling Or", index, h))
	}
	return h.with(faceSetting, float32(index))
}

// Axis returns the handle of a variable font with one axis set, such as "wght" to 700 for bold. A value beyond
// the axis's range counts as the nearer end. On a list, it sets the axis of every member. It panics if the tag is
// not four letters or digits, if the value is not finite, or if h is zero.
func (h Font) Axis(tag string, value float32) Font {
	if !isTag(tag) || tag == faceSetting || !isFinite(float64(value)) {
		panic(fmt.Sprintf(`asset: Axis %q of font %q at %v: it is no setting; give a tag such as "wght" and a finite value`, tag, h, value))
	}
	return h.with(tag, value)
}

// List returns the members of a list in their order. Any other handle is its own only member, and the zero handle
// has none.
func (h Font) List() []Font {
	if h.IsZero() {
		return nil
	}
	return slices.Collect(h.members())
}

// members yields the members of a list, or else h itself.
func (h Font) members() iter.Seq[Font] {
	return func(yield func(Font) bool) {
		path, _ := h.path()
		if !strings.Contains(path, listSeparator) {
			yield(h)
			return
		}
		for member := range strings.SplitSeq(path, listSeparator) {
			if !yield(FontAt(member)) {
				return
			}
		}
	}
}

// first returns the first member of a list, or else h itself.
func (h Font) first() Font {
	for member := range h.members() {
		return member
	}
	return h
}

// file returns the name of the file of h's first member.
func (h Font) file() name {
	h = h.first()
	path, _ := h.path()
	if file := cutSettings(path, func(string, float32) {}); file != path {
		return nameOf(file)
	}
	return h.name
}

// settings returns the face and the axes that are chosen for a font that is not a list.
func (h Font) settings() map[string]float32 {
	settings := map[string]float32{}
	path, _ := h.path()
	if cutSettings(path, func(key string, value float32) { settings[key] = value }) == path {
		clear(settings)
	}
	return settings
}

// with returns h with a setting added to each member. Settings are sorted, so their order makes no difference.
func (h Font) with(key string, value float32) (result Font) {
	if h.IsZero() {
		panic(fmt.Sprintf("asset: set %q of the zero Font: the built-in font has no faces or axes; start from FontAt", key))
	}
	for member := range h.members() {
		settings := member.settings()
		settings[key] = value
		if settings[faceSetting] == 0 {
			delete(settings, faceSetting)
		}
		path := []byte(member.file().String())
		separator := '?'
		for _, key := range slices.Sorted(maps.Keys(settings)) {
			path = fmt.Appendf(path, "%c%s=%v", separator, key, settings[key])
			separator = '&'
		}
		result = result.Or(FontAt(string(path)))
	}
	return result
}

// cutSettings passes the settings at the end of a path to visit, and returns the rest. If what follows the last
// question mark is not a series of settings, it is part of the file's name, and the whole path is returned.
func cutSettings(path string, visit func(key string, value float32)) (file string) {
	at := strings.LastIndexByte(path, '?')
	if at <= 0 {
		return path
	}
	for setting := range strings.SplitSeq(path[at+1:], "&") {
		key, number, _ := strings.Cut(setting, "=")
		value, err := strconv.ParseFloat(number, 32)
		if err != nil || !isTag(key) || !isFinite(value) {
			return path
		}
		visit(key, float32(value))
	}
	return path[:at]
}

func isTag(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return len(s) == tagLength && strings.Trim(s, allowed) == ""
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// Face returns a new go-text face for a font, or for the first of a list, with its axes set. It is for renderers;
// a game need not call it. It loads the file at once if that is [Unloaded], and returns nil unless it is [Ready].
//
// The error says that the file lacks the face, and then the result is nil, or that the face lacks an axis or
// has a table of kerning or ligatures that cannot be read.
func (l *Library) Face(h Font) (*font.Face, error) {
	h = h.first()
	a := l.Font(h)
	if a.state != Ready {
		return nil, nil //nolint:nilnil // the file's own error has been reported, and is kept in its Asset
	}
	axes := h.settings()
	index := axes[faceSetting]
	delete(axes, faceSetting)
	face, err := a.content.(*decode.FontFile).Face(index, axes) //nolint:forcetypeassert // fontKind decodes to nothing else
	if err != nil {
		err = a.wrapError(err)
	}
	return face, err
}
