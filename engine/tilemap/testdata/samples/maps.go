package samples

import (
	"fmt"
	"image"
	"strings"
)

const (
	orthogonal = `orientation="orthogonal" tilewidth="16" tileheight="16"`
	isometric  = `orientation="isometric" tilewidth="32" tileheight="16"`
)

// Maps returns the samples.
func Maps() []Map {
	floor := layer("floor", "", fill(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0))
	slabs := layer("floor", "", fill(1, 2, 3, 4, 5, 6, 0))
	sparse := fill(21, 0, 0, 22, 23, 0, 24, 0, 25, 26, 0)
	scattered := fill(0, 0, 31, 0, 0, 0, 36, 0, 0, 0, 0, 42, 0)
	corners := []image.Point{{-16, -16}, {0, -16}, {16, 0}}
	const sky = `<image source="../art/sky.png" width="40" height="28"/>`

	maps := []Map{
		{Name: "margins", text: tmx(orthogonal, ground, walls, floor, layer("walls", "", sparse))},
		{Name: "collection", text: tmx(orthogonal, ground, things, tall, floor, layer("things", "", scattered))},
		{Name: "flips", text: tmx(orthogonal, ground, layer("floor", "", fill(flipped(2, 3, 0)...)))},
		{Name: "flips-oblong", text: tmx(orthogonal, things, tall,
			layer("bushes", "", fill(flipped(31, 3, 2)...)), layer("tall", `offsetx="16"`, fill(flipped(41, 3, 5)...)))},
		{Name: "offsets", text: tmx(orthogonal, ground, walls, floor,
			`<group name="outer" offsetx="5" offsety="-3"><group name="inner" offsetx="2" offsety="10">`,
			layer("walls", `offsetx="-1" offsety="1"`, sparse), `</group></group>`,
			`<group name="secret" visible="0">`, layer("hidden", "", fill(3)), `</group>`)},
		{Name: "opacity", Blended: true, text: tmx(orthogonal, ground, walls, floor,
			`<group name="faint" opacity="0.8">`, layer("walls", `opacity="0.5"`, sparse), `</group>`)},
		{Name: "tint", Blended: true, text: tmx(orthogonal, ground, walls, floor,
			`<group name="warm" tintcolor="#ffc080">`, layer("walls", `tintcolor="#c080ffff"`, sparse), `</group>`)},
		{Name: "parallax", text: tmx(orthogonal+` parallaxoriginx="64" parallaxoriginy="48" backgroundcolor="#203040"`, ground, walls,
			floor, `<group name="far" parallaxx="0.5" parallaxy="0.5">`, layer("walls", `parallaxx="0.5"`, sparse), `</group>`)},
		{Name: "image", text: tmx(orthogonal, ground, floor,
			`<imagelayer name="sky" offsetx="21" offsety="9">`+sky+`</imagelayer>`, `<imagelayer name="empty"/>`,
			`<imagelayer name="keyed" offsetx="60" offsety="50"><image source="../art/forêt noire/murs.png" trans="ff00ff" width="58" height="40"/></imagelayer>`)},
		{Name: "image-repeated", text: tmx(orthogonal, walls,
			`<imagelayer name="both" offsetx="7" offsety="5" repeatx="1" repeaty="1">`+sky+`</imagelayer>`,
			`<imagelayer name="across" offsetx="-11" offsety="40" repeatx="1">`+sky+`</imagelayer>`, layer("walls", "", sparse))},
		{Name: "infinite", text: tmx(orthogonal+` infinite="1"`, ground, infiniteLayer("floor", []uint32{1, 2, 0, 7, 12}, corners...))},
		{Name: "animated", text: tmx(orthogonal, animated, floor)},
		{Name: "objects", text: tmx(orthogonal, ground, things, tall, floor, tileObjects)},
		{Name: "objects-scaled", Resampled: true, text: tmx(orthogonal, ground, things, tall, floor, scaledObjects)},
		{Name: "shapes", Outlines: true, text: tmx(orthogonal, properties, ground, floor, shapes)},
		{Name: "isometric", text: tmx(isometric, diamonds, things, tall, slabs, layer("things", "", scattered))},
		{Name: "isometric-objects", text: tmx(isometric, diamonds, things, tall, slabs, tileObjects)},
		{Name: "isometric-infinite", text: tmx(isometric+` infinite="1"`, diamonds, infiniteLayer("floor", []uint32{1, 2, 0, 5, 6}, corners...))},
		{Name: "hexagonal-turns", Resampled: true, text: tmx(
			`orientation="hexagonal" tilewidth="24" tileheight="24" hexsidelength="12" staggeraxis="y" staggerindex="odd"`,
			discs, layer("floor", "", fill(flipped(2, 4, 0)...)))},
		{Name: "newer", Newer: true, Blended: true, Resampled: true, text: tmx(orthogonal+` class="Cave"`, ground, newerTilesets, floor,
			layer("cut", `class="Decor" mode="add"`, fill(51, 0, 52, 0, 61, 0, 0)), newerObjects)},
	}
	for _, encoding := range Encodings {
		cells := encodedLayer("floor", "", encoding, fill(1, 5, 0, 12, 7|1<<31, 3, 9))
		maps = append(maps, Map{Name: "encoding-" + encoding, text: tmx(orthogonal, ground, cells)})
	}
	for _, order := range []string{"right-down", "right-up", "left-down", "left-up"} {
		overlapping := layer("tall", "", fill(41, 42, 43, 0, 42))
		maps = append(maps, Map{Name: "order-" + order, text: tmx(orthogonal+` renderorder="`+order+`"`, tall, overlapping)})
	}
	for _, axis := range []string{"x", "y"} {
		for _, index := range []string{"odd", "even"} {
			stagger := fmt.Sprintf(` staggeraxis=%q staggerindex=%q`, axis, index)
			above := layer("things", "", fill(0, 41, 42, 0, 0, 0, 43, 36, 0, 0, 0))
			maps = append(maps,
				Map{Name: "staggered-" + axis + "-" + index, text: tmx(
					`orientation="staggered" tilewidth="32" tileheight="16"`+stagger, diamonds, things, tall, slabs, above)},
				Map{Name: "hexagonal-" + axis + "-" + index, text: tmx(
					`orientation="hexagonal" tilewidth="24" tileheight="24" hexsidelength="12"`+stagger, discs, things, tall, slabs, above)})
		}
	}
	for i := range maps {
		maps[i].Path = "levels/" + maps[i].Name + ".tmx"
		maps[i].Orthogonal = strings.Contains(maps[i].text, orthogonal)
	}
	return maps
}

