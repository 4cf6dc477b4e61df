package replay

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
)

// newTurret makes a game whose state depends on every tick's second stick and triggers.
func newTurret(options engine.Options) *engine.App {
	app := engine.New(options)
	app.Add(engine.Update, turn)
	return app
}

func turn(s *engine.System) func() {
	analog := engine.AnalogOf(s)
	sum := engine.Resource[engine.Vec2](s)
	return func() {
		triggers := engine.Vec2{X: analog.LeftTrigger(0), Y: analog.RightTrigger(0)}
		*sum = sum.Add(analog.Aim(1)).Add(triggers)
	}
}

// The values last for several ticks, so that keyframes fall among ticks whose input is stored as "the same again".
func TestASeekKeepsTheSecondStickAndTheTriggers(t *testing.T) {
	const ticks = 60
	random := rand.New(rand.NewPCG(1, 2))
	app := newTurret(engine.Options{})
	must(t, app.Start())
	var file bytes.Buffer
	recorder := check(Record(app, &file, Header{}, Options{KeyframeEvery: 5}))
	hashes := []engine.Hash{check(app.Hash())}
	for tick := range ticks {
		if tick%7 == 0 {
			aim := engine.Vec2{X: random.Float32(), Y: -random.Float32()}
			analog := engine.Analog{Aim: aim, LeftTrigger: random.Float32(), RightTrigger: random.Float32()}
			app.Feed(tick%2, engine.Input{}.WithAnalog(analog))
		}
		must(t, app.Tick())
		hashes = append(hashes, check(app.Hash()))
	}
	must(t, recorder.Close())

	app = newTurret(engine.Options{SyncTest: true})
	player := check(check(open(file.Bytes())).Play(app))
	for _, target := range random.Perm(ticks) {
		must(t, player.Seek(target))
		app.Feed(0, engine.Input{}.WithAnalog(leaning)) // the watcher has no say
		must(t, app.Tick())
		equal(t, fmt.Sprint("the hash after tick ", target+1), check(app.Hash()), hashes[target+1])
	}
}
