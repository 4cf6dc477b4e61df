package tilemap_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/tilemap"
)

// rig is an app whose assets have the file a.tmx. It fails the test if a problem is reported that expect does not take.
type rig struct {
	t        testing.TB
	app      *engine.App
	world    *engine.World
	files    fstest.MapFS
	maps     tilemap.Maps
	problems []string
}

func newRig(t testing.TB, file []byte) *rig { return newRigWith(t, engine.Options{}, file) }

func newRigWith(t testing.TB, options engine.Options, file []byte) *rig {
	r := &rig{t: t, app: engine.New(options), files: fstest.MapFS{"a.tmx": {Data: file}}}
	r.world = r.app.Sim()
	asset.Of(r.app).Mount(r.files)
	asset.Of(r.app).OnError(func(err error) { r.problems = append(r.problems, err.Error()) })
	tilemap.Install(r.app)
	r.maps = tilemap.Of(r.world)
	t.Cleanup(func() { r.expect() })
	return r
}

func (r *rig) spawn(at engine.Position) archetype.Entity {
	return r.world.Spawn(at, tilemap.Map{File: "a.tmx"})
}

func (r *rig) ground() tilemap.Layer { return r.maps.First().Layer("Ground") }

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) run(ticks int) {
	r.t.Helper()
	for range ticks {
		r.must(r.app.Tick())
	}
}

// reload rewrites a.tmx, and runs the tick in which that takes effect.
func (r *rig) reload(file []byte) {
	r.t.Helper()
	r.files["a.tmx"] = &fstest.MapFile{Data: file}
	r.must(data.Reload(r.app))
	r.run(1)
}

func (r *rig) snapshot() *engine.Snapshot {
	r.t.Helper()
	s := new(engine.Snapshot)
	r.must(s.Take(r.app))
	return s
}

func (r *rig) hash() engine.Hash {
	r.t.Helper()
	h, err := r.app.Hash()
	r.must(err)
	return h
}

// expect checks that the problems since the last call contain these texts, one each.
func (r *rig) expect(texts ...string) {
	r.t.Helper()
	ok := len(texts) == len(r.problems)
	for i := 0; ok && i < len(texts); i++ {
		ok = strings.Contains(r.problems[i], texts[i])
	}
	if !ok {
		r.t.Errorf("the problems are:\n%s\nwant:\n%s", strings.Join(r.problems, "\n"), strings.Join(texts, "\n"))
	}
	r.problems = nil
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

func vec(x, y float32) engine.Vec2 { return engine.Vec2{X: x, Y: y} }
