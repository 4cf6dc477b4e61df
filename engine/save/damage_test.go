package save_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/save"
)

// refused checks that a file gives a live game an error and nothing else.
func refused(t *testing.T, path string, live *engine.App, want ...string) {
	t.Helper()
	before := hashOf(t, live)
	mentions(t, tryLoad(path, live, "a"), append(want, path)...)
	equal(t, "the hash after an error", hashOf(t, live), before)
}

// unharmed checks that a file can be neither loaded nor saved to, and is left as it was.
func unharmed(t *testing.T, path string, live *engine.App, want ...string) {
	t.Helper()
	before := contentOf(t, path)
	refused(t, path, live, want...)
	mentions(t, trySave(path, live, "a"), want...)
	equal(t, "the file is as it was", bytes.Equal(contentOf(t, path), before), true)
}

func villageFile(t testing.TB, n int) []byte {
	path := newPath(t)
	must(t, trySave(path, village(t, 1, n), "a"))
	return contentOf(t, path)
}

func TestTruncatedFiles(t *testing.T) {
	whole := villageFile(t, 40)
	path := newPath(t)
	live := village(t, 2, 1)
	lengths := []int{1, 2, 15, 16, 17, 28, 72, 99, 100, 101, 512, len(whole) - 1}
	for n := 4096; n < len(whole); n += 4096 {
		lengths = append(lengths, n, n+1, n+2000)
	}
	for _, n := range lengths {
		must(t, os.WriteFile(path, whole[:n], 0o600))
		unharmed(t, path, live, "truncated")
	}
}

func TestFilesThatAreNotThisGames(t *testing.T) {
	live := village(t, 2, 1)
	for _, content := range []string{"x", "some text\n", strings.Repeat("\x00", 8192), "Colonnade replay\n\x01" + strings.Repeat("abc", 999)} {
		path := newPath(t)
		must(t, os.WriteFile(path, []byte(content), 0o600))
		unharmed(t, path, live, "not a Colonnade save file")
	}
	refused(t, t.TempDir(), live, "not a Colonnade save file")

	for _, script := range []string{"CREATE TABLE contacts (name)", "PRAGMA application_id = 5"} {
		path := newPath(t)
		edit(t, path, script)
		unharmed(t, path, live, "another program's SQLite database")
	}

	whole := villageFile(t, 1)
	for script, want := range map[string]string{
		"PRAGMA user_version = 2":                      "newer version of the engine: its format is 2, and this program reads up to 1",
		"PRAGMA user_version = 0":                      "damaged",
		"UPDATE colonnade_slots SET game = 'patience'": `belongs to the game "patience", not "test game"`,
		"UPDATE colonnade_slots SET tick_rate = 1001":  "out of range",
		"UPDATE colonnade_slots SET ticks = -1":        "damaged",
		"DROP TABLE colonnade_state":                   `"colonnade_state" is missing`,
	} {
		path := newPath(t)
		must(t, os.WriteFile(path, whole, 0o600))
		edit(t, path, script)
		unharmed(t, path, live, want)
	}
}

