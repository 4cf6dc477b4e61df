package main

// This file draws the skin of ShapeWar's menus: steel plates that light up with plasma. Most pictures are nine-slices,
// whose corners keep their size while the rest stretches, and are sheets with a frame for each state.

var (
	// steel is the grey of the launcher, and of the menus' frames.
	steel = ramp{0x1b1c3e, 0x2c3358, 0x3d4773, 0x55638f, 0x93a4c8, 0xe2ecfa}
	// brass is the yellow of the hazard stripes.
	brass = ramp{0xc8621c, 0xffb52e, 0xfff3a8}
)

// plate draws a box whose corners are cut off by chamfer pixels. shade gives each pixel's colour from its depth, which
// is 0 on the outline, and from whether its nearest edge faces the light at the top left.
func plate(width, height, chamfer int, shade func(x, y, depth int, lit bool) rgb) picture {
	return blank(width, height).paint(func(x, y int) rgb {
		across := min(x, width-1-x)
		down := min(y, height-1-y)
		depth := min(across, down, across+down-chamfer)
		if depth < 0 {
			return 0
		}
		lit := y < height/2
		if across < down && across <= across+down-chamfer {
			lit = x < width/2
		}
		return shade(x, y, depth, lit)
	})
}

// either returns a if first is true, and else b.
func either(first bool, a, b rgb) rgb {
	if first {
		return a
	}
	return b
}

// menuPanel draws a steel frame around a dark screen. Its border is 8 pixels, and the rest repeats.
func menuPanel() picture {
	const size = 48
	p := plate(size, size, 4, func(x, y, depth int, lit bool) rgb {
		alongTopOrBottom := min(y, size-1-y) == depth && x >= 8 && x < size-8
		switch {
		case depth == 0 || depth == 5:
			return ink
		case depth == 1:
			return either(lit, steel[4], steel[2])
		case depth < 4 && alongTopOrBottom:
			return either((x+y)%8 < 4, brass[1], steel[0])
		case depth < 4:
			return steel[3]
		case depth == 4:
			return either(lit, steel[1], steel[2])
		default:
			return either(y%2 == 0, 0x14142e, 0x171836)
		}
	})

	bolt := plate(8, 8, 1, func(_, _, depth int, lit bool) rgb {
		return [...]rgb{ink, either(lit, steel[5], steel[3]), either(lit, plasma[0], plasma[1]), either(lit, plasma[3], plasma[2])}[depth]
	})
	for corner := range 4 {
		p.overlay(bolt, corner%2*(size-8), corner/2*(size-8))
	}
	return p
}

// menuButton draws a button when it is normal, hovered, focused and pressed.
func menuButton() picture {
	const width, height = 62, 21
	looks := []struct{ light, dark, upper, lower rgb }{
		{steel[3], steel[0], steel[2], steel[1]},
		{steel[4], steel[1], steel[3], steel[2]},
		{plasma[2], plasma[2], plasma[1], plasma[0]},
		{plasma[2], plasma[3], 0x10245e, plasma[0]},
	}
	arrow := fromArt(map[byte]rgb{'k': ink, 'Y': brass[2], 'y': brass[1], 'o': brass[0]}, `
		...kk
		..kYk
		.kYyk
		kYyyk
		.kyok
		..kok
		...kk`)
	return sheet(len(looks), 1, func(state, _ int) picture {
		look := looks[state]
		p := plate(width, height, 3, func(x, y, depth int, lit bool) rgb {
			switch depth {
			case 0:
				return ink
			case 1:
				return either(lit, look.light, look.dark)
			default:
				return either(y < 5 || y == 5 && x%2 == 0, look.upper, look.lower)
			}
		})
		if state >= 2 {
			p.overlay(arrow, width-10, 7)
		}
		return p
	})
}

// menuRow draws the band behind a setting when it is hovered and when it is focused.
func menuRow() picture {
	return sheet(2, 1, func(focused, _ int) picture {
		return plate(12, 12, 2, func(_, _, depth int, _ bool) rgb {
			if focused == 0 {
				return 0x21234a
			}
			return either(depth == 0, plasma[2], 0x10245e)
		})
	})
}

// menuKeycap draws a key of a keyboard.
func menuKeycap() picture {
	return plate(9, 15, 1, func(_, y, depth int, lit bool) rgb {
		switch {
		case depth == 0:
			return ink
		case y >= 12: // the key's front
			return steel[1]
		case depth == 1 && lit:
			return steel[3]
		default:
			return steel[2]
		}
	})
}

// menuTrack draws a slider's groove, empty and then filled with cells of plasma. Its border is 2 pixels, and the
// rest repeats.
func menuTrack() picture {
	return sheet(2, 1, func(filled, _ int) picture {
		return plate(28, 9, 1, func(x, y, depth int, lit bool) rgb {
			switch {
			case depth == 0:
				return either(lit, steel[1], steel[2])
			case depth == 1 || x%4 == 1:
				return ink
			case filled == 1:
				return [...]rgb{plasma[3], plasma[2], plasma[2], plasma[1], plasma[1]}[y-2]
			default:
				return steel[0]
			}
		})
	})
}

// menuKnob draws a slider's knob, in steel and then, for the focus, in brass.
func menuKnob() picture {
	return sheet(2, 1, func(focused, _ int) picture {
		shades := [...]ramp{steel[3:], brass}[focused]
		return plate(8, 15, 1, func(_, y, depth int, lit bool) rgb {
			switch depth {
			case 0:
				return ink
			case 1:
				return either(lit, shades[2], shades[0])
			default:
				return either(y == 5 || y == 7 || y == 9, shades[0], shades[1])
			}
		})
	})
}

// menuIcons draws the buttons' icons: play, again, settings, title, quit and back.
func menuIcons() picture {
	icons := []struct {
		shades ramp
		art    string
	}{
		{cubeRamps[0], `.##...... .####.... .######.. .#######. .######## .#######. .######.. .####.... .##......`},
		{cubeRamps[2], `..####..# .######## ##....### ##...#### ##....... ##....... ##.....## .#######. ..#####..`},
		{ramp{0, 0, steel[4], steel[5], white}, `.##...... ######### .##...... ......##. ######### ......##. ...##.... ######### ...##....`},
		{cubeRamps[3], `....#.... ...###... ..#####.. .#######. ######### .#######. .###.###. .###.###. .###.###.`},
		{cubeRamps[1], `##.....## ###...### .###.###. ..#####.. ...###... ..#####.. .###.###. ###...### ##.....##`},
		{plasma, `....#.... ...##.... ..###.... .######## ######### .######## ..###.... ...##.... ....#....`},
	}
	return sheet(len(icons), 1, func(i, _ int) picture {
		shape := fromArt(map[byte]rgb{'#': white}, icons[i].art)
		return blank(11, 11).paint(func(x, y int) rgb {
			if !shape.has(x-1, y-1) {
				return 0
			}
			return icons[i].shades[4-(y+1)/4] // lighter towards the top
		}).outlined(ink)
	})
}
