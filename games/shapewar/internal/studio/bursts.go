package main

import "math"

// This file draws the sprite sheets of ShapeWar's explosions, sparks and impacts. It paints with the tools of
// picture.go, where a ramp is a list of shades from dark to light, and the colour 0 paints nothing. In each sheet, t
// runs from 0 to 1 over the frames. The other numbers are sizes in pixels, or factors that shape the look.

var flame = ramp{0x3a2e54, 0x5a4668, 0x8f2a44, 0xe0482f, 0xff9426, 0xffdc52, 0xfffbe0}

// puff paints a ball of fire or smoke, lit from the top left. heat picks its shade of flame, from smoke at 0 to
// white-hot at 1. wear, from 0 to 1, eats it away from the lower right.
func (p picture) puff(cx, cy, radius, heat, wear float64) {
	p.paint(func(x, y int) rgb {
		dx, dy := offsetFrom(x, y, cx, cy)
		grain := noise(float64(x)/4+cx, float64(y)/4+cy) // from 0 to 1; roughens the edges
		if math.Hypot(dx, dy) > radius*(0.9+0.2*grain) || math.Hypot(dx-radius*0.4, dy-radius*0.6) < radius*1.7*wear*(0.7+0.6*grain) {
			return 0
		}
		return flame.dithered(heat+0.2-0.34*math.Hypot(dx+radius*0.25, dy+radius*0.3)/radius, 0.4, x, y)
	})
}

// ring paints a ring that reaches width inwards from radius.
func (p picture) ring(cx, cy, radius, width float64, c rgb) {
	p.paint(func(x, y int) rgb {
		if r := math.Hypot(offsetFrom(x, y, cx, cy)); r <= radius && r > radius-width {
			return c
		}
		return 0
	})
}

// explosions draws ten frames for each kind of cube: a flash, a fireball, smoke, and the cube's pieces.
func explosions() picture {
	const side, middle = 72, 36.0
	return sheet(10, len(cubeRamps), func(frame, kind int) picture {
		p := blank(side, side)
		random := seededRand(uint64(kind) + 7)
		shades := cubeRamps[kind] // five shades of the cube's colour
		t := float64(frame) / 9
		spread := 1 - math.Pow(1-t, 2.5) // from 0 to 1, fast at first

		// The first frame is a star-shaped flash.
		if frame == 0 {
			return p.paint(func(x, y int) rgb {
				dx, dy := offsetFrom(x, y, middle, middle)
				// point is 0 along each of the star's eight rays, and 1 midway between two.
				point := math.Abs(math.Mod(math.Atan2(dy, dx)*4/math.Pi+8.5, 1)-0.5) * 2
				if level := 1 - math.Hypot(dx, dy)/(17+15*(1-point)*(1-point)*(1-point)); level > 0 {
					return ramp{shades[2], shades[4], white, white, white, white}.at(level)
				}
				return 0
			})
		}

		// A shock wave, and then puffs of fire that spread and cool: seven in a circle, and two at the core.
		// far is a distance from the middle.
		if frame <= 3 {
			p.ring(middle, middle, 21+4.8*float64(frame), 4-float64(frame), shades[5-frame])
		}
		for i := range 9 {
			angle := float64(i)*2*math.Pi/7 + random.Float64()*0.6
			far := 13 + 7*random.Float64()
			size := 8 + 4*random.Float64()
			heat := 0.92 - 1.15*t + 0.1*random.Float64()
			if i >= 7 { // the core
				far = 4
				size += 2
				heat += 0.16
			}
			far *= 0.35 + 0.65*spread
			p.puff(middle+far*math.Cos(angle), middle+far*math.Sin(angle)-4*t, size*(0.8+0.3*spread-0.3*t*t), heat, max(0, t-0.35)*1.2)
		}

		// The cube's pieces, which fly out, fall and shrink. Each is a square with a shadow and a highlight.
		for i := range 10 {
			angle := float64(i)*math.Pi/5 + random.Float64()*0.5
			far := (20 + 9*random.Float64()) * (0.45 + 0.55*spread)
			size := int(3.2 + 2.5*random.Float64() - 3.4*t)
			x := int(middle+far*math.Cos(angle)) - size/2
			y := int(middle+far*math.Sin(angle)+5*t*t) - size/2
			p.fill(x, y, size, size, shades[1])
			p.fill(x, y, max(size-1, 0), max(size-1, 0), shades[3])
			p.fill(x, y, min(size, 1), min(size, 1), shades[4])
		}
		return p
	})
}

// sparks draws six frames of the player's ball breaking up: a ring and eight rays, in the ball's blue ramp, plasma.
func sparks() picture {
	return sheet(6, 1, func(frame, _ int) picture {
		p := blank(32, 32)
		t := float64(frame) / 5
		if frame < 3 {
			p.ring(16, 16, 7+3*float64(frame), []float64{7, 3, 1}[frame], plasma[4-frame])
		}
		for i := range 8 {
			dy, dx := math.Sincos(float64(i)*math.Pi/4 + math.Pi/8)
			at := func(r float64) [2]int { return [2]int{int(16 + r*dx), int(16 + r*dy)} }
			line(at(5+10*t), at(11+4.5*t), func(x, y int) { p.set(x, y, plasma.at(1-0.7*t)) })
		}
		return p
	})
}

// impact draws six frames of a cube striking the ground, which is the bottom edge.
func impact() picture {
	return sheet(6, 1, func(frame, _ int) picture {
		p := blank(72, 56)
		random := seededRand(3)
		t := float64(frame) / 5
		// Five puffs make a column, and the other nine a skirt along the ground, to the left and right in turn.
		// x and y are where a puff ends up, measured from the point of impact with y up.
		for i := range 14 {
			x := 7 * (random.Float64() - 0.5)
			y := 36 - 7*float64(i)
			size := 11 - float64(i)/2
			if i >= 5 {
				x = 6.4 * float64((i-4)/2*(i%2*2-1))
				y = 7 * random.Float64()
				size = 11 - 0.7*float64(i-5)
			}
			far := 0.45 + 0.55*math.Sqrt(t) // the share of that way that it has gone
			p.puff(36+x*far, 54-y*far, size*(0.8+0.3*far), 0.92-0.85*t, max(0, t-0.35))
		}
		return p
	})
}
