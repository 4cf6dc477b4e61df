package main

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
)

// This file lays out the map, and writes it in Tiled's format. The map is a square of plots, with lanes between them.

const (
	tileSize  = 32 // pixels
	plotSize  = 15 // cells: a plan, and a verge of two cells all round
	planSize  = 11
	plotCount = 13 // along a side; it is odd, so that a plot lies in the middle
	mapSize   = plotSize * plotCount
)

// The tiles, by their place in the tileset.
const (
	grassTile   = 0  // and 7 variants
	pavingTile  = 8  // and 15 more: each bit says that one corner is paved
	wallTile    = 24 // and 15 more: each bit says that the wall goes on to one side
	hedgeTile   = 40 // the same
	graveTile   = 56 // and 2 variants
	bonesTile   = 59
	treeTile    = 60 // and 2 variants
	fungusTile  = 63
	torchTile   = 64 // and 3 more frames
	tileColumns = 8
	tileCount   = 72
)

// In a plan, # is a wall, H a hedge, t a torch, + a grave and T a tree. A colon is paved, and so is the ground under a torch.
const plaza = `
	........... ........... ##..:::..## #t.:::::.t# ..:::::::.. :::::::::::
	..:::::::.. #t.:::::.t# ##..:::..## ........... ...........`

var plans = []string{
	// A roofless chapel.
	`........... .####..###. .#t:::::t#. .#:::::::#. ..:::::::.. ..:::::::..
	 ..:::::::.. .#:::::::.. .#t::::::.. .###....... .........T.`,
	// Graves behind a hedge.
	`HHHH....... H.......... H.+.+.+.+.. ........... ..+.+t+.+.. ...........
	 ..+.+.+.+.. ........... ..+.+...+.H .T........H .......HHHH`,
	// A colonnade.
	`........... ........... .#..#..#... ::::::::::: t:::::::::t :::::::::::
	 ::::::::::: .#..#..#... ........... ......T.... ...........`,
	// A crypt.
	`T.......... ...+...+... ........... ....###.... .+..###..+. ....###....
	 ...t:::t... ....:::.... .+..:::..+. ....:::.... .........T.`,
	// A grove.
	`...T....... T......T..T ....T...... .T.......T. .....t..... ..T........
	 .......T... T...T.....T ........T.. ..T........ ......T....`,
	// A long wall.
	`........... ..T........ ........... ........+.. ....t...... ########...
	 .......#... ..+....#t.. ........... ....+...... ..........T`,
	// A garden.
	`........... .HHH...HHH. .H...:...H. .....:..... ....:::.... ..:::t:::..
	 ....:::.... .....:..... .H...:...H. .HHH...HHH. ...........`,
	// A field.
	`........... ..+........ ........T.. ........... ........... ......t....
	 ........... .T......... .......+... ........+.. ...........`,
}

// site is the whole map, as the letters of its plans, by row and column.
type site [mapSize][mapSize]byte

func layOut(random *rand.Rand) *site {
	var s site
	for y := range mapSize {
		for x := range mapSize {
			s[y][x] = '.'
			switch {
			case min(x, y) == 0 || max(x, y) == mapSize-1:
				s[y][x] = 'H'
			case x%plotSize == 0 && y%plotSize == 0:
				s[y][x] = 't'
			case x%plotSize == 0 || y%plotSize == 0:
				s[y][x] = ':'
			}
		}
	}
	for i := range plotCount * plotCount {
		plan := plans[random.IntN(len(plans))]
		turn := random.IntN(8)
		if i == plotCount*plotCount/2 {
			plan = plaza
			turn = 0
		}
		s.stamp(plan, i%plotCount*plotSize+2, i/plotCount*plotSize+2, turn)
	}
	return &s
}

// stamp copies a plan to the site. The three bits of turn mirror it each way, and transpose it.
func (s *site) stamp(plan string, left, top, turn int) {
	for row, letters := range strings.Fields(plan) {
		for column := range planSize {
			x, y := column, row
			if turn&1 != 0 {
				x = planSize - 1 - x
			}
			if turn&2 != 0 {
				y = planSize - 1 - y
			}
			if turn&4 != 0 {
				x, y = y, x
			}
			s[top+y][left+x] = letters[column]
		}
	}
}

// mask sets a bit for each step from a cell that leads to one of the letters.
func (s *site) mask(x, y int, letters string, steps [4][2]int) (bits int) {
	for bit, step := range steps {
		column, row := x+step[0], y+step[1]
		if min(column, row) >= 0 && max(column, row) < mapSize && strings.IndexByte(letters, s[row][column]) >= 0 {
			bits |= 1 << bit
		}
	}
	return bits
}

