package engine_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/colonnade-engine/colonnade/engine"
)

// Tape is a whole replay: the first state, and each tick's input. Both are bytes, fit for a file.
type Tape struct {
	Start  []byte
	Inputs [][]byte
}

// Record fills the tape from the app's ticks, until stop is called.
func (t *Tape) Record(app *engine.App) (stop func(), err error) {
	var start engine.Snapshot
	if err := errors.Join(app.Start(), start.Take(app)); err != nil {
		return nil, err
	}
	t.Start, err = start.Encode()
	if err != nil {
		return nil, err
	}

	return app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		data, err := app.EncodeInputs(nil, inputs)
		if err != nil {
			return err
		}
		t.Inputs = append(t.Inputs, data)
		return step(inputs)
	}), nil
}

// Play skips silently over some ticks, and feeds the rest to the app's own ticks. At the end
// of the tape, the app gets its own input back.
func (t *Tape) Play(app *engine.App, skip int) error {
	var start engine.Snapshot
	if _, err := start.Decode(app, t.Start); err != nil {
		return err
	}
	if err := start.Restore(app); err != nil {
		return err
	}

	position := 0
	playNext := func(step func([]engine.Input) error) error {
		inputs, err := app.DecodeInputs(t.Inputs[position])
		if err != nil {
			return err
		}
		position++
		return step(inputs)
	}
	for position < min(skip, len(t.Inputs)) {
		if err := playNext(app.Resimulate); err != nil {
			return err
		}
	}

	var remove func()
	remove = app.AddDriver(func(gathered []engine.Input, step func([]engine.Input) error) error {
		if position < len(t.Inputs) {
			return playNext(step)
		}
		remove()
		return step(gathered)
	})
	return nil
}

// Deposit is the game's one command, and Balance is its one resource and event.
type (
	Deposit struct{ Coins int }
	Balance struct{ Coins int }
)

func Bank(s *engine.System) func() {
	deposits := engine.CommandsOf[Deposit](s)
	balance := engine.Resource[Balance](s)
	changes := engine.NewWriter[Balance](s)
	return func() {
		for _, deposit := range deposits.All() {
			balance.Coins += deposit.Coins
			changes.Send(*balance)
		}
	}
}

func newBank() *engine.App {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, Bank)
	return app
}

// A replay tool needs nothing but the engine's exported names. This one records three
// ticks. It plays them in another app, skipping the first, and then hands over to the player.
func Example_replayTool() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}

	var tape Tape
	recorded := newBank()
	stop, err := tape.Record(recorded)
	check(err)
	for _, coins := range []int{1, 20, 300} {
		recorded.Command(0, Deposit{coins})
		check(recorded.Tick())
	}
	stop()
	check(recorded.Tick()) // not on the tape

	played := newBank()
	changes := engine.NewReader[Balance](played.Sim())
	check(tape.Play(played, 1))
	for range 3 {
		played.Command(0, Deposit{4000}) // ignored while the tape plays
		check(played.Tick())
		for balance := range changes.All() {
			fmt.Println("tick", played.Ticks(), "balance", balance.Coins)
		}
	}

	// Output:
	// tick 2 balance 21
	// tick 3 balance 321
	// tick 4 balance 4321
}
