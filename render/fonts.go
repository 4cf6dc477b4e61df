package render

import (
	"fmt"
	"slices"

	gotext "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/sfnt"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render/internal/glyph"
)

// maxMissing is how many missing characters are reported for a font. A font that lacks a whole script would
// otherwise report thousands.
const maxMissing = 8

// fontCache holds the fonts that have been made from assets, and the texts that have been laid out in them.
type fontCache struct {
	library *asset.Library
	report  func(error)
	layouts glyph.Cache
	builtIn glyph.BuiltIn
	faces   map[asset.Font]cachedFace // by the members of lists, so that lists share their faces
	fonts   map[fontKey]*glyph.Font
	missing map[asset.Font][]rune // the characters that have been reported

	// The latest look-up in fonts. Calls come in runs of one style.
	latestKey fontKey
	latest    *glyph.Font
}

// fontKey names a list of fonts together with the built-in font that ends it.
type fontKey struct {
	handle asset.Font
	bold   bool
}

// cachedFace is a face, and the version of the file that it was made from.
type cachedFace struct {
	face    *glyph.Face // nil if the file is not ready, or lacks the face
	source  *asset.Asset[*sfnt.Font]
	version uint64
}

func newFontCache(library *asset.Library, report func(error)) fontCache {
	return fontCache{
		library: library,
		report:  report,
		faces:   map[asset.Font]cachedFace{},
		fonts:   map[fontKey]*glyph.Font{},
		missing: map[asset.Font][]rune{},
	}
}

// refresh drops what was made from files that have changed, and reports whether there were any.
func (c *fontCache) refresh() (changed bool) {
	for handle, f := range c.faces {
		if f.version != f.source.Version() {
			delete(c.faces, handle)
			changed = true
		}
	}
	if changed {
		clear(c.fonts)
		c.latest = nil
		c.layouts.Clear()
	}
	return changed
}

// font returns the font for a handle. It leaves out the members of a list that are not ready.
func (c *fontCache) font(handle asset.Font, bold bool) *glyph.Font {
	key := fontKey{handle: handle, bold: bold}
	if c.latest != nil && c.latestKey == key {
		return c.latest
	}
	font := c.fonts[key]
	if font == nil {
		font = c.newFont(key)
		c.fonts[key] = font
	}
	c.latestKey = key
	c.latest = font
	return font
}

func (c *fontCache) newFont(key fontKey) *glyph.Font {
	var faces []*glyph.Face
	complete := true
	for _, member := range key.handle.List() {
		if face := c.face(member); face != nil {
			faces = append(faces, face)
		} else {
			complete = false
		}
	}
	return glyph.NewFont(append(faces, c.builtIn.Get(key.bold)), func(r rune) {
		if complete { // otherwise the character may yet arrive, or its font's error has been reported
			c.reportMissing(key.handle, r)
		}
	})
}

// face returns the face for a member of a list, or nil.
func (c *fontCache) face(handle asset.Font) *glyph.Face {
	cached, ok := c.faces[handle]
	if ok {
		return cached.face
	}
	cached.source = c.library.Font(handle)
	cached.version = cached.source.Version()
	face, languageTag, err := c.library.Face(handle)
	c.report(err)
	if source, ok := face.(*gotext.Face); ok {
		cached.face = glyph.NewFace(source, func(err error) {
			c.report(fmt.Errorf("render: font %q: %w", handle, err))
		})
		cached.face.Language = language.Language(languageTag)
	}
	c.faces[handle] = cached
	return cached.face
}

// reportMissing reports a character that no font of a list can draw, unless it has been reported before.
func (c *fontCache) reportMissing(handle asset.Font, r rune) {
	reported := c.missing[handle]
	if len(reported) == maxMissing || slices.Contains(reported, r) {
		return
	}
	c.missing[handle] = append(reported, r)
	name := "the built-in font"
	if !handle.IsZero() {
		name = fmt.Sprintf("font %q", handle)
	}
	last := ""
	if len(reported)+1 == maxMissing {
		last = " (no more characters are reported for this font)"
	}
	c.report(fmt.Errorf("render: %s cannot draw %#U, so a box is drawn; add a font that can, with asset.Font.Or%s", name, r, last))
}