func TestEditsAreCheckedWithoutAChecksum(t *testing.T) {
	const endless = "WITH RECURSIVE c(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM c) "
	whole := villageFile(t, 3)
	path := newPath(t)
	live := village(t, 2, 1)
	for script, want := range map[string]string{
		"UPDATE Position SET X = 'left'":                                      `the column "X" holds "left"`,
		"UPDATE Position SET X = NULL":                                        `the column "X"`,
		"UPDATE Villager SET Age = -1":                                        `the column "Age"`,
		"UPDATE Villager SET Tools = x'ffffff7f'":                             "the number of an object",
		"UPDATE Villager SET Mood = x'7f'":                                    `the column "Mood"`,
		"UPDATE Position SET entity = 9999 WHERE ordinal = 1":                 "e9999v1 twice, or it is not alive",
		"UPDATE colonnade_entities SET entity = 4000000000":                   "entity index 4000000000",
		"DELETE FROM colonnade_entities WHERE ordinal = 1":                    "entity index",
		"DELETE FROM Villager WHERE ordinal = 1":                              "change stamps",
		"UPDATE Asleep SET entity = 'one'":                                    "no integer",
		"UPDATE Asleep SET ordinal = 0.5":                                     "out of order",
		"DELETE FROM colonnade_state":                                         "state is missing",
		"UPDATE colonnade_slots SET tick_rate = 30":                           "tick rates 30 and 60",
		"ALTER TABLE Position DROP COLUMN Y":                                  "no such column",
		"UPDATE colonnade_tables SET name = 'Villager'":                       "damaged",
		"UPDATE colonnade_tables SET name = 'Position' WHERE name = 'Asleep'": "no table of its own",

		// A file's own SQL is never run.
		"DROP TABLE Asleep; CREATE VIEW Asleep AS " + endless + "SELECT 'a' slot, n ordinal, 1 entity FROM c": "not a plain table",
		"ALTER TABLE Position DROP COLUMN Y; ALTER TABLE Position ADD COLUMN Y AS (0.0)":                      "not a plain table",
		"CREATE VIEW pragma_table_list AS " + endless + "SELECT 'table' type FROM c":                          "altered",
	} {
		must(t, os.WriteFile(path, whole, 0o600))
		edit(t, path, "UPDATE colonnade_slots SET checksum = NULL; "+script)
		refused(t, path, live, "damaged", want)
	}

	must(t, os.WriteFile(path, whole, 0o600))
	edit(t, path, "CREATE TRIGGER spin AFTER DELETE ON colonnade_slots BEGIN "+endless+"SELECT count(*) FROM c; END")
	mentions(t, trySave(path, live, "a"), "altered")
	holds(t, path, "a", hashOf(t, village(t, 1, 3)))
}

func TestRowsAreNeverMuchLargerThanTheFile(t *testing.T) {
	path := newPath(t)
	must(t, trySave(path, having(Villager{}, "Villager"), "a"))
	edit(t, path, `
		WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 400)
		INSERT INTO Villager SELECT slot, n, entity, Name, Age, Home, Tools, Mood FROM Villager, c;
		ALTER TABLE Villager DROP COLUMN Name;
		ALTER TABLE Villager ADD COLUMN Name DEFAULT '`+strings.Repeat("a", 50_000)+"'")
	refused(t, path, village(t, 2, 1), "damaged", "times the size of the file")
}

// inUse lists the offsets that are not in a long run of zeros.
func inUse(file []byte) (offsets []int) {
	for i := range file {
		if slices.Max(file[max(0, i-4):min(len(file), i+4)]) != 0 {
			offsets = append(offsets, i)
		}
	}
	return offsets
}

var causes = regexp.MustCompile(`damaged|not a Colonnade save|newer version|belongs to the game|no such save`)

func TestAFlippedBitNeverLoadsAnotherGame(t *testing.T) {
	whole := villageFile(t, 5)
	want := hashOf(t, village(t, 1, 5))
	live := village(t, 2, 1)
	offsets := inUse(whole)
	random := rand.New(rand.NewPCG(1, 1))
	failures := 0
	flips := 200
	if testing.Short() {
		flips = 40
	}
	for range flips {
		flipped := slices.Clone(whole)
		at := offsets[random.IntN(len(offsets))]
		before := hashOf(t, live)
		flipped[at] ^= 1 << random.IntN(8)
		file, err := save.OpenFS(fstest.MapFS{"f": {Data: flipped}}, "f", game)
		if err == nil {
			_, err = file.Load(live, "a")
		}
		switch {
		case err == nil: // the bit meant nothing
			equal(t, fmt.Sprint("the hash with a flip at ", at), hashOf(t, live), want)
			must(t, live.Tick())
		case !causes.MatchString(err.Error()) || hashOf(t, live) != before:
			t.Fatalf("a flip at %d: %v", at, err)
		default:
			failures++
		}
	}
	if failures < flips/2 {
		t.Errorf("only %d of %d flips were noticed", failures, flips)
	}
}

