package physics

import (
	"fmt"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/tilemap/testdata/sketch"
	"github.com/colonnade-engine/colonnade/physics/testdata/plaingrid"
)

// BenchmarkMap has ten bodies bounce in caves of two sizes, and in the larger with 100,000 cells dug far from them.
func BenchmarkMap(b *testing.B) {
	var contenders []contender
	large := sketch.Cave(1000)
	for _, c := range []struct {
		name string
		rows []string
		dug  int
	}{{"100", sketch.Cave(100), 0}, {"1000", large, 0}, {"1000-dug", large, 100_000}} {
		r, _ := caveRig(b, engine.Options{Workers: 1}, c.rows, 10, 150)
		ground := r.cells()
		for i := 0; c.dug > 0 && i < 800_000; i += 2 {
			if x, y := i%1000, 200+i/1000; ground.Cell(x, y) != 0 {
				ground.SetCell(x, y, 0)
				c.dug--
			}
		}
		if c.dug > 0 {
			b.Fatal("the cave has too little rock")
		}
		r.run(60)
		defer b.ReportMetric(float64(len(r.encoded())), "B/save-"+c.name)
		contenders = append(contenders, r.contenders(b, c.name)...)
	}
	race(b, 1, contenders...)
}

func (r *mapRig) contenders(b *testing.B, name string) []contender {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	var ring [8]engine.Snapshot
	tick := func() { check(r.app.Tick()) }
	take := func() { check(ring[r.app.Ticks()%8].Take(r.app)) }
	return []contender{
		{"tick-" + name, func() {}, tick},
		{"snapshot-" + name, tick, take},
		{"quick-hash-" + name, tick, func() { _, err := r.app.QuickHashes(); check(err) }},
		{"hash-" + name, tick, func() { _, err := r.app.Hash(); check(err) }},
	}
}

// BenchmarkMapDigging flips a cell beside a body in every tick, and takes a snapshot.
func BenchmarkMapDigging(b *testing.B) {
	for _, side := range []int{100, 1000} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			r, bodies := caveRig(b, engine.Options{Workers: 1}, sketch.Cave(side), 10, 150)
			r.run(60)
			var snapshot engine.Snapshot
			x, y := r.cells().CellAt(r.at(bodies[0]).Vec())
			for b.Loop() {
				r.cells().SetCell(x+4, y, 1-r.cells().Cell(x+4, y))
				if err := r.app.Tick(); err != nil {
					b.Fatal(err)
				}
				if err := snapshot.Take(r.app); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkMapCrowd has 100,000 crowd bodies, a cell wide, walk through the rooms of BenchmarkCrowdGame as tiles and as
// a map, and through caves.
func BenchmarkMapCrowd(b *testing.B) {
	const n = 100_000
	places, width := plaingrid.Scattered(n)
	tiles := crowdApp(1)
	rows := make([]string, int(width))
	for y := range rows {
		row := make([]byte, len(rows))
		for x := range row {
			row[x] = '.'
			if x%32 == 0 || y%32 == 0 {
				row[x] = '#'
				tiles.Sim().Spawn(engine.Position{X: float32(x), Y: float32(y)}, Body{Type: Static}, Collider{Shape: Box(1, 1)})
			}
		}
		rows[y] = string(row)
	}
	inPixels := make([]engine.Vec2, n)
	for i, p := range places {
		inPixels[i] = engine.Vec2{X: 16*p.X + 8, Y: -16*p.Y - 8}
	}
	rooms := newMapRig(b, engine.Options{Workers: 1}, Settings{UnitsPerMetre: 16}, sketch.Map(rows))
	inCave := func(side int) contender {
		r := crowdedCave(b, 1, sketch.Cave(side), n, 48)
		var starts []engine.Position
		bodies := archetype.NewQuery1[engine.Position](r.world, archetype.With[CrowdBody]())
		r.run(10)
		for at := range bodies.All() {
			starts = append(starts, *at)
		}
		reset := func() {
			next := starts
			for at := range bodies.All() {
				*at, next = next[0], next[1:]
			}
		}
		return contender{fmt.Sprint("cave-", side), reset, func() { _ = r.app.Tick() }}
	}
	race(b, n,
		crowdTick(b, "open", crowdApp(1), places, unitCircle, engine.Velocity{X: 3}),
		crowdTick(b, "rooms-of-tiles", tiles, places, unitCircle, engine.Velocity{X: 3}),
		crowdTick(b, "rooms-of-a-map", rooms.app, inPixels, func(int) CrowdBody { return CrowdBody{Radius: 8} }, engine.Velocity{X: 48}),
		inCave(420), inCave(1000))
}
