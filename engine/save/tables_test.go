package save_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestSQLiteCanQueryASave(t *testing.T) {
	needsProcess(t)
	type (
		Player struct {
			Seat   int
			Goal   engine.Vec2
			Marker struct{}
			Rival  archetype.Entity
			Items  []int
			x, X   bool
			Slot   string
		}
		Gold uint32
	)
	app := engine.New(engine.Options{Seed: 9})
	w := app.Sim()
	archetype.NewSpawner3[Player, Gold, Asleep](w)
	w.Despawn(w.Spawn())
	first := w.Spawn(Player{Seat: 1, x: false, X: true, Slot: "left"}, engine.Position{X: 1.5, Y: -2}, Gold(7))
	w.Spawn(Player{Seat: 2, Goal: engine.Vec2{Y: 4}, Rival: first}, engine.Position{X: 3}, Asleep{})
	path := newPath(t)
	must(t, trySave(path, app, "last"))
	must(t, trySave(path, app, "other"))

	for script, want := range map[string]string{
		"SELECT Seat, Position.X, Y FROM Player JOIN Position USING (slot, entity) WHERE slot = 'last' ORDER BY Seat": "1|1.5|-2.0\n2|3.0|0.0",
		"SELECT group_concat(name) FROM pragma_table_info('Player')":                                                  "slot,ordinal,entity,Seat,Goal.X,Goal.Y,Rival,Items,x,X_2,Slot_2",
		`SELECT DISTINCT "Goal.Y", Rival, typeof(Items) FROM Player WHERE Seat = 2`:                                   "4.0|4294967297|blob",
		"SELECT DISTINCT entity, value, x, X_2, Slot_2 FROM Gold JOIN Player USING (slot, entity)":                    "4294967297|7|0|1|left",
		"SELECT DISTINCT entity FROM Asleep":                                                                          "2",
		"SELECT slot, game, ticks, seed, tick_rate, entities FROM colonnade_slots WHERE date(saved) NOT NULL":         "last|test game|0|9|60|2\nother|test game|0|9|60|2",
		"SELECT count(*) FROM colonnade_entities":                                                                     "4",
		"SELECT DISTINCT component FROM colonnade_tables WHERE name = 'Position'":                                     "github.com/colonnade-engine/colonnade/engine.Position",
		"PRAGMA application_id; PRAGMA user_version; PRAGMA integrity_check":                                          fmt.Sprint(0x436f6c6e, "\n1\nok"),
	} {
		equal(t, script, query(t, path, script), want)
	}
}

func storedAs[T any](t *testing.T, values []T, want string) {
	t.Helper()
	build := func() *engine.App {
		app := having(values[0], "Thing")
		for _, value := range values[1:] {
			app.Sim().Spawn(value)
		}
		return app
	}
	path := newPath(t)
	must(t, trySave(path, build(), "a"))
	comesBack(t, path, "a", build)
	equal(t, "the cells", strings.ReplaceAll(query(t, path, "SELECT iif(typeof(value) = 'real', 'real', quote(value)) FROM Thing"), "\n", " "), want)
}

func TestValuesThatSQLiteWouldLose(t *testing.T) {
	needsProcess(t)
	f32 := math.Float32frombits
	f64 := math.Float64frombits
	storedAs(t, []float64{f64(1 << 63), 3, f64(1), math.MaxFloat64, math.Inf(1), math.Inf(-1), f64(0x7ff0<<48 | 1), f64(0xfff8<<48 | 2)},
		"real real real real real real X'010000000000F07F' X'020000000000F8FF'")
	storedAs(t, []float32{f32(1 << 31), 0.1, f32(1), f32(0xff80 << 16), f32(0x7f80<<16 | 1), f32(0xffc0<<16 | 2)},
		"real real real real X'0100807F' X'0200C0FF'")
	storedAs(t, []uint64{0, math.MaxInt64, 1 << 63, math.MaxUint64}, "0 9223372036854775807 '9223372036854775808' '18446744073709551615'")
	storedAs(t, []int64{math.MinInt64, math.MaxInt64}, "-9223372036854775808 9223372036854775807")
	storedAs(t, []bool{false, true}, "0 1")
	storedAs(t, []string{"", "007", "1e3", "2001-02-03 04:05:06", "\ufeffü'", "a\x00b", "\xff"},
		"'' '007' '1e3' '2001-02-03 04:05:06' '\ufeffü''' X'610062' X'FF'")
	storedAs(t, [][2]int8{{-1, 1}}, "X'0102'")
}

func TestAWideTypeIsOneColumn(t *testing.T) {
	needsProcess(t)
	type (
		ten     struct{ A, B, C, D, E, F, G, H, I, J int8 }
		hundred struct{ A, B, C, D, E, F, G, H, I, J ten }
		widest  struct{ A, B, C, D, E hundred }
		wider   struct {
			widest
			Last int8
		}
	)
	for columns, build := range map[string]func() *engine.App{
		"503": func() *engine.App { return having(widest{E: hundred{J: ten{J: 1}}}, "Wide") },
		"4":   func() *engine.App { return having(wider{Last: 1}, "Wide") },
	} {
		path := newPath(t)
		must(t, trySave(path, build(), "a"))
		comesBack(t, path, "a", build)
		equal(t, "the columns", query(t, path, "SELECT count(*) FROM pragma_table_info('Wide')"), columns)
	}
}