func TestSavingSparesTheSoundSlotsOfADamagedFile(t *testing.T) {
	path := newPath(t)
	app := village(t, 1, 100)
	must(t, trySave(path, app, "a"))

	// The list of free pages now has the last page, which is in use.
	const pageSize, firstFree, freePages = 4096, 32, 36
	file := contentOf(t, path)
	last := uint32(len(file) / pageSize)
	trunk := make([]byte, pageSize)
	binary.BigEndian.PutUint32(trunk[4:], 1)
	binary.BigEndian.PutUint32(trunk[8:], last)
	for at, value := range map[int]uint32{28: last + 1, firstFree: last + 1, freePages: 2} {
		binary.BigEndian.PutUint32(file[at:], value)
	}
	must(t, os.WriteFile(path, append(file, trunk...), 0o600))

	mentions(t, trySave(path, village(t, 2, 100), "b"), "damaged", "save to another file")
	holds(t, path, "a", hashOf(t, app))
}

// stateIn finds a small slot's state, which lies whole in one page.
func stateIn(t testing.TB, file []byte) (start, end int) {
	start = bytes.Index(file, []byte("Colonnade snapshot\n"))
	for end = start + 4; archive.Checksum(0, file[start:end-4]) != binary.LittleEndian.Uint32(file[end-4:]); end++ {
		if end == len(file) {
			t.Fatal("the state is not in one piece")
		}
	}
	return start, end
}

func reseal(state []byte) {
	binary.LittleEndian.PutUint32(state[len(state)-4:], archive.Checksum(0, state[:len(state)-4]))
}

func replaceState(t *testing.T, path, old, replacement string) {
	file := contentOf(t, path)
	start, end := stateIn(t, file)
	copy(file[start:end], strings.Replace(string(file[start:end]), old, replacement, 1))
	reseal(file[start:end])
	must(t, os.WriteFile(path, file, 0o600))
}

func TestANewerSlot(t *testing.T) {
	path := newPath(t)
	must(t, trySave(path, village(t, 1, 1), "a"))
	replaceState(t, path, "snapshot\n\x01", "snapshot\n\x03")
	refused(t, path, village(t, 2, 1), "newer version of the engine")
}

// FuzzLoad reads any file, with and without SQLite. Random bytes seldom make a database, so an empty one stands for a sound
// save, of which each three bytes of edits replace one. Neither of that save's checksums guards it.
func FuzzLoad(f *testing.F) {
	path := newPath(f)
	must(f, trySave(path, village(f, 1, 3), "a"))
	edit(f, path, "UPDATE colonnade_slots SET checksum = NULL, saved = '2001-02-03T04:05:06Z'; VACUUM")
	sound := contentOf(f, path)
	offsets := inUse(sound)
	start, end := stateIn(f, sound)

	f.Add([]byte{}, []byte{})
	f.Add(sound[:200], []byte{})
	f.Add(contentOf(f, "testdata/v1.plain"), []byte{})
	for i := 0; i < len(offsets); i += len(offsets) / 20 {
		f.Add([]byte{}, []byte{byte(i), byte(i >> 8), 1})
	}
	f.Fuzz(func(t *testing.T, data, edits []byte) {
		if len(data) == 0 {
			for data = slices.Clone(sound); len(edits) >= 3; edits = edits[3:] {
				data[offsets[int(binary.LittleEndian.Uint16(edits))%len(offsets)]] = edits[2]
			}
			reseal(data[start:end])
		}
		if file, err := save.OpenFS(fstest.MapFS{"f": {Data: data}}, "f", game); err == nil {
			loadsWholeOrNotAtAll(t, file)
		}
		if file, err := save.OpenWithoutSQLite(data, game); err == nil {
			loadsWholeOrNotAtAll(t, file)
		}
	})
}

func loadsWholeOrNotAtAll(t *testing.T, file *save.File) {
	app := village(t, 2, 1)
	before := hashOf(t, app)
	if _, err := file.Load(app, "a"); err != nil {
		equal(t, "the hash after an error", hashOf(t, app), before)
		return
	}
	must(t, app.Tick())
	level, _, err := file.Level(app, "a")
	must(t, err)
	app.Sim().SpawnLevel(level)
	must(t, app.Sim().Validate())
}
