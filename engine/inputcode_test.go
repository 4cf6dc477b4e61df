package engine_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

type (
	marchOrder struct {
		Units []archetype.Entity
		to    engine.Vec2
	}
	shoutOrder  string
	saluteOrder struct{ Times int }
	haltOrder   struct{ Times int }
	gesture     interface{ gesture() }
)

func (saluteOrder) gesture() {}
func (haltOrder) gesture()   {}

func obeying[T any](s *engine.System) func() {
	engine.CommandsOf[T](s)
	return func() {}
}

func orderedApp() *engine.App {
	app := engine.New(engine.Options{})
	app.Add(engine.Update, obeying[marchOrder])
	app.Add(engine.Update, obeying[*marchOrder])
	app.Add(engine.Update, obeying[shoutOrder])
	app.Add(engine.Update, obeying[gesture])
	archetype.Register[saluteOrder](app.Sim().World, "Salute")
	return app
}

func encodedInput(t *testing.T, inputs ...engine.Input) []byte {
	t.Helper()
	data, err := orderedApp().EncodeInputs([]byte("before"), inputs)
	must(t, err)
	equal(t, "what was there", string(data[:6]), "before")
	return data[6:]
}

func busyInput() []engine.Input {
	march := marchOrder{[]archetype.Entity{archetype.NewWorld().Spawn()}, engine.Vec2{X: 1.5}}
	return []engine.Input{
		{Held: math.MaxUint64, Pressed: 1 << 63, Released: 5, Pointer: engine.Vec2{X: -0.1, Y: 1e30}, Stick: engine.Vec2{Y: 1}},
		{},
		{Commands: []any{march, &march, shoutOrder("charge"), saluteOrder{2}, 7, nil}},
	}
}

func TestInputSurvivesEncodingIntoAnotherApp(t *testing.T) {
	for _, inputs := range [][]engine.Input{{}, {{}}, busyInput(), make([]engine.Input, engine.MaxSeats)} {
		got, err := orderedApp().DecodeInputs(encodedInput(t, inputs...))
		must(t, err)
		equal(t, "the input", got, inputs)
	}
	odd := []uint32{1 << 31, 0x7fc00123}
	got, err := orderedApp().DecodeInputs(encodedInput(t, engine.Input{Pointer: engine.Vec2{X: math.Float32frombits(odd[0]), Y: math.Float32frombits(odd[1])}}))
	must(t, err)
	equal(t, "−0 and a NaN", []uint32{math.Float32bits(got[0].Pointer.X), math.Float32bits(got[0].Pointer.Y)}, odd)
}

func TestInputThatCouldNotBeReadBackIsNotEncoded(t *testing.T) {
	for want, inputs := range map[string][]engine.Input{
		"haltOrder by name":         {{Commands: []any{haltOrder{}}}},
		"archetype.Register":        {{Commands: []any{[]haltOrder{{}}}}},
		"func()":                    {{Commands: []any{func() {}}}},
		"over the limit of 1048576": {{Commands: []any{shoutOrder(strings.Repeat("a", 1<<20))}}},
		"65 seats":                  make([]engine.Input, engine.MaxSeats+1),
	} {
		data, err := orderedApp().EncodeInputs([]byte("before"), inputs)
		mentions(t, err, want)
		equal(t, "the data", string(data), "before")
	}
}

func TestACommandMustFitTheGameThatReadsIt(t *testing.T) {
	data := encodedInput(t, engine.Input{Commands: []any{saluteOrder{2}}})
	_, err := engine.New(engine.Options{}).DecodeInputs(data)
	mentions(t, err, "Salute")

	renamed := engine.New(engine.Options{})
	archetype.Register[haltOrder](renamed.Sim().World, "Halt")
	renamed.Renamed("Salute", "Halt")
	got, err := renamed.DecodeInputs(data)
	must(t, err)
	equal(t, "the commands", got[0].Commands, []any{haltOrder{2}})
}

func TestDamagedInputIsRefusedOrHarmless(t *testing.T) {
	app := orderedApp()
	whole := encodedInput(t, busyInput()...)
	random := rand.New(rand.NewPCG(1, 1))
	refused := 0
	for range 3000 {
		data := slices.Clone(whole)
		data[random.IntN(len(data))] = byte(random.Uint32())
		if inputs, err := app.DecodeInputs(data); err != nil {
			refused++
		} else {
			must(t, app.Resimulate(inputs))
		}
	}
	equal(t, "many are refused", refused > 1000, true)
	_, err := app.DecodeInputs(whole[:len(whole)-1])
	mentions(t, err, "decode input")
}
