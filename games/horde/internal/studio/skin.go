package main

import (
	"math"
	"strings"
)

// This file draws the menus' parts and the title.

// framed returns a box with cut corners. Its rings of colour run from the edge inwards, and the last fills the middle.
func framed(width, height int, rings ...paint) shader {
	return func(x, y int) paint {
		across := min(x, width-1-x)
		down := min(y, height-1-y)
		ring := min(across, down, across+down-2)
		if ring < 0 {
			return 0
		}
		p := rings[min(ring, len(rings)-1)]
		if ring == 1 && y > height/2 {
			return p.mixed(outline, 0.35) // the light comes from above
		}
		return p
	}
}

// skin lays the parts out where the game's theme looks for them.
func skin() canvas {
	const night, slate, iron, wine, gold = 0x1c1830, 0x2c2848, 0x686488, 0x70243c, 0xffd060
	c := newCanvas(200, 124)
	stud := drawing(`..y.. .ywY. ywrYY .YYO. ..O..`).moved(1, 1).outlined().mirrored(24)
	studs := shader(func(x, y int) paint { return stud(x, min(y, 23-y)) })
	c.put(0, 0, 24, 24, studs.over(framed(24, 24, outline, 0x9490b0, iron, outline, slate, night)))
	for i, rings := range [][]paint{ // a button: normal, hovered, focused and pressed
		{outline, iron, slate}, {outline, 0x9490b0, 0x3c3860}, {outline, gold, 0x902c48, wine}, {outline, 0xd89838, 0x481828},
	} {
		c.put(24+16*i, 0, 16, 16, framed(16, 16, rings...))
	}
	c.put(88, 0, 12, 8, framed(12, 8, outline, iron, outline))       // a track or a field
	c.put(100, 0, 12, 8, framed(12, 8, outline, gold, 0xd89838))     // a track's fill
	c.put(112, 0, 8, 12, framed(8, 12, outline, 0xf4f0e0, 0xb4ac9c)) // a knob

	socket := framed(36, 36, outline, iron, outline, 0x241c38) // for a card's icon
	for i, rings := range [][]paint{{outline, iron, slate}, {outline, gold, 0x902c48, wine}} {
		c.put(0, 24+50*i, 200, 50, framed(200, 50, rings...))
		c.put(7, 31+50*i, 36, 36, socket)
	}
	return c
}

// logo is the game's name in the font's own letters, large, and dripping.
func logo() canvas {
	const scale, width, height = 8, 256, 80
	var rows [7]string
	for _, letter := range "HORDE" {
		for y, row := range strings.Fields(glyphs[letter]) {
			rows[y] += row + "."
		}
	}
	inked := func(x, y int) bool {
		return x >= 0 && y >= 0 && y/scale < len(rows) && x/scale < len(rows[0]) && rows[y/scale][x/scale] == '#'
	}
	// solid thickens the strokes, rounds them, and lets some of the columns run.
	solid := func(x, y int) bool {
		for i := range 49 {
			right := i%7 - 3
			down := i/7 - 3
			if math.Hypot(float64(right), float64(down)) < 2.5+0.7*chance(x/2, y/2) && inked(x+right, y+down) {
				return true
			}
		}
		run := int(math.Pow(chance(x/2, 11), 5) * 18)
		return y >= 7*scale && y < 7*scale+run && inked(x, 7*scale-1)
	}
	letters := shader(func(x, y int) paint {
		switch {
		case !solid(x, y):
			return 0
		case !solid(x, y-1):
			return 0xffffff
		}
		shade := pick(float64(y)/62+0.08*float64((x+y)%2), 0xf4f0e0, 0xf4e0b8, 0xf8b070, 0xf07050, 0xe04048, 0xb82c44)
		if !solid(x+2, y) || !solid(x, y+2) {
			return shade.mixed(0x401030, 0.45)
		}
		return shade
	})
	c := newCanvas(width, height)
	c.put(0, 0, width, height, letters.moved(12, 5).outlined().outlined())
	return c
}
