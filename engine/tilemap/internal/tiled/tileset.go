package tiled

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"slices"
	"sort"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// tileset says where a tileset's tiles are among the map's.
type tileset struct {
	broken       bool // it could not be read, and that has been reported
	first, count int
	ids          []int // a collection's, which rise and may have gaps; nil for a tileset of one picture

	alignment string // of tile objects

	// own holds the tiles' own properties, by their index in the map's tiles. Objects inherit these, and not the tileset's.
	own map[int]mapfile.Properties
}

// index returns the index in the map's tiles of the tile with a local ID, or 0.
func (t *tileset) index(id int) int {
	found := id < t.count
	if t.ids != nil {
		id, found = slices.BinarySearch(t.ids, id)
	}
	if !found {
		return 0
	}
	return t.first + id
}

// tilesetOf returns the tileset of one of the map's tiles, or an empty one for the placeholder.
func (r *reader) tilesetOf(tile int) *tileset {
	if tile == r.placeholder {
		return &tileset{}
	}
	next := sort.Search(len(r.tileRuns), func(i int) bool { return r.tileRuns[i].first > tile })
	return r.tileRuns[next-1]
}

// numbering is how one file numbers its tilesets' tiles: by global IDs, which rise along the list.
type numbering []numberedTileset

type numberedTileset struct {
	firstGID int
	*tileset
}

// cell turns a global ID into a cell with the same flags. If there is no such tile, the cell shows the placeholder, and
// ok is false unless the cause has been reported already.
func (r *reader) cell(numbers numbering, gid mapfile.Cell) (cell mapfile.Cell, ok bool) {
	id := gid.Tile()
	if id == 0 {
		return 0, true
	}
	flags := gid - mapfile.Cell(id)
	if r.result.Grid.Orientation != mapfile.Hexagonal {
		flags &^= mapfile.Turn120
	}
	next := sort.Search(len(numbers), func(i int) bool { return numbers[i].firstGID > id })
	if next > 0 {
		set := numbers[next-1]
		if index := set.index(id - set.firstGID); index != 0 {
			return flags | mapfile.Cell(index), true
		}
		ok = set.broken
	}
	return flags | mapfile.Cell(r.placeholderTile()), ok
}

func errNoTile(gid mapfile.Cell) error {
	return fmt.Errorf("tile number %d is in none of the tilesets", gid.Tile())
}

// readTilesets reads the tilesets that a map or a template lists.
func (r *reader) readTilesets(owner fields, entries iter.Seq[*node]) numbering {
	var numbers numbering
	for entry := range entries {
		f := owner.at(entry)
		firstGID := f.id("firstgid")
		switch {
		case firstGID == 0:
			f.failf("a tileset needs a firstgid of at least 1")
		case f.member("source") != nil:
			numbers = append(numbers, numberedTileset{firstGID, r.externalTileset(f)})
		default:
			set := &tileset{}
			r.readTileset(f, set)
			numbers = append(numbers, numberedTileset{firstGID, set})
		}
	}
	slices.SortStableFunc(numbers, func(a, b numberedTileset) int { return cmp.Compare(a.firstGID, b.firstGID) })
	return numbers
}

func (r *reader) externalTileset(from fields) *tileset {
	path, err := source.Resolve(from.place.File, from.get("source"))
	if from.failed(err) {
		return &tileset{broken: true}
	}
	if set := r.tilesets[path]; set != nil {
		return set
	}
	set := &tileset{}
	r.tilesets[path] = set
	if f, ok := r.open(from, path, "tileset"); ok {
		r.readTileset(f, set)
	} else {
		set.broken = true
	}
	return set
}

