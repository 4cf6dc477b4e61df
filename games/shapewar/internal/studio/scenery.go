package main

import (
	"math"
	"strings"
)

// This file draws ShapeWar's background and logo. It paints with the tools of picture.go, where a ramp is a list of
// shades from dark to light, and the colour 0 paints nothing. A ramp's at and dithered pick a shade by a level from 0
// to 1. Positions are in pixels, with y down. The other numbers only shape the look.

const width, height = 320, 480 // of the background

// sky draws the background. It is dark wherever cubes fall, and glows only behind the hills.
func sky() picture {
	dusk := ramp{0x0c0c24, 0x0f102e, 0x131438, 0x181843, 0x1f1b4e, 0x291f58, 0x372361, 0x4b2868, 0x662e6c, 0x87376c, 0xad4768, 0xd46562}
	p := blank(width, height).paint(func(x, y int) rgb {
		return dusk.dithered(math.Pow(float64(y)/425, 2.1), 0.8, x, y)
	})
	random := seededRand(1)
	for range 170 { // stars, which are denser and brighter towards the top
		y := int(340 * math.Pow(random.Float64(), 1.4))
		p.set(random.IntN(width), y, ramp{0x34397a, 0x34397a, 0x565fa8, 0xaab6f0}.at(random.Float64()-float64(y)/900))
	}
	planet(p, 238, 128, 34)
	moon := ramp{0x181843, 0x34397a, 0x565fa8, 0x7d88c9}
	return p.paint(func(x, y int) rgb {
		if dx, dy := offsetFrom(x, y, 36, 166); math.Hypot(dx, dy) < 8 {
			return moon.dithered(0.45+(dy-dx*0.4)/14, 0.6, x, y)
		}
		return 0
	})
}

// planet paints a banded planet with tilted rings.
func planet(p picture, cx, cy, radius float64) {
	body := ramp{0x111233, 0x1a1c4a, 0x242a62, 0x2f3c7a, 0x3f5592, 0x5a78ac}
	p.paint(func(x, y int) rgb {
		dx, dy := offsetFrom(x, y, cx, cy)
		// along and across are the axes of the rings, which are tilted by 20°. r is the distance from the planet's
		// centre, and orbit is that distance in the plane of the rings. Both are in radii.
		along := dx*0.94 - dy*0.34
		across := dx*0.34 + dy*0.94
		r := math.Hypot(dx, dy) / radius
		orbit := math.Hypot(along, across*4.2) / radius
		onRing := orbit > 1.3 && orbit < 1.95 && (orbit < 1.62 || orbit > 1.7)
		if onRing && (r > 1 || across > 0) { // beside the planet, or in front of it
			return ramp{0x2b2a62, 0x45407f, 0x66589a}.dithered(0.55-along/radius/4.5, 1, x, y)
		}
		if r > 1 {
			return 0
		}
		light := (-0.75*dx+0.2*dy)/radius + 0.45*math.Sqrt(1-r*r)
		bands := noise(along/40+9, across/3.5+9) - 0.5
		return body.dithered(0.18+0.68*light+0.3*bands*max(light+0.3, 0), 0.7, x, y)
	})
}

// clouds draws a strip that joins up with itself from side to side. The sun has set, and lights the clouds
// from below.
func clouds() picture {
	shape := blank(width, 110)
	random := seededRand(5)
	// First the clouds' shape. Each bank is a row of half ellipses on a flat base, with a streak below it.
	for _, bank := range [][3]int{{10, 26, 70}, {150, 52, 110}, {50, 84, 90}, {235, 96, 60}} {
		left := bank[0]
		base := bank[1]
		length := float64(bank[2])
		for along := 0.0; along < length; along += 5 + 7*random.Float64() {
			radius := 2 + (5+6*random.Float64())*math.Sin(math.Pi*along/length)
			shape.paint(func(x, y int) rgb {
				if dx, dy := offsetFrom(x, y, float64(left)+along, float64(base)); y < base && math.Hypot(dx/2, dy) < radius {
					return white
				}
				return 0
			})
		}
		shape.fill(left+14, base+2, int(length)/2, 1, white)
	}
	// Then the colours, which are brightest along the underside.
	return blank(width, 110).paint(func(x, y int) rgb {
		switch {
		case !shape.has(x, y):
			return 0
		case !shape.has(x, y+1):
			return 0x9c4474
		case !shape.has(x, y+3) || !shape.has(x, y+6) && (x+y)%2 == 0:
			return 0x612f6e
		default:
			return 0x40286a
		}
	})
}

