package tiled

import (
	"image"
	"image/color"
	"math"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// group is what a layer or a group comes to, together with the groups around it.
type group struct {
	path       string
	depth      int
	offset     mapfile.Point
	parallax   mapfile.Point
	hidden     bool
	opacity    float32
	tint       [4]float64 // from 0 to 255, and rounded only at the end
	properties mapfile.Properties
}

func topGroup() group {
	return group{parallax: mapfile.Point{X: 1, Y: 1}, opacity: 1, tint: [4]float64{255, 255, 255, 255}}
}

// fold returns g with the attributes of a layer or a group inside it.
func (r *reader) fold(g group, f fields) group {
	offset := f.point("offsetx", "offsety", 0)
	if f.name == "imagelayer" && f.member("offsetx") == nil {
		offset = f.point("x", "y", 0) // before Tiled 0.15
	}
	g.offset = mapfile.Point{X: g.offset.X + offset.X, Y: g.offset.Y + offset.Y}

	parallax := f.point("parallaxx", "parallaxy", 1)
	parallax = mapfile.Point{X: g.parallax.X * parallax.X, Y: g.parallax.Y * parallax.Y}
	if max(parallax.X, -parallax.X, parallax.Y, -parallax.Y) > maxNumber {
		f.failf("with its groups', its parallax is beyond ±%d", maxNumber)
	} else {
		g.parallax = parallax
	}

	tint := f.color("tintcolor", color.NRGBA{255, 255, 255, 255})
	for i, channel := range [4]uint8{tint.R, tint.G, tint.B, tint.A} {
		g.tint[i] = float64(g.tint[i]*float64(channel)) / 255
	}
	g.hidden = !f.flag("visible", true) || g.hidden
	g.opacity *= f.opacity(1)
	g.properties = r.inherit(f, g.properties, r.properties(f))
	return g
}

// readLayers appends the layers of a map or of a group.
func (r *reader) readLayers(owner fields, around group, numbers numbering) {
	entries := owner.node
	if !owner.isXML() {
		entries = owner.member("layers")
	}
	for n := range entries.all() {
		kind := n.get("type")
		if owner.isXML() {
			kind = xmlLayerKinds[n.name]
			if kind == "" || !n.isXML() {
				continue
			}
		}
		f := owner.at(n)
		f.place.Within = ""
		name := f.get("name")
		f = f.within("layer %.40q", name)
		if !r.take(f, source.Layers, 1) || !r.take(f, source.Values, weighText(around.path)) {
			return
		}
		g := r.fold(around, f)
		if kind != "group" {
			r.readLayer(f, kind, g, numbers)
			continue
		}
		if g.depth > 0 {
			g.path += "/"
		}
		g.path += name
		g.depth++
		if !f.failed(source.CheckDepth(g.depth, "groups")) {
			r.readLayers(f, g, numbers)
		}
	}
}

// xmlLayerKinds gives the JSON type for each element that is a layer.
var xmlLayerKinds = map[string]string{"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}

func (r *reader) readLayer(f fields, kind string, g group, numbers numbering) {
	channel := func(i int) uint8 { return uint8(math.Round(g.tint[i])) }
	layer := mapfile.Layer{
		Name:       f.get("name"),
		Class:      f.get("class"),
		Group:      g.path,
		Grid:       r.result.Grid,
		Offset:     g.offset,
		Parallax:   g.parallax,
		Hidden:     g.hidden,
		Opacity:    g.opacity,
		Tint:       color.NRGBA{channel(0), channel(1), channel(2), channel(3)},
		Properties: g.properties,
		Place:      f.place,
	}
	blend := f.choice("mode", "normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
		"color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion")
	if blend != "normal" {
		layer.Blend = blend
	}

	switch kind {
	case "tilelayer":
		layer.Cells = r.readCells(f, numbers)
		if r.result.Infinite {
			r.result.Bounds = r.result.Bounds.Union(layer.Cells.Bounds())
		}
	case "objectgroup":
		layer.Kind = mapfile.ObjectLayer
		layer.TopDown = f.choice("draworder", "topdown", "index") == "topdown"
		layer.Objects = r.readObjects(f, numbers)
	case "imagelayer":
		layer.Kind = mapfile.ImageLayer
		layer.RepeatX = f.flag("repeatx", false)
		layer.RepeatY = f.flag("repeaty", false)
		if picture := readImage(f); picture.Path != "" {
			picture.Size = image.Point{} // JSON has it only since Tiled 1.11.1, and both forms must give one map
			layer.Image = picture
		}
	default:
		f.refuse("type", "tilelayer, objectgroup, imagelayer or group")
		return
	}
	r.result.Layers = append(r.result.Layers, layer)
}