// readTileset adds a tileset's tiles to the map's.
func (r *reader) readTileset(f fields, set *tileset) {
	f = f.within("tileset %.40q", f.get("name"))
	set.first = len(r.result.Tiles)
	set.alignment = f.choice("objectalignment", "unspecified",
		"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright")
	common := mapfile.Tile{
		Tileset:    f.get("name"),
		Fit:        f.choice("fillmode", "stretch", "preserve-aspect-fit") != "stretch",
		Offset:     f.child("tileoffset").point("x", "y", 0),
		Opacity:    1,
		Properties: r.properties(f),
	}
	if f.choice("tilerendersize", "tile", "grid") == "grid" {
		common.Size = pointOf(r.result.Grid.CellSize)
	}

	entries := tileEntries(f)
	if f.member("image") != nil {
		set.broken = !r.cutTiles(f, common)
	} else {
		set.ids = r.collectTiles(entries, common)
	}
	set.count = len(r.result.Tiles) - set.first
	r.tileRuns = append(r.tileRuns, set)
	r.describeTiles(f, set, entries)
}

// addTile appends a tile, which the budget has counted.
func (r *reader) addTile(tile mapfile.Tile, id int, region image.Rectangle) {
	tile.ID = id
	tile.Region = region
	tile.Size = cmp.Or(tile.Size, pointOf(region.Size()))
	if tile.Image.Path == "" {
		tile.Image = mapfile.Image{}
		tile.Placeholder = true
	}
	r.result.Tiles = append(r.result.Tiles, tile)
}

// takeTiles counts n tiles like this one.
func (r *reader) takeTiles(f fields, tile *mapfile.Tile, n int) bool {
	return r.take(f, source.Tiles, n) &&
		r.take(f, source.Values, n*(weigh(tile.Properties)+weighText(tile.Tileset, tile.Image.Path)))
}

// cutTiles adds the tiles of a tileset that has one picture, and reports whether it could.
func (r *reader) cutTiles(f fields, tile mapfile.Tile) bool {
	size := f.size("tilewidth", "tileheight")
	margin := f.length("margin")
	spacing := f.length("spacing")
	if size.X == 0 || size.Y == 0 {
		f.failf("its tiles are %d × %d pixels, but must be at least 1 × 1", size.X, size.Y)
		return false
	}
	tile.Image = r.measuredImage(f)
	if tile.Image.Size == (image.Point{}) {
		return false
	}
	// Tiled counts the margin only at the top and on the left, and does not trust the file's columns and tilecount.
	pitch := size.Add(image.Pt(spacing, spacing))
	columns := max(tile.Image.Size.X-margin+spacing, 0) / pitch.X
	rows := max(tile.Image.Size.Y-margin+spacing, 0) / pitch.Y
	if !r.takeTiles(f, &tile, columns*rows) {
		return false
	}
	r.result.Tiles = slices.Grow(r.result.Tiles, columns*rows)
	for id := range columns * rows {
		corner := image.Pt(margin+id%columns*pitch.X, margin+id/columns*pitch.Y)
		r.addTile(tile, id, image.Rectangle{corner, corner.Add(size)})
	}
	return true
}

// collectTiles adds the tiles of a tileset in which each has its own picture, and returns their IDs.
func (r *reader) collectTiles(entries []tileEntry, tile mapfile.Tile) []int {
	var ids []int
	for _, entry := range entries {
		tile.Image = r.measuredImage(entry.fields)
		if !r.takeTiles(entry.fields, &tile, 1) {
			break
		}
		whole := image.Rectangle{Max: cmp.Or(tile.Image.Size, r.result.Grid.CellSize)}
		corner := entry.size("x", "y")
		size := entry.size("width", "height")
		region := image.Rectangle{corner, corner.Add(image.Pt(cmp.Or(size.X, whole.Max.X), cmp.Or(size.Y, whole.Max.Y)))}
		if tile.Image.Path != "" && !region.In(whole) {
			entry.failf("its rectangle %v leaves its picture of %d × %d pixels", region, whole.Max.X, whole.Max.Y)
			tile.Image.Path = ""
		}
		r.addTile(tile, entry.id, region)
		ids = append(ids, entry.id)
	}
	return ids
}

func pointOf(p image.Point) mapfile.Point { return mapfile.Point{X: float32(p.X), Y: float32(p.Y)} }
