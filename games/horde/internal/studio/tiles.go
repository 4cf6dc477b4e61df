package main

import "math"

// This file draws the tileset. It is darker and duller than the creatures, so that they stand out from it.

// wrapped returns x within a tile, so that a pattern goes on into the next.
func wrapped(x int) int { return (x%tileSize + tileSize) % tileSize }

// grass is the same under every variant, but for what grows on it.
func grass(variant int) shader {
	return func(x, y int) paint {
		for up := range 3 { // a blade is three pixels tall
			if y+up < tileSize && chance(x, y+up, variant) < 0.012+0.004*float64(variant) {
				if variant >= 6 && up == 2 && chance(x, variant) < 0.3 {
					return []paint{0x9c98c8, 0xb0a878}[variant-6] // a flower
				}
				return []paint{0x2c4640, 0x426450, 0x4c7458}[up]
			}
		}
		return pick(0.7*chance(wrapped(x+y/2%2*2)/4, y/2)+0.3*chance(x, y, variant, 1), 0x334e46, 0x365248, 0x365248, 0x39564a)
	}
}

// paving lays cobbles on the grass, as far as the paved corners reach.
func paving(corners int) shader {
	corner := func(bit int) float64 { return float64(corners >> bit & 1) }
	return func(x, y int) paint {
		row := y / 8
		shifted := x + row%2*4
		column := shifted / 8
		across := float64(column*8+4-row%2*4) / tileSize
		down := float64(row*8+4) / tileSize
		top := corner(0) + (corner(1)-corner(0))*across
		bottom := corner(2) + (corner(3)-corner(2))*across
		if top+(bottom-top)*down < 0.3+0.55*chance(column%4, row, 2) {
			return grass(0)(x, y)
		}
		stone := pick(chance(column%4, row, 3), 0x54566a, 0x5a5c70, 0x5e5e6e, 0x626478)
		u := shifted % 8
		v := y % 8
		switch {
		case u == 7 || v == 7 || u%6 == 0 && v%6 == 0:
			return 0x3c4450
		case v == 0:
			return stone.mixed(0xffffff, 0.07)
		case v == 6 || chance(x, y, 4) < 0.06:
			return stone.mixed(outline, 0.12)
		}
		return stone
	}
}

// block draws a solid cell from above and in front. It has an edge on each side where the wall does not go on.
func block(sides int, top, front shader) shader {
	const frontHeight = 13
	brow := tileSize
	if sides&south == 0 {
		brow -= frontHeight
	}
	return func(x, y int) paint {
		inset := tileSize // the distance to the nearest open side
		for side, distance := range map[int]int{north: y, east: tileSize - 1 - x, south: tileSize - 1 - y, west: x} {
			if sides&side == 0 {
				inset = min(inset, distance)
			}
		}
		switch {
		case inset == 0:
			return outline
		case y >= brow:
			return front(x, y-brow).mixed(outline, float64((y-brow)/4)*0.1)
		case inset == 1 || y == brow-1 && sides&south == 0:
			return top(x, y).mixed(0xffffff, 0.2)
		}
		return top(x, y)
	}
}

// masonry is courses of stones of one size, with moss on some.
func masonry(width, height int, mortar paint, stones ...paint) shader {
	return func(x, y int) paint {
		shifted := wrapped(x + y/height%2*width/2)
		switch {
		case shifted%width == 0 || y%height == height-1:
			return mortar
		case chance(x/3, y/2, 5) < 0.07 && chance(x, y) < 0.7:
			return 0x5c7c58
		}
		return pick(0.85*chance(shifted/width, y/height, 6)+0.15*chance(x, y, 7), stones...)
	}
}

// leaves is overlapping clumps, each lit from above.
func leaves(shades ...paint) shader {
	return func(x, y int) paint {
		shifted := wrapped(x + y/4%2*2)
		return pick(0.45*chance(shifted/4, y/4, 8)+0.4*float64(3-y%4)/3+0.2*chance(x, y, 9), shades...)
	}
}

func pine(variant int) shader {
	return func(x, y int) paint {
		out := math.Abs(float64(x) - 15.5)
		tier := (y - 1) % 8
		reach := 1.5 + 2.4*float64((y-1)/8) + 0.95*float64(tier) + 1.5*chance(y, variant)
		switch {
		case y >= 1 && y < 25 && out < reach:
			return pick(0.5-float64(x-16)/36+float64(tier)/22+0.25*chance(x/2, y, variant)-0.3, 0x1c3838, 0x28504c, 0x38705c, 0x509070)
		case y >= 25 && y < 30 && out < 2:
			return inks['N']
		}
		return 0
	}
}