func TestStateComesInPieces(t *testing.T) {
	needsProcess(t)
	build := func() *engine.App { return having([]string{strings.Repeat("abc", 1<<20)}, "Book") }
	path := newPath(t)
	must(t, trySave(path, build(), "a"))
	comesBack(t, path, "a", build)
	equal(t, "the pieces", query(t, path, "SELECT count(*), max(length(piece)) FROM colonnade_state"), "4|1048576")
}

func TestNamesStayText(t *testing.T) {
	needsProcess(t)
	type Keywords struct{ Select, From, Table, Rowid, Entity, Ordinal, Null, Über, über int }
	path := newPath(t)
	count := 0
	must(t, trySave(path, village(t, 1, 1), "village"))
	edit(t, path, "CREATE TABLE notes (note); INSERT INTO notes VALUES ('mine')")
	for _, name := range []string{
		`x"); DROP TABLE colonnade_slots; --`, `'; DELETE FROM colonnade_state; --`, "colonnade_slots", "SQLite_master", "pragma_table_list",
		"json_each", "NOTES", "villager", "?1", "[a]`b`", "main.", "t", " ", strings.Repeat("é", 100),
	} {
		build := func() *engine.App { return having(Keywords{1, 2, 3, 4, 5, 6, 7, 8, 9}, name) }
		must(t, trySave(path, build(), name))
		comesBack(t, path, name, build)
		count++
	}
	long := func() *engine.App { return having(Keywords{}, "a\x00\xff"+strings.Repeat("é", 2000)) }
	must(t, trySave(path, long(), "long"))
	comesBack(t, path, "long", long)

	holds(t, path, "village", hashOf(t, village(t, 1, 1)))
	equal(t, "the rest", query(t, path, "SELECT note, (SELECT count(*) FROM colonnade_slots) FROM notes"), fmt.Sprint("mine|", count+2))
}

// Go allows no such field, but a file can name one.
func TestFieldNamesInAFileStayText(t *testing.T) {
	type Victim struct{ Fxxxxxxxxxxxxxxxxxxxxxxxxxxx int }
	const attack = `" FROM "Victim" AS t LIMIT 0;`
	name := reflect.TypeFor[Victim]().Field(0).Name
	path := newPath(t)
	must(t, trySave(path, having(Victim{1}, "Victim"), "a"))
	edit(t, path, "UPDATE colonnade_slots SET checksum = NULL")
	replaceState(t, path, name, attack[:len(name)])
	mentions(t, tryLoad(path, having(Victim{}, "Victim"), "a"), "damaged", "no such column: t."+attack[:len(name)])
}

func TestEditingASave(t *testing.T) {
	needsProcess(t)
	path := newPath(t)
	must(t, trySave(path, village(t, 1, 1), "a"))
	app := newVillage()
	query(t, path, "UPDATE Position SET X = 3, Y = 0.1; UPDATE Villager SET Name = 'Ann'; CREATE INDEX mine ON Villager (Name)")
	mentions(t, tryLoad(path, app, "a"), "checksum is wrong", "NULL")

	query(t, path, "UPDATE colonnade_slots SET checksum = NULL")
	must(t, tryLoad(path, app, "a"))
	for v, p := range archetype.NewQuery2[Villager, engine.Position](app.Sim()).All() {
		equal(t, "the villager", []any{v.Name, *p}, []any{"Ann", engine.Position{X: 3, Y: 0.1}})
	}
	equal(t, "entities", app.Sim().Len(), 2)

	query(t, path, "UPDATE Villager SET Age = 300")
	mentions(t, tryLoad(path, app, "a"), "lost", "Villager.Age", "nearest")

	query(t, path, "CREATE VIEW years AS SELECT Age FROM Villager")
	must(t, trySave(path, app, "a"))
	equal(t, "the user's view", query(t, path, "SELECT * FROM years"), "255")
}

func TestANumberedTableHasNoReservedName(t *testing.T) {
	build := func() *engine.App {
		app := having(Year(1), "a.SQLite")
		archetype.Register[Asleep](app.Sim().World, "b.SQLite")
		app.Sim().Spawn(Asleep{})
		return app
	}
	path := newPath(t)
	must(t, trySave(path, build(), "a"))
	comesBack(t, path, "a", build)
}

// Another slot keeps the altered table in the file.
func TestASaveAvoidsATableThatWouldNotGiveItBack(t *testing.T) {
	type (
		Before struct{ HP int }
		After  struct{ HP, Mana int }
	)
	build := func() *engine.App { return having(After{1, 2}, "Stats") }
	for _, script := range []string{
		"ALTER TABLE Stats ADD COLUMN Twice AS (2 * HP)",
		"ALTER TABLE Stats ADD COLUMN mana TEXT",
	} {
		path := newPath(t)
		must(t, trySave(path, having(Before{1}, "Stats"), "old"))
		edit(t, path, script)
		must(t, trySave(path, build(), "new"))
		comesBack(t, path, "new", build)
	}
}
