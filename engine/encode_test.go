package engine_test

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"unique"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
)

func encoded(t *testing.T, app *engine.App) []byte {
	t.Helper()
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))
	data, err := snapshot.Encode()
	must(t, err)
	return data
}

func decodeInto(t *testing.T, app *engine.App, data []byte) (losses []string) {
	t.Helper()
	var snapshot engine.Snapshot
	losses, err := snapshot.Decode(app, data)
	must(t, err)
	must(t, snapshot.Restore(app))
	return losses
}

func TestEncodingNeedsNoApp(t *testing.T) {
	app := newSwarm(engine.Options{Seed: 1})
	hashes(t, app, 10)
	var snapshot engine.Snapshot
	must(t, snapshot.Take(app))
	result := make(chan []byte)
	go func() {
		data, _ := snapshot.Encode() // nothing decodes after an error
		result <- data
	}()
	want := hashes(t, app, 10)

	loaded := newSwarm(engine.Options{Seed: 2})
	equal(t, "losses", decodeInto(t, loaded, <-result), nil)
	equal(t, "the later hashes", hashes(t, loaded, 10), want)
}

func TestATestReadsWhatItsProgramWrote(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a second process")
	}
	env := append(os.Environ(), "SNAPSHOT="+filepath.Join(t.TempDir(), "snapshot"))
	for _, args := range [][]string{{"run", "."}, {"test", "-count=1", "-vet=off", "."}} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = "testdata/my.game"
		cmd.Env = env
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, out)
		}
	}
}

func TestWhatANewProcessCouldNotReadIsRefusedAtOnce(t *testing.T) {
	type (
		Stray  struct{ N int }
		Holder struct{ Held any }
		Tagged struct{ Tag unique.Handle[int] }
	)
	for name, test := range map[string]struct {
		use  func(*engine.App)
		want []string
	}{
		"a component that is only spawned": {
			func(a *engine.App) { must(t, a.Start()); a.Sim().Spawn(Stray{}) }, []string{"Stray", "archetype.Register"},
		},
		"a handle that is made late": {
			func(a *engine.App) { must(t, a.Start()); archetype.Of[Stray](a.Sim()).Set(a.Sim().Spawn(), Stray{}) }, []string{"Stray", "archetype.Register"},
		},
		"a type in an interface": {
			func(a *engine.App) { engine.Resource[Holder](a.Sim()).Held = []any{&Stray{}} }, []string{"Stray", "archetype.Register"},
		},
		"a resource that is made late": {
			func(a *engine.App) { must(t, a.Start()); engine.Resource[Stray](a.Sim()).N = 1 }, []string{"Stray", "register"},
		},
		"a handle to a number": {func(a *engine.App) { engine.Resource[Tagged](a.Sim()) }, []string{"Tagged.Tag", "transient"}},
		"one in an attachment": {
			func(a *engine.App) { engine.Attach(a, "tags", func(*Tagged) {}, func(*Tagged) {}) }, []string{"Tagged.Tag", "transient"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			app := engine.New(engine.Options{})
			test.use(app)
			var snapshot engine.Snapshot
			must(t, snapshot.Take(app))
			mentions(t, snapshot.Portable(), test.want...)
			_, err := snapshot.Encode()
			mentions(t, err, test.want...)
		})
	}
	mentions(t, new(engine.Snapshot).Portable(), "empty")
}

func TestDecodeNamesTheCause(t *testing.T) {
	build := func() *engine.App {
		app := engine.New(engine.Options{})
		app.Add(engine.Update, func(s *engine.System) func() {
			engine.NewReader[int](s)
			return func() {}
		})
		return app
	}
	data := encoded(t, build())
	g := enginetest.New(t, build())
	g.Step(1)
	before := g.Hash()
	refused := func(data []byte, want string) {
		t.Helper()
		var snapshot engine.Snapshot
		must(t, snapshot.Take(g.App))
		_, err := snapshot.Decode(g.App, data)
		mentions(t, err, want)
		mentions(t, snapshot.Restore(g.App), "empty")
		equal(t, "the state", g.Hash(), before)
	}
	const version = len("Colonnade snapshot\n")
	for n := range data {
		refused(data[:n], "truncated")
		if flipped := slices.Clone(data); n >= version {
			flipped[n] ^= 1 << (n % 8)
			refused(flipped, "damaged")
		}
	}
	refused([]byte("\x89PNG"), "not a Colonnade snapshot")

	newer := slices.Clone(data[:len(data)-4])
	newer[version] = archive.Version + 1
	refused(binary.LittleEndian.AppendUint32(newer, archive.Checksum(0, newer)), "newer version of the engine: its format is 3")

	// A sound checksum does not make an index safe.
	parts, err := archive.Unmarshal(data)
	must(t, err)
	reader := slices.IndexFunc(parts.Variables, func(v archive.Variable) bool { return v.Name == "reader 1 of closure, of events int" })
	parts.Variables[reader].Data = []byte{2}
	data, err = parts.Marshal()
	must(t, err)
	refused(data, "is at 1 of 0 events")
}

func TestAFaultInTheGameIsNotCalledDamage(t *testing.T) {
	type Button struct{ OnClick func() }
	old := engine.New(engine.Options{})
	present := engine.New(engine.Options{})
	archetype.Register[int](old.Sim().World, "Button")
	archetype.Register[Button](present.Sim().World, "Button")
	old.Sim().Spawn(1)
	_, err := new(engine.Snapshot).Decode(present, encoded(t, old))
	equal(t, "the error", err.Error()[:len("engine: decode: Button")], "engine: decode: Button")
	mentions(t, err, "Button.OnClick")
}
