package savetest

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"errors"
	"flag"
	"hash/crc32"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/save"
	"github.com/colonnade-engine/colonnade/physics"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// A format that has been released keeps its sample for ever. A new format adds one, and becomes the latest.
const latestSample = "testdata/format1.db"

var rewrite = flag.Bool("rewrite", false, "write "+latestSample+" afresh; never once its format has been released")

// visitedMuseum is the game in the samples.
func visitedMuseum(t testing.TB) *engine.App {
	g := enginetest.New(t, newMuseum(7))
	g.Press(1, 0)
	g.Step(8)
	return g.App
}

func writeSample(t *testing.T) {
	if err := os.Remove(latestSample); !errors.Is(err, fs.ErrNotExist) {
		must(t, err)
	}
	saveTo(t, latestSample, visitedMuseum(t))
	db, err := sql.Open("sqlite", latestSample)
	must(t, err)
	_, err = db.ExecContext(t.Context(), "PRAGMA page_size = 512; VACUUM") // to keep it small
	must(t, errors.Join(err, db.Close()))
}

func TestEverySampleLoads(t *testing.T) {
	if *rewrite {
		writeSample(t)
	}
	samples, err := fs.Glob(os.DirFS("."), "testdata/format*.db")
	must(t, err)
	equal(t, "the latest is among the samples", slices.Contains(samples, latestSample), true)
	t.Run("never saved", func(t *testing.T) {
		app := visitedMuseum(t)
		checkFuture(t, enginetest.New(t, app), checkValues(t, app))
	})
	for _, name := range samples {
		t.Run(name, func(t *testing.T) {
			file, err := save.OpenFS(os.DirFS("."), name, game)
			must(t, err)
			app := newMuseum(0)
			losses, err := file.Load(app, slot)
			must(t, err)
			equal(t, "losses", losses, nil)
			g := enginetest.New(t, app)
			checkFuture(t, g, checkValues(t, app))
		})
	}
}

func checkValues(t *testing.T, app *engine.App) map[Label]archetype.Entity {
	w := app.Sim()
	named := map[Label]archetype.Entity{}
	for row := range archetype.NewQuery1[Label](w, archetype.Read[Label](), archetype.IncludeDisabled()).Rows() {
		named[*row.Get()] = row.Entity()
	}
	equal(t, "tick, seed and entities", []uint64{app.Ticks(), app.Seed(), uint64(w.Len())}, []uint64{8, 7, 16})

	got, _ := archetype.Of[Exhibit](w).Value(named["vase"])
	want := exhibit(named["hall"])
	equal(t, "the exhibit's digest", digest(t, got), digest(t, want))
	equal(t, "what a digest does not tell", []any{got.None, got.Empty, got.Times[1].Hour(), got.Times[2].Hour()}, []any{want.None, want.Empty, 6, 5})

	equal(t, "the guards", slices.Collect(archetype.RelationOf[Guards](w).Sources(named["vase"])), []archetype.Entity{named["second"], named["first"]})
	dusty := archetype.Of[Dusty](w)
	equal(t, "the switches", []bool{dusty.Has(named["vase"]), dusty.Enabled(named["vase"]), w.Enabled(named["stored"])}, []bool{true, false, false})
	equal(t, "the settings of physics", *engine.Resource[physics.Settings](w), physics.Settings{VelocityIterations: 5})
	equal(t, "the trolley", *archetype.Of[engine.Position](w).Get(named["trolley"]), engine.Position{X: 8.0 / 64})
	_, hinged := physics.SpaceOf(w).Joint(named["hinge"])
	equal(t, "the hinge is at work", hinged, true)
	return named
}

// checkFuture finds the state that has no getter, by what the game does next.
func checkFuture(t *testing.T, g *enginetest.Game, named map[Label]archetype.Entity) {
	journal := engine.Resource[Journal](g.Sim())
	equal(t, "the journal's last line", (*journal)[len(*journal)-1], "8 ticket e17v1 214")
	*journal = nil
	g.Press(1, 1)
	g.Step(2)
	equal(t, "the trolley", *archetype.Of[engine.Position](g.Sim()).Get(named["trolley"]), engine.Position{X: 10.0 / 64})
	g.Sim().Despawn(named["trolley"])
	g.Step(1)
	equal(t, "the journal", *journal, Journal{
		"9 pressed 2 released 1",
		"10 swept e13v1", "10 swept e15v1", "10 swept e16v1", "10 swept e13v2",
		"10 changed second", "10 changed first", "10 round of second", "10 round of first",
		"11 bell 9", "11 bell 10", "11 bell 11", "11 ticket e18v1 530", "11 ticket e13v3 114", "11 ticket e16v2 192", "11 end e7v1 e8v1",
	})
}

func digest[T any](t *testing.T, value T) uint64 {
	plan, err := deep.For(reflect.TypeFor[T]())
	must(t, err)
	var h deep.Hasher
	must(t, h.Values(plan, unsafe.Pointer(&value), 1))
	return h.Sum()
}

func encode(t testing.TB, app *engine.App) []byte {
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))
	data, err := snapshot.Encode()
	must(t, err)
	return data
}

// FuzzDecode gives its input the checksum that it needs. Whatever decodes must be a sound game.
func FuzzDecode(f *testing.F) {
	for _, app := range []*engine.App{newMuseum(1), visitedMuseum(f)} {
		data := encode(f, app)
		data = data[:len(data)-4]
		f.Add(data)
		for at := 20; at < len(data); at += len(data) / 10 {
			spoilt := bytes.Clone(data)
			spoilt[at]++
			f.Add(spoilt)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = binary.LittleEndian.AppendUint32(slices.Clip(data), crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
		app := newMuseum(1)
		before := hashOf(t, app)
		var snapshot engine.Snapshot
		_, err := snapshot.Decode(app, data)
		if err == nil {
			err = snapshot.Restore(app)
		}
		if err != nil {
			equal(t, "the hash after an error", hashOf(t, app), before)
			return
		}
		must(t, app.Sim().Validate())

		must(t, snapshot.Take(app))
		data, err = snapshot.Encode()
		if err != nil && diverged.MatchString(err.Error()) {
			return // such a state is read, and not written
		}
		must(t, err)
		again := newMuseum(2)
		_, err = snapshot.Decode(again, data)
		must(t, errors.Join(err, snapshot.Restore(again)))
		equal(t, "the hash after a second trip", hashOf(t, again), hashOf(t, app))

		level, err := snapshot.Level()
		must(t, err)
		again.Sim().SpawnLevel(level)
		_ = app.Tick() // the game's own values may make no sense to it
		must(t, errors.Join(app.Sim().Validate(), again.Sim().Validate()))
	})
}