// The bits of a wall's tile.
const (
	north = 1 << iota
	east
	south
	west
)

const noTile = -1

func (s *site) ground(x, y int, random *rand.Rand) int {
	// A corner is paved if any cell round it is. The corners' bits run top left, top right, bottom left, bottom right.
	corners := 0
	for bit := range 4 {
		if s.mask(x+bit%2, y+bit/2, ":t", [4][2]int{{-1, -1}, {0, -1}, {-1, 0}, {0, 0}}) != 0 {
			corners |= 1 << bit
		}
	}
	if corners != 0 {
		return pavingTile + corners
	}
	return grassTile + min(random.IntN(8), random.IntN(8)) // the later variants have more on them, and are rarer
}

func (s *site) wall(x, y int, _ *rand.Rand) int {
	sides := [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
	switch s[y][x] {
	case '#':
		return wallTile + s.mask(x, y, "#", sides)
	case 'H':
		return hedgeTile + s.mask(x, y, "H", sides)
	}
	return noTile
}

func (s *site) prop(x, y int, random *rand.Rand) int {
	switch s[y][x] {
	case '+':
		return graveTile + random.IntN(3)
	case 'T':
		return treeTile + random.IntN(3)
	case '.':
		if random.IntN(50) == 0 {
			return []int{bonesTile, fungusTile}[random.IntN(2)]
		}
	}
	return noTile
}

// cells returns a layer's tiles as Tiled stores them: numbered from 1, compressed, and in base64.
func cells(tile func(x, y int, random *rand.Rand) int, random *rand.Rand) string {
	var plain []byte
	for i := range mapSize * mapSize {
		plain = binary.LittleEndian.AppendUint32(plain, uint32(tile(i%mapSize, i/mapSize, random)+1))
	}
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression) // the level is valid, and a buffer takes any write
	_, _ = packer.Write(plain)
	_ = packer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

const mapForm = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%[1]d" height="%[1]d" tilewidth="%[2]d" tileheight="%[2]d" infinite="0" nextlayerid="5" nextobjectid="%[10]d">
 <tileset firstgid="1" name="churchyard" tilewidth="%[2]d" tileheight="%[2]d" tilecount="%[3]d" columns="%[4]d">
  <image source="tiles.png" width="%[5]d" height="%[6]d"/>
  <tile id="%[7]d" type="torch">
   <animation>%[8]s</animation>
  </tile>
 </tileset>
%[9]s</map>
`

const layerForm = ` <layer id="%d" name="%s" width="%[3]d" height="%[3]d">%s
  <data encoding="base64" compression="zlib">%s</data>
 </layer>
`

// torches returns a tile object for each torch. Tiled places one by its bottom left corner.
func (s *site) torches() (objects []string) {
	for i := range mapSize * mapSize {
		x, y := i%mapSize, i/mapSize
		if s[y][x] == 't' {
			const form = "\n  <object id=\"%d\" gid=\"%d\" x=\"%d\" y=\"%d\" width=\"%[5]d\" height=\"%[5]d\"/>"
			objects = append(objects, fmt.Sprintf(form, len(objects)+1, torchTile+1, x*tileSize, (y+1)*tileSize, tileSize))
		}
	}
	return objects
}

// The layers' properties. Layer 2 is the one on which the game draws its walkers.
const (
	solid        = "\n  " + `<properties><property name="solid" type="bool" value="true"/></properties>`
	amongWalkers = "\n  " + `<properties><property name="byY" type="bool" value="true"/><property name="layer" type="int" value="2"/></properties>`
)

func churchyard() []byte {
	random := rand.New(rand.NewPCG(7, 0))
	s := layOut(random)
	torches := s.torches()
	layers := fmt.Sprintf(layerForm, 1, "Ground", mapSize, "", cells(s.ground, random)) +
		fmt.Sprintf(layerForm, 2, "Walls", mapSize, solid, cells(s.wall, random)) +
		fmt.Sprintf(layerForm, 3, "Props", mapSize, amongWalkers, cells(s.prop, random)) +
		` <objectgroup id="4" name="Torches">` + amongWalkers + strings.Join(torches, "") + "\n </objectgroup>\n"
	var frames strings.Builder
	for i := range 4 {
		fmt.Fprintf(&frames, `<frame tileid="%d" duration="110"/>`, torchTile+i)
	}
	return fmt.Appendf(nil, mapForm, mapSize, tileSize, tileCount, tileColumns,
		tileColumns*tileSize, tileCount/tileColumns*tileSize, torchTile, &frames, layers, len(torches)+1)
}
