package main

import (
	"math"
	"strings"
)

// This file draws the sprites of ShapeWar's pieces: the player's launcher, its ball, the falling cubes, the hearts and
// a star. It paints with the tools of picture.go, where a ramp is a list of shades from dark to light, and the colour 0
// paints nothing.

var (
	// cubeRamps has a ramp for each kind of cube, in the game's order: green, red, orange and purple.
	cubeRamps = []ramp{
		{0x0d4a38, 0x157a3e, 0x2bb34b, 0x6fe062, 0xd2ff9e},
		{0x5c1030, 0x9e1c3a, 0xe0343f, 0xff7264, 0xffc9b0},
		{0x6e2a14, 0xb8501a, 0xf58a1f, 0xffc03d, 0xfff3a8},
		{0x32176e, 0x5a2bb0, 0x8f4cf0, 0xc388ff, 0xf3d6ff},
	}
	// plasma is the blue of the ball, and of the launcher's lights.
	plasma = ramp{0x16409e, 0x1f7fe0, 0x35c8ff, 0x9cf4ff, white}
)

// launcher draws the player's gun. The art is its left half; the right half is a mirror image, a shade
// darker.
func launcher() picture {
	const half = `
		...kk.................
		..kCwk................
		..kcCk................
		.kkbckk...............
		.k4433k...............
		.k4332k...............
		k44332k...............
		k43322k...............
		k43cb2k...............
		k43Cc2k...............
		k43cb2k...............
		k433221k..............
		k433321k..............
		k4333221k.............
		kYyy32221k............
		kyyoo32211kk..........
		.kooo332211bkk........
		.k33o3332211bckkk.....
		..k2334433221bbcCkkkkk
		..k12334444332211bbccC
		...k122333444444333222
		...kk1122233333444kkkk
		..k44kk1112222333kbcCw
		.kYyyoo4kkk111222kbbcC
		kkkkkkkkkkkkkkkkkkkkkk
		k233333333333333333333
		k21kkk11kkk11kkk11kkk1
		k1k343kk343kk343kk343k
		k1k3y2kk3y2kk3y2kk3y2k
		k1k221kk221kk221kk221k
		.k1kkk11kkk11kkk11kkk1
		..kkkkkkkkkkkkkkkkkkkk`
	palette := map[byte]rgb{
		'k': ink, '1': 0x2c3358, '2': 0x55638f, '3': 0x93a4c8, '4': 0xe2ecfa,
		'b': plasma[1], 'c': plasma[2], 'C': plasma[3], 'w': white, 'o': 0xc8621c, 'y': 0xffb52e, 'Y': 0xfff3a8,
	}
	var whole strings.Builder
	shaded := strings.NewReplacer("4", "3", "Y", "y")
	for row := range strings.FieldsSeq(half) {
		whole.WriteString(row)
		for i := len(row) - 1; i >= 0; i-- {
			whole.WriteString(shaded.Replace(row[i : i+1]))
		}
		whole.WriteByte('\n')
	}
	return fromArt(palette, whole.String())
}

// ball draws the ball. It has three arms, so that its spin shows.
func ball() picture {
	return blank(28, 28).paint(func(x, y int) rgb {
		dx, dy := offsetFrom(x, y, 14, 14)
		r := math.Hypot(dx, dy)
		switch arm := math.Sin(3*math.Atan2(dy, dx) - r*0.55); {
		case r > 12:
			return 0
		case r > 10.8:
			return plasma[2]
		default:
			return plasma.at(1.18 - r/11 + 0.26*arm*min(r/5, 1))
		}
	}).outlined(0x10245e)
}

