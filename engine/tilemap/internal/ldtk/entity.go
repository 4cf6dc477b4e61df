package ldtk

import (
	"fmt"
	"image"
	"math"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// numberEntities records the IDs that readEntities will give to a level's entities.
func (r *reader) numberEntities(l *level) {
	for _, layer := range l.layers {
		if layer.get("__type").json.Str != "Entities" {
			continue
		}
		for _, entity := range layer.get("entityInstances").elements() {
			if !r.take(entity, source.Objects, 1) {
				return
			}
			r.numbered++
			iid := entity.get("iid").json.Str
			if iid != "" {
				r.objectIDs[iid] = r.numbered
			}
		}
	}
}

func (r *reader) readEntities(in *instance) {
	l := r.layerFor(in, layerKey{kind: mapfile.ObjectLayer, side: in.side, offset: pixelsOf(in.offset)})
	for _, v := range in.json.get("entityInstances").elements() {
		l.Objects = append(l.Objects, r.readEntity(in, v))
	}
}

func (r *reader) readEntity(in *instance, v value) mapfile.Object {
	r.objects++
	o := mapfile.Object{ID: r.objects, UID: v.get("iid").text(), Class: v.get("__identifier").text(), Opacity: 1}
	position := v.get("px").point()
	o.Position = pixelsOf(position.Add(in.level.origin))
	in.level.enter(fmt.Sprintf(", layer %q, %s at %v", in.name, o.Class, position))
	o.Place = v.place()

	uid := v.get("defUid")
	def := r.entityDefs[uid.uid()]
	if def == nil {
		uid.expect("the uid of one of the project's entities")
		def = &entityDef{tileOpacity: 1}
	}
	o.Anchor = def.pivot
	o.Size = def.size
	if !v.get("width").absent() { // since 0.8, an entity can be resized
		o.Size = pixelsOf(v.pair("width", "height"))
	}
	if def.ellipse {
		o.Shape = mapfile.EllipseShape
	}
	r.readEntityTile(&o, def, v.get("__tile"))

	for _, tag := range v.get("__tags").elements() {
		if r.take(tag, source.Values, 1) {
			o.Tags = append(o.Tags, tag.text())
		}
	}
	grid := pointGrid{origin: in.level.origin.Add(in.offset), side: in.side}
	o.Properties = r.readFields(v, grid)
	return o
}

// readEntityTile makes o show the tile that the editor shows, if there is one.
func (r *reader) readEntityTile(o *mapfile.Object, def *entityDef, v value) {
	if v.absent() {
		return
	}
	t, region := r.readRegion(v)
	if t != nil && t.builtIn { // such an icon only marks the entity in the editor
		return
	}
	look := variant{region: region, size: pixelsOf(region.Size()), opacity: 1}
	if t != nil {
		look.base = t.first + t.tileAt(region.Min)
	}

	// Each of these modes puts the picture's pivot on the entity's.
	across := float64(o.Size.X) / float64(region.Dx())
	down := float64(o.Size.Y) / float64(region.Dy())
	switch def.tileMode {
	case "FitInside":
		scale := min(across, down)
		look.size = pointOf(float64(region.Dx())*scale, float64(region.Dy())*scale)
	case "Cover":
		scale := max(across, down, 1.0/mapfile.MaxCoordinate)
		look.region = crop(region, float64(o.Size.X)/scale, float64(o.Size.Y)/scale, o.Anchor)
		look.size = o.Size
	case "FullSizeCropped":
		look.region = crop(region, float64(o.Size.X), float64(o.Size.Y), o.Anchor)
		look.size = pixelsOf(look.region.Size())
	case "FullSizeUncropped":
	default:
		look.size = o.Size
	}
	look.keepSize = look.size != o.Size
	if !look.keepSize { // the entity's box gives the size, so entities of all sizes share one tile
		look.size = pixelsOf(look.region.Size())
	}

	o.Shape = mapfile.TileShape
	o.Cell = mapfile.Cell(r.tileFor(v, look))
	o.Opacity = def.tileOpacity
}

// crop returns as much of a region as fits in a size, around a pivot.
func crop(region image.Rectangle, width, height float64, pivot mapfile.Point) image.Rectangle {
	size := image.Pt(min(wholePixels(width), region.Dx()), min(wholePixels(height), region.Dy()))
	spare := region.Size().Sub(size)
	share := func(spare int, pivot float32) int {
		return int(math.Round(float64(spare) * float64(min(max(pivot, 0), 1))))
	}
	return image.Rectangle{Max: size}.Add(region.Min).Add(image.Pt(share(spare.X, pivot.X), share(spare.Y, pivot.Y)))
}

// readRegion reads a rectangle of a tileset, which is never empty. The tileset is nil after a fault.
func (r *reader) readRegion(v value) (*tileset, image.Rectangle) {
	var region image.Rectangle
	if old := v.get("srcRect"); old.absent() {
		region = image.Rect(0, 0, v.get("w").length(), v.get("h").length()).Add(v.pair("x", "y"))
	} else { // until 1.0
		var numbers [4]float64
		old.numbers(numbers[:])
		region = image.Rect(0, 0, wholePixels(numbers[2]), wholePixels(numbers[3])).Add(image.Pt(int(numbers[0]), int(numbers[1])))
	}

	uid := v.get("tilesetUid")
	t := r.tilesets[uid.uid()]
	if t == nil {
		uid.expect("the uid of one of the project's tilesets")
		return nil, region
	}
	if t.builtIn {
		return t, region
	}
	r.use(t)
	if t.count == 0 || !region.Min.In(image.Rectangle{Max: t.image.Size}) {
		v.failf("the pixels %v are not in the tileset %q, whose image is %v", region, t.name, t.image.Size)
		return nil, region
	}
	return t, region.Intersect(image.Rectangle{Max: t.image.Size})
}

// tileAt returns the ID of the tile that is nearest to a pixel of the image.
func (t *tileset) tileAt(pixel image.Point) int {
	cell := pixel.Sub(image.Pt(t.padding, t.padding)).Div(t.side + t.spacing)
	column := min(max(cell.X, 0), t.columns-1)
	row := min(max(cell.Y, 0), t.count/t.columns-1)
	return row*t.columns + column
}