// tileObjects overlap, and are not listed from the top down.
const tileObjects = `<objectgroup name="sorted" offsetx="2" offsety="1">
 <object id="1" gid="36" x="20" y="50" width="10" height="30"/>
 <object id="2" gid="31" x="14" y="36" width="20" height="12"/>
 <object id="3" gid="2147483679" x="50" y="20" width="20" height="12"/>
 <object id="4" gid="1073741865" x="90" y="30" width="24" height="32"/>
 <object id="5" gid="31" x="60" y="50" width="20" height="12" rotation="90"/>
 <object id="6" gid="31" x="40" y="80" width="20" height="12" visible="0"/>
 <object id="7" template="../sets/bush.tx" x="90" y="80">
  <properties><property name="thorny" type="bool" value="false"/></properties>
 </object>
</objectgroup>
<objectgroup name="listed" draworder="index">
 <object id="8" gid="36" x="20" y="92" width="10" height="30"/>
 <object id="9" gid="31" x="14" y="78" width="20" height="12"/>
</objectgroup>`

const scaledObjects = `<objectgroup name="things">
 <object id="1" gid="31" x="8" y="40" width="40" height="24"/>
 <object id="2" gid="41" x="90" y="40" width="48" height="32"/>
 <object id="3" gid="36" x="30" y="90" width="10" height="30" rotation="30"/>
</objectgroup>`

const shapes = `<objectgroup name="shapes">
 <object id="1" name="door" type="Door" x="10.5" y="20.25" width="16" height="32" rotation="-45"/>
 <object id="2" x="40" y="10" width="20" height="10"><ellipse/></object>
 <object id="3" name="start" x="70" y="12"><point/></object>
 <object id="4" x="80" y="40"><polygon points="0,0 16,0 16.5,-16"/></object>
 <object id="5" x="10" y="80"><polyline points="0,0 20,4 40,-4"/></object>
 <object id="6" x="60" y="60" width="60" height="30"><text fontfamily="Serif" pixelsize="9" wrap="1" color="#ff8000" bold="1" kerning="0" halign="center" valign="bottom">Café &amp;
bar</text></object>
 <object id="7" template="../sets/zone.tx" x="90" y="70"/>
 <object id="8" template="../sets/zone.tx" name="upright" x="90" y="5" width="12" height="8" rotation="0"/>
</objectgroup>`

const properties = `<properties>
 <property name="title" value="Crème brûlée"/>
 <property name="story">Two
lines</property>
 <property name="lives" type="int" value="-3"/>
 <property name="gravity" type="float" value="9"/>
 <property name="dark" type="bool" value="true"/>
 <property name="fog" type="color" value="#80102030"/>
 <property name="music" type="file" value="../music/la mer.ogg"/>
 <property name="exit" type="object" value="1"/>
</properties>`

const newerTilesets = `<tileset firstgid="51" name="cut" tilewidth="16" tileheight="16" tilecount="2" columns="0">
 <tile id="0" class="Half" x="16" y="8" width="16" height="8"><image source="../art/ground.png" width="64" height="48"/></tile>
 <tile id="1" x="40" y="16" width="8" height="16"><image source="../art/ground.png" width="64" height="48"/></tile>
</tileset>
<tileset firstgid="61" name="fitted" tilewidth="24" tileheight="32" tilecount="3" columns="3" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <image source="../art/tall.png" width="72" height="32"/>
</tileset>`

const newerObjects = `<objectgroup name="things">
 <object id="1" class="Ghost" gid="61" x="40" y="60" width="48" height="32" opacity="0.5"/>
 <object id="2" x="10" y="10" width="30" height="10" visible="0"><capsule/></object>
</objectgroup>`
