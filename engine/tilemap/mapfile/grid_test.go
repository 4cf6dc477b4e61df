package mapfile_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

type point = mapfile.Point

var (
	square    = mapfile.Grid{CellSize: image.Pt(16, 16)}
	isometric = mapfile.Grid{Orientation: mapfile.Isometric, CellSize: image.Pt(32, 16), OriginX: 96}
	hexagonal = mapfile.Grid{Orientation: mapfile.Hexagonal, CellSize: image.Pt(24, 24), Side: 12}
)

// grids returns every orientation with every stagger, at an even size and an odd one.
func grids() []mapfile.Grid {
	var all []mapfile.Grid
	for orientation := range mapfile.Hexagonal + 1 {
		for variant := range 8 {
			all = append(all, mapfile.Grid{
				Orientation: orientation, CellSize: image.Pt(32+variant/4, 20+variant/4), OriginX: 50,
				StaggerX: variant&1 != 0, StaggerEven: variant&2 != 0, Side: 8,
			})
		}
	}
	return all
}

func TestAPointLiesInTheOutlineOfItsCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range grids() {
		for range 500 {
			p := point{X: random.Float32()*400 - 200, Y: random.Float32()*400 - 200}
			x, y := g.CellAt(p)
			outline := g.AppendOutline(nil, x, y)
			for i, a := range outline {
				b := outline[(i+1)%len(outline)]
				if (b.X-a.X)*(p.Y-a.Y)-(b.Y-a.Y)*(p.X-a.X) < -0.01 {
					t.Fatalf("%+v: %v is outside cell (%d, %d), %v", g, p, x, y, outline)
				}
			}
			if cx, cy := g.CellAt(g.Center(x, y)); cx != x || cy != y {
				t.Fatalf("%+v: the middle of (%d, %d) is in (%d, %d)", g, x, y, cx, cy)
			}
		}
	}
}

func TestAPointThatIsNowhereIsBeyondEveryMap(t *testing.T) {
	for _, g := range grids() {
		for _, v := range []float64{math.NaN(), math.Inf(1), -1e30} {
			x, y := g.CellAt(point{X: float32(v), Y: float32(v)})
			if max(x, -x, y, -y) <= mapfile.MaxCoordinate {
				t.Errorf("%+v: %v is in cell (%d, %d)", g, v, x, y)
			}
		}
	}
}

func TestCorners(t *testing.T) {
	columns := mapfile.Grid{Orientation: mapfile.Staggered, CellSize: image.Pt(32, 16), StaggerX: true, StaggerEven: true}
	for _, c := range []struct {
		grid mapfile.Grid
		x, y int
		want point
	}{
		{square, -1, 2, point{X: -16, Y: 32}},
		{isometric, 0, 0, point{X: 80}},
		{isometric, 2, 1, point{X: 96, Y: 24}},
		{hexagonal, 1, 1, point{X: 36, Y: 18}},
		{hexagonal, 0, -1, point{X: 12, Y: -18}},
		{columns, 2, 1, point{X: 32, Y: 24}},
		{columns, 1, 1, point{X: 16, Y: 16}},
	} {
		if got := c.grid.Corner(c.x, c.y); got != c.want {
			t.Errorf("%+v: the corner of (%d, %d) is %v, not %v", c.grid, c.x, c.y, got, c.want)
		}
	}
}

// corners returns where a transform takes the top left, top right and bottom left corners of a box.
func corners(t mapfile.Transform, width, height float32) []float32 {
	var all []float32
	for _, p := range []point{{}, {X: width}, {Y: height}} {
		p = t.Apply(p)
		all = append(all, p.X, p.Y)
	}
	return all
}

func TestTransforms(t *testing.T) {
	tall := &mapfile.Tile{Region: image.Rect(5, 5, 13, 29), Size: point{X: 8, Y: 24}}
	fitted := &mapfile.Tile{Region: image.Rect(0, 0, 8, 32), Size: point{X: 16, Y: 16}, Fit: true, Offset: point{X: 2}}
	round := &mapfile.Tile{Region: image.Rect(0, 0, 24, 24), Size: point{X: 24, Y: 24}}
	box := &mapfile.Object{Position: point{X: 16}, Size: point{X: 16, Y: 16}}
	standing := &mapfile.Object{Shape: mapfile.TileShape, Position: point{X: 16}, Size: point{X: 16, Y: 24}, Anchor: point{X: 0.5, Y: 1}}
	lying := *standing
	lying.Rotation = -270
	lying.Cell = mapfile.FlipX

	for name, c := range map[string]struct{ got, want []float32 }{
		"a tile stands in its cell": {corners(square.CellTransform(tall, 0, 1, 0), 8, 24), []float32{16, -8, 24, -8, 16, 16}},
		"mirrored":                  {corners(square.CellTransform(tall, mapfile.FlipY, 1, 0), 8, 24), []float32{16, 16, 24, 16, 16, -8}},
		"turned clockwise":          {corners(square.CellTransform(tall, mapfile.FlipDiagonal|mapfile.FlipX, 0, 0), 8, 24), []float32{24, 8, 24, 16, 0, 8}},
		"fitted and moved":          {corners(square.CellTransform(fitted, 0, 0, 0), 8, 32), []float32{7, 0, 11, 0, 7, 16}},
		"a hexagon's half turn":     {corners(hexagonal.CellTransform(round, mapfile.FlipDiagonal|mapfile.Turn120, 0, 0), 24, 24), []float32{24, 24, 0, 24, 24, 0}},
		"a shape lies flat":         {corners(isometric.ObjectTransform(box), 16, 16), []float32{112, 8, 128, 16, 96, 16}},
		"a tile object stands":      {corners(isometric.TileObjectTransform(tall, standing), 8, 24), []float32{104, -16, 120, -16, 104, 8}},
		"mirrored and turned":       {corners(square.TileObjectTransform(tall, &lying), 8, 24), []float32{40, 8, 40, -8, 16, 8}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: the corners are %v, not %v", name, c.got, c.want)
		}
	}
}

func TestRotationIsAsExactAsAFloat32(t *testing.T) {
	for degrees := float32(-800); degrees < 800; degrees += 0.7 {
		got := square.ObjectTransform(&mapfile.Object{Rotation: degrees}).X
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		if math.Abs(float64(got.X)-cos) > 4e-8 || math.Abs(float64(got.Y)-sin) > 4e-8 {
			t.Fatalf("%v° gives %v, not (%v, %v)", degrees, got, cos, sin)
		}
	}
}
