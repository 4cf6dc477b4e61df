package glyph

import (
	"strings"
	"unsafe"
)

// The bounds of a Cache, in bytes.
const (
	sweepSize = 4 << 20  // above this, layouts that the latest frame did not use are dropped
	maxSize   = 64 << 20 // above this, all are dropped, even within a frame
)

// Options are what a layout depends on besides its text.
type Options struct {
	Font      *Font
	Wrap      float32 // the widest that a line may be, in ems; there is no limit unless it is positive
	Direction Direction
}

// Cache lays texts out, and remembers the layouts. The zero value is ready to use. No method keeps the string that
// it is given, so a caller may build that on its stack.
type Cache struct {
	Shaped int // how many texts have been shaped

	entries map[cacheKey]*cacheEntry
	size    int // of all entries, in bytes
	kept    int // the size after the latest sweep
	frame   uint64
	shaper  shaper
	breaker lineBreaker
	plain   plainLayouts
}

type cacheKey struct {
	text      string
	font      *Font
	limit     length
	direction Direction
}

type cacheEntry struct {
	layout *Layout
	size   int
	used   uint64 // the latest frame that asked for it
}

// Layout returns a layout for drawing or measuring. It is valid until the next call of NextFrame.
func (c *Cache) Layout(text string, o Options) *Layout {
	if layout := c.plain.layOut(text, o); layout != nil {
		return layout
	}
	return c.Editable(text, o)
}

// Measure returns the width of a text's widest line, and the number of its lines.
func (c *Cache) Measure(text string, o Options) (width float32, lines int) {
	p := &c.plain
	before := *p
	layout := c.Layout(text, o)
	// Give back the room, since a game may measure any number of texts in a frame.
	p.layouts = p.layouts[:len(before.layouts)]
	p.lines = p.lines[:len(before.lines)]
	p.glyphs = p.glyphs[:len(before.glyphs)]
	return layout.Width, len(layout.Lines)
}

// Editable returns a layout that has carets too, and that stays valid.
func (c *Cache) Editable(text string, o Options) *Layout {
	whole := c.find(text, o, unlimited)
	if whole == nil {
		c.Shaped++
		whole = c.breaker.layOut(c.shaper.shape(o.Font, text, o.Direction), unlimited)
		c.add(text, o, unlimited, whole)
	}
	limit := wrapLimit(o.Wrap)
	if whole.Width <= o.Wrap || limit == unlimited {
		return whole
	}
	wrapped := c.find(text, o, limit)
	if wrapped == nil {
		wrapped = c.breaker.layOut(whole.text, limit)
		c.add(text, o, limit, wrapped)
	}
	return wrapped
}

// find returns a remembered layout, or nil.
func (c *Cache) find(text string, o Options, limit length) *Layout {
	e := c.entries[cacheKey{text: text, font: o.Font, limit: limit, direction: o.Direction}]
	if e == nil {
		return nil
	}
	e.used = c.frame
	return e.layout
}

// add remembers a layout.
func (c *Cache) add(text string, o Options, limit length, layout *Layout) {
	const overhead = 320 // the entry, the key and the headers
	size := overhead + len(text) +
		len(layout.Lines)*int(unsafe.Sizeof(Line{})+unsafe.Sizeof(paragraph{})) +
		len(layout.text.graphemes)*int(unsafe.Sizeof(grapheme{})+unsafe.Sizeof(cell{})) +
		layout.Glyphs*int(unsafe.Sizeof(Glyph{})+unsafe.Sizeof(shapedGlyph{}))
	if c.entries == nil || c.size > maxSize {
		c.entries = map[cacheKey]*cacheEntry{}
		c.size = 0
		c.kept = 0
	}
	key := cacheKey{text: strings.Clone(text), font: o.Font, limit: limit, direction: o.Direction}
	c.entries[key] = &cacheEntry{layout: layout, size: size, used: c.frame}
	c.size += size
}

// NextFrame ends a frame. A sweep waits until the cache has doubled, so its cost is in proportion to the new text.
func (c *Cache) NextFrame() {
	if c.size > max(sweepSize, 2*c.kept) {
		for key, e := range c.entries {
			if e.used != c.frame {
				delete(c.entries, key)
				c.size -= e.size
			}
		}
		c.kept = c.size
	}
	c.frame++
	c.plain.reset()
}

// Clear forgets every layout, and lets go of every font.
func (c *Cache) Clear() { *c = Cache{Shaped: c.Shaped} }