// city draws the hills, two rows of towers, and the launcher's track along the bottom.
func city() picture {
	const tall, ground = 140, 126
	// ridge returns the y of the hills' skyline.
	ridge := func(x int) float64 {
		peak := func(scale, seed float64) float64 { return math.Abs(2*noise(float64(x)/scale, seed) - 1) }
		return 22 + 44*peak(62, 4) + 9*peak(15, 8)
	}
	p := blank(width, tall).paint(func(x, y int) rgb {
		below := float64(y) - ridge(x)
		switch {
		case below < 0:
			return 0
		case below < 1:
			return 0x9c4474
		case ridge(x+3) < ridge(x-3) && below < 5+14*noise(float64(x+y)/5, 2): // a lit slope, which rises to the right
			return 0x582c6a
		default:
			return ramp{0x3a2260, 0x47266a, 0x5c2d6e}.dithered((float64(y)-50)/55, 1, x, y)
		}
	})

	random := seededRand(11)
	for _, row := range []struct {
		wall, edge  rgb
		lights      ramp
		least, more int // a tower's least height, and how much taller it may be
	}{
		{wall: 0x2a1c52, edge: 0x3a2566, lights: ramp{0x4b3478, 0x7a4a8a}, least: 24, more: 34},
		{wall: 0x161233, edge: 0x261e4d, lights: ramp{0x2c2458, 0x8a5a52, 0xe0a45a}, least: 10, more: 28},
	} {
		for x := -3; x < width; {
			w := 11 + 3*random.IntN(5)
			top := ground - row.least - random.IntN(row.more)
			p.fill(x, top, w, ground-top, row.edge)
			p.fill(x+1, top+1, w-1, ground-top, row.wall)
			if roof := random.IntN(4); roof < 2 { // 0 adds a block on the roof, and 1 also a mast with a red light
				p.fill(x+3, top-3, w-6, 3, row.wall)
				p.fill(x+w/2, top-3-7*roof, 1, 7*roof, row.wall)
				p.fill(x+w/2, top-11, roof, roof, 0xff5a6a)
			}
			for i := range (w - 2) / 3 * ((ground - top) / 4) { // the windows, on a grid of 3 by 4 pixels; two in five are lit
				if random.IntN(5) < 2 {
					p.fill(x+3+i%((w-2)/3)*3, top+3+i/((w-2)/3)*4, 1, 2, row.lights.at(random.Float64()))
				}
			}
			x += w + random.IntN(4)
		}
	}

	track := fromArt(map[byte]rgb{'k': ink, '1': 0x1a1c3a, '2': 0x2c3358, '3': 0x55638f, '4': 0x93a4c8, 'y': 0xd9962a, 'c': plasma[1]}, `
		4444444444444444
		3333333333333333
		kkkkkkkkkkkkkkkk
		yyyy1111yyyy1111
		yyy1111yyyy1111y
		yy1111yyyy1111yy
		kkkkkkkkkkkkkkkk
		333333333333333k
		322222222222221k
		323222222222321k
		322221ccc122221k
		222222222222221k
		111111111111111k
		kkkkkkkkkkkkkkkk`)
	for x := 0; x < width; x += 16 {
		p.overlay(track, x, ground)
	}
	return p
}

// logo draws the words SHAPE and WAR.
func logo() picture {
	p := blank(280, 124)
	p.overlay(word(6, ramp{0x1f7fe0, 0x35c8ff, 0x9cf4ff, white}, 0x16307e, `
		.######.##...##..#####..######..#######
		##......##...##.##...##.##...##.##.....
		##......##...##.##...##.##...##.##.....
		.#####..#######.#######.######..#####..
		.....##.##...##.##...##.##......##.....
		.....##.##...##.##...##.##......##.....
		######..##...##.##...##.##......#######`), 11, 0)
	p.overlay(word(7, ramp{0xe0343f, 0xf58a1f, 0xffc03d, 0xfff3a8}, 0x6e1634, `
		##....##..#####..######.
		##....##.##...##.##...##
		##....##.##...##.##...##
		##.##.##.#######.######.
		##.##.##.##...##.##..##.
		########.##...##.##...##
		.##..##..##...##.##...##`), 38, 56)
	return p
}

// word enlarges letters, smooths their steps, slants them and gives them depth. Each # in art is a cell, which becomes
// scale pixels square. face colours the front of the letters, and side their depth.
func word(scale int, face ramp, side rgb, art string) picture {
	const margin, depth = 4, 6
	rows := strings.Fields(art)
	tall := len(rows) * scale
	cell := func(i, j int) bool { return j >= 0 && j < len(rows) && i >= 0 && i < len(rows[j]) && rows[j][i] == '#' }
	// inside reports whether a pixel is on the front of a letter. It lies in the cell i, j, at u, v within that cell.
	inside := func(x, y int) bool {
		y -= margin
		x -= margin + (tall-y)/4 // undoes the slant
		if x < 0 || y < 0 {
			return false
		}
		i := x / scale
		j := y / scale
		u := x % scale
		v := y % scale
		// An empty cell between two filled neighbours is filled up to its diagonal. Each c is a
		// direction to such a pair, and the pixel's distance from that corner of the cell.
		for _, c := range [][3]int{{-1, -1, u + v}, {1, -1, scale - 1 - u + v}, {-1, 1, u + scale - 1 - v}, {1, 1, 2*scale - 2 - u - v}} {
			if !cell(i, j) && cell(i+c[0], j) && cell(i, j+c[1]) && !cell(i+c[0], j+c[1]) && c[2] < scale {
				return true
			}
		}
		return cell(i, j)
	}
	return blank(len(rows[0])*scale+tall/4+2*margin+depth, tall+2*margin+depth).paint(func(x, y int) rgb {
		switch {
		case inside(x, y) && !inside(x, y-1):
			return white
		case inside(x, y) && !inside(x, y+1):
			return face[0]
		case inside(x, y):
			return face.dithered(1-float64(y-margin)/float64(tall), 0.6, x, y)
		}
		for d := 1; d <= depth; d++ {
			if inside(x-d/2, y-d) {
				return side
			}
		}
		return 0
	}).outlined(ink).outlined(ink)
}
