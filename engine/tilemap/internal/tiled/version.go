package tiled

import (
	"fmt"
	"slices"
	"strings"
)

// newestMinor makes 1.12 the newest version of the format whose every name is known here.
const newestMinor = 12

// knownNames are the format's elements, attributes and keys.
var knownNames = strings.Fields(`
	animation backgroundcolor bold capsule chunk chunks class color columns compression compressionlevel data draworder
	duration ellipse encoding fillmode firstgid fontfamily format frame gid grid group halign height hexsidelength id image
	imageheight imagelayer imagewidth infinite italic kerning layer layers locked margin mode name nextlayerid nextobjectid
	object objectalignment objectgroup objects offsetx offsety opacity orientation parallaxoriginx parallaxoriginy parallaxx
	parallaxy pixelsize point points polygon polyline probability renderorder repeatx repeaty rotation skewx skewy source
	spacing staggeraxis staggerindex startx starty strikeout template terrain text tile tilecount tiledversion tileheight
	tileid tileoffset tilerendersize tiles tileset tilesets tilewidth tintcolor trans transparentcolor type underline valign
	version visible width wrap x y`)

// uncheckedNames are the parts that hold the user's own names, or that only the editor needs.
var uncheckedNames = strings.Fields(`
	editorsettings properties propertytypes terrains terraintypes tileproperties tilepropertytypes transformations wangsets`)

// checkVersion records a fault for each unknown name in a file from a later Tiled, where it may change the map.
// In other files Tiled ignores unknown names too.
func checkVersion(root fields) {
	version := root.get("version")
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor) // a part that is absent stays 0
	if major > 1 || major == 1 && minor > newestMinor {
		checkNames(root, version, map[string]bool{})
	}
}

func checkNames(f fields, version string, reported map[string]bool) {
	for child := range f.all() {
		switch {
		case reported[child.name] || slices.Contains(uncheckedNames, child.name):
		case child.name == "" || slices.Contains(knownNames, child.name):
			checkNames(f.at(child), version, reported)
		default:
			reported[child.name] = true
			f.at(child).failf("%.40q, of format %.10s, is not supported; the newest known format is 1.%d", child.name, version, newestMinor)
		}
	}
}
