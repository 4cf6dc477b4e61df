// Package sketch writes Tiled maps for tests from rows of characters, with cells of 16 pixels.
package sketch

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Cells has the cell that each character stands for. Any other character is an empty cell.
var Cells = map[rune]mapfile.Cell{
	'#':  1,                 // solid, of the class rock
	'/':  2,                 // a slope that rises to the right
	'\\': 2 | mapfile.FlipX, // one that falls
	'=':  3,                 // a one-way platform in the top quarter of its cell
	'~':  4,                 // not solid, with a cost of 5, of the class mud
	'^':  5,                 // solid, in category 2
	'f':  6,                 // solid, with a friction of 0.8
	'_':  7,                 // solid in the lower half of its cell
	'"':  8,                 // without properties
}

const tileset = `<tileset firstgid="1" name="sketch" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="0" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><objectgroup><object id="1"><polygon points="0,16 16,0.2 15.8,16"/></object></objectgroup></tile>
 <tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties>
  <objectgroup><object id="1" width="16" height="4"/></objectgroup></tile>
 <tile id="3" type="mud"><properties><property name="cost" type="int" value="5"/></properties></tile>
 <tile id="4"><properties><property name="Solid" type="bool" value="true"/><property name="category" type="int" value="2"/></properties></tile>
 <tile id="5"><properties><property name="solid" type="bool" value="true"/><property name="friction" type="float" value="0.8"/></properties></tile>
 <tile id="6"><objectgroup><object id="1" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>
`

// Map returns an orthogonal map with the rows as its layer "Ground", and then any further elements.
func Map(rows []string, elements ...string) []byte {
	return Shaped(`orientation="orthogonal"`, rows, elements...)
}

// Shaped is Map with the attributes that give the map its orientation.
func Shaped(attributes string, rows []string, elements ...string) []byte {
	return fmt.Appendf(nil, "<map version=\"1.8\" %s width=\"%d\" height=\"%d\" tilewidth=\"16\" tileheight=\"16\">\n%s%s\n%s\n</map>\n",
		attributes, len(rows[0]), len(rows), tileset, Layer(`name="Ground"`, "", rows), strings.Join(elements, "\n"))
}

// Layer returns a tile layer with some attributes, and some property elements.
func Layer(attributes, properties string, rows []string) string {
	var cells []byte
	for _, row := range rows {
		for _, c := range row {
			cells = strconv.AppendUint(cells, uint64(Cells[c]), 10)
			cells = append(cells, ',')
		}
	}
	return fmt.Sprintf(`<layer %s width="%d" height="%d"><properties>%s</properties><data encoding="csv">%s</data></layer>`,
		attributes, len(rows[0]), len(rows), properties, cells[:len(cells)-1])
}

// Objects returns the object layer "Things".
func Objects(objects ...string) string {
	return "<objectgroup name=\"Things\">\n" + strings.Join(objects, "\n") + "\n</objectgroup>"
}

// Cave returns a square of winding caves, about two fifths of which is rock, in a solid border. Caves of different
// sides are alike near their top left corners.
func Cave(side int) []string {
	rock := make([]bool, side*side)
	for y := range side {
		random := rand.New(rand.NewPCG(1, uint64(y)))
		for x := range side {
			rock[y*side+x] = random.IntN(100) < 46
		}
	}
	for range 3 {
		rock = smoothed(rock, side)
	}
	rows := make([]string, side)
	for y := range rows {
		row := []byte(strings.Repeat(".", side))
		for x := range row {
			if rock[y*side+x] {
				row[x] = '#'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

// smoothed gives each cell the value that most of the nine around it have.
func smoothed(rock []bool, side int) []bool {
	next := make([]bool, len(rock))
	for i := range next {
		x, y := i%side, i/side
		if min(x, y) == 0 || max(x, y) == side-1 {
			next[i] = true
			continue
		}
		count := 0
		for n := range 9 {
			if rock[i+(n/3-1)*side+n%3-1] {
				count++
			}
		}
		next[i] = count >= 5
	}
	return next
}