// cubes draws a row for each kind of cube, with a column for each number of hits taken: whole, cracked by each hit,
// and white after the last.
func cubes() picture {
	return sheet(4, len(cubeRamps), func(hits, kind int) picture {
		shades := cubeRamps[kind]
		strength := max(kind, 1) // the hits that destroy this kind
		if hits >= strength {
			shades = ramp{shades[3], shades[4], white, white, white}
		}
		p := cube(shades, strength)
		cracks := [][][2]int{ // each is a list of points
			{{17, 17}, {13, 15}, {11, 19}, {7, 18}, {4, 22}},
			{{18, 17}, {21, 21}, {20, 25}, {25, 28}},
			{{18, 16}, {21, 12}, {18, 9}, {21, 4}},
			{{21, 21}, {26, 18}, {28, 20}, {32, 17}},
			{{11, 19}, {13, 25}, {10, 28}},
		}
		shown := []int{0, 2, 5, 0}[hits%strength] // how many cracks; none after the hit that destroys the cube
		for _, crack := range cracks[:shown] {
			for i := 1; i < len(crack); i++ {
				line(crack[i-1], crack[i], func(x, y int) {
					p.set(x, y+1, white)
					p.set(x, y, ink)
				})
			}
		}
		return p.outlined(ink)
	})
}

// cube draws a cube seen from a corner. Each face has a panel, and a cube that takes more hits has more decoration.
func cube(shades ramp, strength int) picture {
	// In pixels: the width of a side face, how far its top edge rises across that width, and an upright edge's length.
	const halfWidth, slope, edge = 15.0, 8.0, 17.0
	return blank(36, 36).paint(func(x, y int) rgb {
		dx, dy := offsetFrom(x, y, 18, 17.5) // from the corner where the three faces meet
		side := math.Abs(dx) / halfWidth
		// u and v run from 0 to 1 across a face, and light is that face's shade: 3 on top, 2 on the left, 1 on the right.
		u := side
		v := (dy + side*slope) / edge
		light := 2
		if v < 0 {
			u = (dx/halfWidth - dy/slope) / 2
			v = (-dx/halfWidth - dy/slope) / 2
			light = 3
		} else if dx > 0 {
			light = 1
		}
		// ring is the distance from the face's centre, and is 0.5 at its edges. The cases are: outside the cube, a
		// bright edge, a stud in the centre, plates in the corners, the panel, and the rest of the face.
		switch ring := max(math.Abs(u-0.5), math.Abs(v-0.5)); {
		case ring > 0.5:
			return 0
		case light == 3 && min(u, v) < 0.07, light == 2 && u < 0.07:
			return shades[4]
		case strength > 1 && ring < 0.11:
			return shades[4]
		case strength > 2 && ring > 0.3 && min(math.Abs(u-0.5), math.Abs(v-0.5)) > 0.22:
			return shades[light+1]
		case ring < 0.27:
			return shades[light-1]
		default:
			return shades[light]
		}
	})
}

// line calls plot for each pixel from a to b.
func line(a, b [2]int, plot func(x, y int)) {
	dx, dy := float64(b[0]-a[0]), float64(b[1]-a[1])
	steps := max(math.Abs(dx), math.Abs(dy), 1)
	for i := 0.0; i <= steps; i++ {
		plot(a[0]+int(math.Round(dx*i/steps)), a[1]+int(math.Round(dy*i/steps)))
	}
}

// hearts draws two frames: a life, and a lost one.
func hearts() picture {
	const heart = `
		............
		..222.222...
		.2w3222221..
		.232222221..
		.222222221..
		..2222221...
		...22221....
		....221.....
		.....1......
		............`
	red := cubeRamps[1]
	return sheet(2, 1, func(lost, _ int) picture {
		palette := map[byte]rgb{'1': red[1], '2': red[2], '3': red[3], 'w': white}
		if lost == 1 {
			palette = map[byte]rgb{'1': 0x2c2a52, '2': 0x2c2a52, '3': 0x2c2a52, 'w': 0x2c2a52}
		}
		return fromArt(palette, heart)
	})
}

// star draws four frames of a twinkling star.
func star() picture {
	return sheet(4, 1, func(size, _ int) picture {
		p := blank(8, 8)
		for i := -size; i <= size; i++ {
			c := ramp{0x4a55a0, 0x9fb4ff, white}.at(1 - math.Abs(float64(i))/(float64(size)+0.5))
			p.set(3+i, 3, c)
			p.set(3, 3+i, c)
		}
		return p
	})
}