const deadTree = `
	....N.......n........ ....N..N....n...n.... N...NN.N...nN..n..... .N...NN....nN.nN...n. .NN..Nn...nN..nN..nN.
	..NN.Nn...nN.nN..nN.. ...NNNn..nnNnN.nnN... ....NNn..nnnNnnNN.... .....Nnn.nnNNNN...... ......NnnnnN.........
	.......NnnnN......... ..NN...NnnnN......... ....NN.NnnnN......... ......NNnknN......... .......NnknN.........
	.......NnnnN......... .......NnnnN......... .......NnnnN......... .......NnnNN......... ......NNnnnNN........
	.....NNnnNnnNN....... ...NNN.NN..NNNN......`

var graves = []string{
	`...MMMMM... ..MmmmmmM.. .MmMMMMMMd. .MmMMdMMMd. .MmMdddMMd. .MmMMdMMMd. .MmMMdMMMd. .MmMMMMMMd. .MMMMMMGMd. .GMMMMGGMd. ddGddddGddd`,
	`....mMd.... ....mMd.... .mmmmMMMMd. .MMMMMMMMd. .dddmMdddd. ....mMd.... ....mMd.... ....mMd.... ....GMd.... ...MGMMd... ..ddGGddd..`,
	`........... ........... .mmmm...... .mMMMm.m... .mMMdMmMMd. .mMMMdMMMd. .mddddMddd. .mMMMMMMMd. .mdddMdddd. .MMGMMMMMd. dddGGdddddd`,
}

const (
	bones  = `.WWW....... WkWkW...... WWWWW..W..W .W.W....WW. .......W..W`
	fungus = `..PPP...... .PpPPP..... PPPPpPP.PP. ...W...PpPP ...W....W.. ..WW....W..`
	stand  = `MmmmmmmMd .MMMMMMd. ..dMMdd.. ...Md.... ...Md.... ...Md.... ...Md.... ..MMMd... .MMdddd..`
)

// flame is one frame of the fire on a torch's stand.
func flame(n int) shader {
	return func(x, y int) paint {
		height := float64(16-y) / 13
		sway := 2 * height * math.Sin(float64(n)*math.Pi/2+4*height)
		width := 4.6 * (1 - height) * min(1, 0.75+2*height)
		heat := (width-math.Abs(float64(x)-15-sway))/4.6 + 0.2*chance(x, y, n) - 0.1
		if height < 0 || height > 1 || heat <= 0 {
			return 0
		}
		return pick(heat*1.3, 0xe85020, 0xff9030, 0xffe070, 0xfffce0)
	}
}

func tileset() canvas {
	c := newCanvas(tileColumns*tileSize, tileCount/tileColumns*tileSize)
	put := func(tile int, s shader) {
		c.put(tile%tileColumns*tileSize, tile/tileColumns*tileSize, tileSize, tileSize, s)
	}
	for i := range 16 {
		put(grassTile+i%8, grass(i%8))
		put(pavingTile+i, paving(i))
		put(wallTile+i, block(i, masonry(16, 8, 0x6c6c84, 0x84849c, 0x8c8ca4, 0x9494a8), masonry(8, 4, 0x34344c, 0x54546c, 0x60607c, 0x6c6880)))
		put(hedgeTile+i, block(i, leaves(0x2c5c40, 0x3c7848, 0x509454, 0x68ac60), leaves(0x18302c, 0x204438, 0x2c5c40)))
	}
	for i, grave := range graves {
		put(graveTile+i, drawing(grave).moved(8+2*i, 19).outlined())
	}
	put(bonesTile, drawing(bones).moved(6, 22))
	put(fungusTile, drawing(fungus).moved(14, 22))
	put(treeTile, pine(0).outlined())
	put(treeTile+1, pine(1).outlined())
	put(treeTile+2, drawing(deadTree).moved(5, 8).outlined())
	for n := range 4 {
		put(torchTile+n, flame(n).over(drawing(stand).moved(11, 17).outlined()))
	}
	return c
}
