package engine_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"unique"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

// These test and measure the encoding and hashing of large values that many entities share.

// Scroll has each kind of value that entities can share.
type Scroll struct {
	Number int
	Text   string
	Handle unique.Handle[string]
	Boxed  any
	Slice  []byte
	Map    map[int]string
	Array  *[300]int8
}

var lore = strings.Repeat("lore", 1024)

// newLibrary returns an app of n scrolls, which share everything but their numbers.
func newLibrary(n int) *engine.App {
	app := engine.New(engine.Options{})
	archetype.Register[Scroll](app.Sim().World, "Scroll")
	archetype.Register[[300]int8](app.Sim().World, "Picture")
	spawner := archetype.NewSpawner1[Scroll](app.Sim())
	scroll := Scroll{
		Text:   lore,
		Handle: unique.Make(lore),
		Boxed:  [300]int8{1: 1},
		Slice:  []byte(lore[:300]),
		Map:    map[int]string{1: lore},
		Array:  &[300]int8{2: 2},
	}
	for i := range n {
		scroll.Number = i
		spawner.Spawn(scroll)
	}
	return app
}

func formatOf(encoded []byte) int { return int(encoded[len("Colonnade snapshot\n")]) }

// loadsLibrary checks that data holds n scrolls, which share their text once they are decoded.
func loadsLibrary(t *testing.T, data []byte, n int) {
	t.Helper()
	loaded := newLibrary(0)
	equal(t, "the losses", decodeInto(t, loaded, data), nil)
	equal(t, "the hash", hashes(t, loaded, 1), hashes(t, newLibrary(n), 1))
	copies := map[*byte]bool{}
	for scroll := range archetype.NewQuery1[Scroll](loaded.Sim()).All() {
		copies[unsafe.StringData(scroll.Text)] = true
	}
	equal(t, "the copies of the text", len(copies), 1)
}

func TestSharedValuesAreEncodedOnce(t *testing.T) {
	const n = 2000
	data := encoded(t, newLibrary(n))
	equal(t, "the format", formatOf(data), 2)
	if len(data) > 2*len(lore)+20*n {
		t.Errorf("%d scrolls take %d bytes", n, len(data))
	}
	loadsLibrary(t, data, n)
}

func TestFewRepeatsKeepTheFirstFormat(t *testing.T) {
	data := encoded(t, newLibrary(100))
	equal(t, "the format", formatOf(data), 1)
	loadsLibrary(t, data, 100)
}

var rewrite = flag.Bool("rewrite", false, "write the sample of the present format; never once that has been released")

// The first release, commit 0681409, wrote v1.snapshot.
func TestTheSampleOfEachFormatStillLoads(t *testing.T) {
	scrolls := map[int]int{1: 2, 2: 200} // by format
	if *rewrite {
		must(t, os.WriteFile("testdata/v2.snapshot", encoded(t, newLibrary(scrolls[2])), 0o666))
	}
	for format, n := range scrolls {
		data, err := os.ReadFile(fmt.Sprintf("testdata/v%d.snapshot", format))
		must(t, err)
		equal(t, "the format", formatOf(data), format)
		loadsLibrary(t, data, n)
	}
}

// A decoder's memory is limited by the encoded size, which sharing makes smaller.
func TestAStateThatNeedsItsBytesKeepsThem(t *testing.T) {
	type (
		Cache struct {
			Bytes [1 << 20]byte `colonnade:"transient"`
		}
		Note struct {
			Text  string
			Cache *Cache
		}
	)
	if testing.Short() {
		t.Skip("needs 600 MB of memory")
	}
	app := engine.New(engine.Options{})
	spawner := archetype.NewSpawner1[Note](app.Sim())
	for range 280 {
		spawner.Spawn(Note{Text: lore, Cache: new(Cache)})
	}
	equal(t, "the format", formatOf(encoded(t, app)), 1)
}

func TestAnAttachmentsHashSeesEditsOfASharedValue(t *testing.T) {
	type Maps struct{ ByPlayer [8][]byte }
	shared := make([]byte, 5000)
	build := func() *engine.App {
		app := engine.New(engine.Options{})
		engine.Attach(app, "maps", func(m *Maps) {
			for i := range m.ByPlayer {
				m.ByPlayer[i] = shared
			}
		}, func(*Maps) {})
		return app
	}
	app := build()
	seen := map[engine.Hash]bool{}
	for range 3 {
		shared[4999]++
		got, err := app.Hash()
		must(t, err)
		want, err := build().Hash()
		must(t, err)
		equal(t, "the hash", got, want)
		seen[got] = true
	}
	equal(t, "the different hashes", len(seen), 3)
}

// BenchmarkSharedString encodes and decodes entities that share a string of 4 KB.
func BenchmarkSharedString(b *testing.B) {
	type Sign struct{ Text string }
	check := func(b *testing.B, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, n := range []int{100_000, 1_000_000} {
		for _, name := range []string{"encode", "decode"} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				app := engine.New(engine.Options{})
				spawner := archetype.NewSpawner1[Sign](app.Sim())
				for range n {
					spawner.Spawn(Sign{lore})
				}
				var snapshot engine.Snapshot
				check(b, snapshot.Take(app))
				data, err := snapshot.Encode()
				check(b, err)
				b.ReportAllocs()
				for b.Loop() {
					if name == "encode" {
						_, err = snapshot.Encode()
					} else {
						_, err = new(engine.Snapshot).Decode(app, data)
					}
					check(b, err)
				}
				b.ReportMetric(float64(len(data)), "encoded-bytes")
			})
		}
	}
}
