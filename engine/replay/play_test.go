package replay

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/internal/fingerprint"
)

// Restores come at the start, between keyframes, on one, one after another, and at the end.
var jumps = map[int]int{0: 0, 23: 5, 30: 21, 31: 2, 44: 43, 60: 35}

func TestEveryTickPlaysAsItWasRecorded(t *testing.T) {
	s := recorded(t, 60, jumps)
	r := check(open(s.data))
	equal(t, "the header", r.Header, Header{"farm", "pens = 2", 7, 60, r.Target})
	equal(t, "length, cut and warning", fmt.Sprint(r.Length, r.CutOff, r.Foreign()), "60 false")
	for _, options := range []engine.Options{{Workers: 1}, {Workers: 4, SyncTest: true}} {
		app := newFarm(options)
		p := check(r.Play(app))
		for position, want := range s.hashes {
			equal(t, "the position", p.Position(), position)
			equal(t, fmt.Sprint("the hash at ", position), check(app.Hash()), want)
			app.Feed(0, engine.Input{Held: 63, Commands: []any{buy{}}}) // the watcher has no say
			must(t, app.Tick())
		}
		equal(t, "it is done", p.Done(), true)
		equal(t, "the hash after the end", check(app.Hash()), s.hashes[60])
	}
}

func TestAnySeekGivesTheStateOfPlayingStraight(t *testing.T) {
	s := recorded(t, 60, jumps)
	random := rand.New(rand.NewPCG(3, 4))
	app, p := watch(s.data)
	bleats := enginetest.Record[bleated](app.Sim())
	restores := enginetest.Record[engine.Restored](app.View())
	for range 400 {
		target := random.IntN(70) - 5
		heard := len(bleats())
		told := len(restores())
		must(t, p.Seek(target))
		equal(t, "the position", p.Position(), min(max(target, 0), 60))
		equal(t, "events of skipped ticks", len(bleats()), heard)
		equal(t, "the presentation is told", len(restores()) > told, true)
		for range random.IntN(4) {
			equal(t, fmt.Sprint("the hash at ", p.Position()), check(app.Hash()), s.hashes[p.Position()])
			must(t, app.Tick())
		}
		equal(t, "the last hash", check(app.Hash()), s.hashes[p.Position()])
	}
}

func TestTheTimeScalePausesStepsAndHurriesAReplay(t *testing.T) {
	s := recorded(t, 60, nil)
	app, p := watch(s.data)
	for _, c := range []struct {
		scale       float64
		steps, want int
	}{{1, 0, 4}, {0, 0, 4}, {0, 2, 6}, {4, 0, 22}, {0.5, 0, 24}, {100, 0, 60}} {
		app.SetTimeScale(c.scale)
		for range c.steps {
			app.SingleStep()
		}
		for range 4 {
			must(t, app.Frame(app.Period()))
		}
		equal(t, fmt.Sprint("the position after ", c), p.Position(), c.want)
		equal(t, "the hash", check(app.Hash()), s.hashes[c.want])
	}
}

func TestASeekOrARestoreRepeatsNoSound(t *testing.T) {
	app := newFarm(engine.Options{SyncTest: true})
	played := []uint64{}
	audio.On(app, func(_ *audio.Mixer, e bleated) { played = append(played, e.Tick) })
	defer func() { must(t, app.Close()) }()
	p := check(check(open(recorded(t, 60, nil).data)).Play(app))
	var snapshot engine.Snapshot
	for _, position := range []int{0, 37, 15} {
		must(t, p.Seek(position))
		must(t, app.Frame(app.Period()))
		must(t, snapshot.Take(app))
		must(t, snapshot.Restore(app))
		must(t, app.Frame(0))
	}
	equal(t, "the ticks that were heard", played, []uint64{1, 38, 16})
}

// meddling is the farm, with a change that is no part of the recording after a given tick.
func meddling(tick uint64) *engine.App {
	app := newFarm(engine.Options{})
	app.Witness(func(inputs []engine.Input, step func([]engine.Input) error) error {
		err := step(inputs)
		if app.Ticks() == tick {
			engine.Resource[ledger](app.Sim()).Shorn++
			for s := range archetype.NewQuery1[sheep](app.Sim()).All() {
				s.Name += "!"
			}
		}
		return err
	})
	return app
}

func TestADivergenceStopsAtTheFirstHashAndNamesWhatDiffers(t *testing.T) {
	r := check(open(recorded(t, 43, nil).data))
	// Hashes come every fourth tick, with each keyframe, and at the end.
	for bad, want := range map[uint64][2]uint64{25: {28, 24}, 28: {28, 24}, 29: {30, 28}, 42: {43, 40}} {
		app := meddling(bad)
		p := check(r.Play(app))
		err := finish(app, p)
		d, _ := errors.AsType[*Divergence](err)
		mentions(t, err, fmt.Sprintf("diverged at tick %d, having matched at tick %d", want[0], want[1]), "the game has changed")
		equal(t, "the number of parts", len(d.Parts), 2)
		mentions(t, d.Parts, "Sheep", "ledger")
		equal(t, "the next tick's error", app.Tick(), err)
		equal(t, "the tick", app.Ticks(), want[0])
		must(t, p.Seek(3))
		must(t, app.Tick())
	}
}

func TestABuildThatComputesDifferentlyIsNamedBeforePlayAndInADivergence(t *testing.T) {
	records := split(recorded(t, 30, nil).data)
	records[0].content = encodeFrom("1 fused arm go1.26", Header{Game: "farm", TickRate: 60, Target: "plan9/arm go1.26"})
	r := check(open(join(records)))
	mentions(t, r.Foreign(), "computes differently", "plan9/arm go1.26", "-gcflags=all=-d=fmahash=qn")
	app := meddling(25)
	mentions(t, finish(app, check(r.Play(app))), "diverged at tick 28", r.Foreign())
}

