package tilemap_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
)

var everywhere = tilemap.Rect{Min: vec(-1e6, -1e6), Max: vec(1e6, 1e6)}

func edgesOf(in tilemap.Instance) []tilemap.Edge {
	return slices.Collect(in.Outline().Near(everywhere))
}

// spell writes edges in a fixed order, with y down as in the editor.
func spell(edges []tilemap.Edge) string {
	var words []string
	for _, e := range edges {
		words = append(words, fmt.Sprintf("%v,%v>%v,%v", e.From.X, 0-e.From.Y, e.To.X, 0-e.To.Y))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func TestOutlines(t *testing.T) {
	const solid = `<property name="solid" type="bool" value="true"/>`
	const square = "0,0>0,16 0,16>16,16 16,0>0,0 16,16>16,0"
	blank := []string{"..."}
	object := func(attributes, body string) string {
		return sketch.Objects(`<object id="1" ` + attributes + `><properties>` + solid + `</properties>` + body + `</object>`)
	}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"a row merges":    {sketch.Map([]string{"###"}), "0,0>0,16 0,16>48,16 48,0>0,0 48,16>48,0"},
		"slopes join":     {sketch.Map([]string{`/#\`}), "0,16>48,16 16,0>0,16 32,0>16,0 48,16>32,0"},
		"a half tile":     {sketch.Map([]string{"#_"}), "0,0>0,16 0,16>32,16 16,0>0,0 16,8>16,0 32,16>32,8 32,8>16,8"},
		"a platform":      {sketch.Map([]string{"#=="}), "0,0>0,16 0,16>16,16 16,0>0,0 16,16>16,0 48,0>16,0"},
		"two materials":   {sketch.Map([]string{"#f"}), "0,0>0,16 0,16>16,16 16,0>0,0 16,16>32,16 32,0>16,0 32,16>32,0"},
		"two categories":  {sketch.Map([]string{"#^"}), "0,0>0,16 0,16>16,16 16,0>0,0 16,0>16,16 16,16>16,0 16,16>32,16 32,0>16,0 32,16>32,0"},
		"plain tiles":     {sketch.Map([]string{`"~`}), ""},
		"two layers":      {sketch.Map([]string{"#"}, sketch.Layer(`name="Top"`, "", []string{"#"})), square},
		"a solid layer":   {sketch.Map(blank, sketch.Layer(`name="Top" visible="0"`, solid, []string{`"..`})), square},
		"a layer's name":  {sketch.Map(blank, sketch.Layer(`name="Collisions"`, "", []string{`"..`})), square},
		"a layer's shift": {sketch.Map(blank, sketch.Layer(`name="Top" offsetx="-16"`, "", []string{".#."})), square},
		"a backdrop":      {sketch.Map(blank, sketch.Layer(`name="Far" parallaxx="0.5"`, "", []string{"###"})), ""},
		"a layer's veto":  {sketch.Map(blank, sketch.Layer(`name="Back"`, strings.Replace(solid, "true", "false", 1), []string{"###"})), ""},
		"a turned object": {sketch.Map(blank, object(`x="16" width="16" height="16" rotation="90"`, "")), square},
		"an overlap":      {sketch.Map([]string{"#.."}, object(`x="8" width="20" height="16"`, "")), "0,0>0,16 0,16>28,16 28,0>0,0 28,16>28,0"},
		"a line":          {sketch.Map(blank, object(`x="4" y="4"`, `<polyline points="0,0 10,0 10,5"/>`)), "14,4>14,9 4,4>14,4"},
		"a tile object":   {sketch.Map(blank, sketch.Objects(`<object id="1" gid="2" y="32" width="32" height="32"/>`)), "0,32>32,32 32,0>0,32 32,32>32,0"},
		"a diamond":       {sketch.Shaped(`orientation="isometric"`, []string{"##"}), "0,8>16,24 16,24>24,16 24,16>8,0 8,0>0,8"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.file)
			r.spawn(engine.Position{})
			r.run(1)
			equal(t, "the outline", spell(edgesOf(r.maps.First())), c.want)
		})
	}
}

var orientations = []string{
	`orientation="orthogonal"`,
	`orientation="isometric"`,
	`orientation="staggered" staggeraxis="y" staggerindex="odd"`,
	`orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8"`,
}

// The outline of any heap of tiles is closed, has the solid on its left, and is the same after edits as from scratch.
func TestOutlinesOfRandomCells(t *testing.T) {
	const side = 20
	blank := slices.Repeat([]string{strings.Repeat(".", side)}, side)
	tiles := []mapfile.Cell{0, 0, 0, 1, 1, 1, 2, 6, 7}
	for _, orientation := range orientations {
		r := newRig(t, sketch.Shaped(orientation, blank))
		mended, _ := r.maps.Get(r.spawn(engine.Position{}))
		fresh, _ := r.maps.Get(r.spawn(engine.Position{}))
		random := rand.New(rand.NewPCG(1, 2))
		for i := range 900 {
			cell := tiles[random.IntN(len(tiles))] | mapfile.Cell(random.IntN(8))*mapfile.FlipDiagonal
			if cell.Tile() == 0 {
				cell = 0
			}
			x, y := random.IntN(side), random.IntN(side)
			mended.Layer("Ground").SetCell(x, y, cell)
			fresh.Layer("Ground").SetCell(x, y, cell)
			if i > 880 {
				edgesOf(mended)
			}
		}
		edges := edgesOf(mended)
		if !slices.Equal(edges, edgesOf(fresh)) {
			t.Errorf("%s: the mended outline differs from a fresh one", orientation)
		}
		checkOutline(t, orientation, mended, edges)
	}
}

func checkOutline(t *testing.T, name string, in tilemap.Instance, edges []tilemap.Edge) {
	t.Helper()
	covered := func(p engine.Vec2) bool { return len(slices.Collect(in.Outline().Covering(p))) > 0 }
	for _, e := range edges {
		along := e.To.Sub(e.From)
		left := vec(-along.Y, along.X).Normalized().Mul(0.01)
		middle := e.From.Lerp(e.To, 0.43) // another solid may touch the very middle with a corner
		if along.Len() > 0.5 && (!covered(middle.Add(left)) || covered(middle.Sub(left))) {
			t.Errorf("%s: the solid is not on the left of %v", name, e)
		}
		continues := func(next tilemap.Edge) bool { return next.From.Sub(e.To).Len() < 0.1 }
		if !slices.ContainsFunc(edges, continues) {
			t.Errorf("%s: no edge goes on from %v", name, e)
		}
		exact := strings.Contains(name, "hexagonal") || slices.ContainsFunc(edges, func(next tilemap.Edge) bool {
			return next.From == e.To && next.To.Sub(next.From).Normalized().Sub(e.After.Sub(e.To)).Len() < 0.01
		})
		if !exact { // tiles that are turned by 60° cross at odd points
			t.Errorf("%s: After does not lead along the edge that follows %v", name, e)
		}
	}
}

func TestDiggingTracesOnlyTheNeighbourhood(t *testing.T) {
	r := newRig(t, sketch.Map(sketch.Cave(64)))
	r.spawn(engine.Position{})
	outline := r.maps.First().Outline()
	regions := outline.Regions(everywhere)
	firstEdges := func() (all []*tilemap.Edge) {
		for i := range regions.Dx() * regions.Dy() {
			var first *tilemap.Edge
			if edges := outline.Region(regions.Min.X+i%regions.Dx(), regions.Min.Y+i/regions.Dx()); len(edges) > 0 {
				first = &edges[0]
			}
			all = append(all, first)
		}
		return all
	}
	before := firstEdges()
	r.ground().SetCell(20, 20, 1-r.ground().Cell(20, 20))
	traced := 0
	for i, first := range firstEdges() {
		if first != before[i] {
			traced++
		}
	}
	equal(t, "the number of regions traced again", traced, 1)
}