func TestAnotherTargetThatComputesAlikeGetsNoWarning(t *testing.T) {
	records := split(recorded(t, 30, nil).data)
	records[0].content = encode(Header{Game: "farm", TickRate: 60, Target: "plan9/arm go1.99"})
	equal(t, "the warning", check(open(join(records))).Foreign(), "")

	for v := 1; v <= version; v++ {
		sample := check(open(check(os.ReadFile(fmt.Sprintf("testdata/v%d.replay", v)))))
		equal(t, "the fingerprint of a sample from amd64", sample.recorder, fingerprint.Portable)
	}
}

func TestAGameThatHasChangedIsToldWhatItLacks(t *testing.T) {
	r := check(open(recorded(t, 30, nil).data))
	hurried := newFarm(engine.Options{TickRate: 120})
	before := check(hurried.Hash())
	_, err := r.Play(hurried)
	mentions(t, err, "60 ticks a second, and this app 120")
	equal(t, "the hash", check(hurried.Hash()), before)
	must(t, hurried.Tick())
	equal(t, "the app's own ticks", hurried.Ticks(), 1)

	bare := engine.New(engine.Options{})
	p := check(r.Play(bare))
	must(t, p.Seek(30))
	mentions(t, p.Losses, "Sheep", "ledger")
}

func TestAReplayThatChangesWhileItIsPlayedSaysSo(t *testing.T) {
	data := recorded(t, 300, nil).data
	source := bytes.NewReader(data)
	app := newFarm(engine.Options{})
	p := check(check(Open(source, source.Size())).Play(app))
	source.Reset(data[:len(data)/2])
	before := check(app.Hash())
	mentions(t, p.Seek(300), "changed since it was opened")
	equal(t, "the hash", check(app.Hash()), before)
	mentions(t, finish(app, p), "changed since it was opened")
}

var rewrite = flag.Bool("rewrite", false, "write the sample of the present format; never once that has been released")

func TestTheSampleOfEachFormatStillPlays(t *testing.T) {
	if *rewrite {
		must(t, os.WriteFile(fmt.Sprintf("testdata/v%d.replay", version), recorded(t, 60, jumps).data, 0o666))
	}
	for v := 1; v <= version; v++ {
		app, p := watch(check(os.ReadFile(fmt.Sprintf("testdata/v%d.replay", v))))
		var last engine.Analog
		app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
			if len(inputs) > 0 {
				last = engine.CarriedAnalog(inputs[0])
			}
			return step(inputs)
		})
		must(t, finish(app, p))
		equal(t, "whether it has the second stick and the triggers", last == leaning, v >= 2)
		must(t, p.Seek(59))
		equal(t, "the losses", len(p.Losses), 0)
		equal(t, "the farm", fmt.Sprint(app.Ticks(), app.Sim().Len(), *engine.Resource[ledger](app.Sim())), "29 1 {-1831001117593412206 24}")
	}
}

func TestAReplayOutlivesARefactoringOfItsCommands(t *testing.T) {
	var file bytes.Buffer
	old := engine.New(engine.Options{})
	{
		type order struct {
			Items [2]int8
			Buyer string
		}
		archetype.Register[order](old.Sim().World, "Order")
		r := check(Record(old, &file, Header{}, Options{}))
		old.Command(0, order{[2]int8{1, 2}, "Ann"})
		must(t, errors.Join(old.Tick(), r.Close()))
	}

	type (
		Customer struct{ Buyer []byte }
		order    struct {
			Customer
			Items []int
		}
	)
	var heard []order
	app := engine.New(engine.Options{})
	archetype.Register[order](app.Sim().World, "Order")
	app.Witness(func(inputs []engine.Input, step func([]engine.Input) error) error {
		heard = append(heard, inputs[0].Commands[0].(order))
		return step(inputs)
	})
	must(t, finish(app, check(check(open(file.Bytes())).Play(app))))
	equal(t, "the commands", heard, []order{{Customer{[]byte("Ann")}, []int{1, 2}}})
}

func TestAKeyframeOutlivesARefactoringThoughItsHashDoesNot(t *testing.T) {
	var file bytes.Buffer
	old := engine.New(engine.Options{})
	{
		type barn struct{ Bales [2]int }
		engine.Resource[barn](old.Sim()).Bales = [2]int{1, 2}
	}
	r := check(Record(old, &file, Header{}, often))
	enginetest.New(t, old).Step(10)
	must(t, r.Close())

	type barn struct{ Bales []int }
	app := engine.New(engine.Options{})
	stored := engine.Resource[barn](app.Sim())
	p := check(check(open(file.Bytes())).Play(app))
	mentions(t, finish(app, p), "diverged at tick 4", "barn")
	must(t, p.Seek(10))
	equal(t, "the barn", *stored, barn{[]int{1, 2}})
	equal(t, "the losses", p.Losses, nil)
}

func TestAClosedPlayerHandsTheGameOver(t *testing.T) {
	s := recorded(t, 20, nil)
	app, player := watch(s.data)
	must(t, player.Seek(5))
	player.Close()
	player.Close()
	equal(t, "the hash", check(app.Hash()), s.hashes[5])

	app.Command(0, shear{[]int32{1000}})
	for range 30 {
		must(t, app.Tick())
	}
	equal(t, "the ticks", app.Ticks(), 35)
	equal(t, "the position", player.Position(), 5)
	equal(t, "the command arrived", engine.Resource[ledger](app.Sim()).Shorn >= 1000, true)
	mentions(t, player.Seek(0), "closed")
}
