package input_test

import (
	"fmt"
	"log"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

func Example() {
	const Jump engine.Action = 0

	app := engine.New(engine.Options{})
	input.Install(app)
	input.Bind(app, 0, input.Map{Jump: {input.KeySpace, input.MouseLeft}})
	app.Add(engine.Update, func(s *engine.System) func() {
		return func() { fmt.Println("jump:", s.Input(0).Pressed.Has(Jump)) }
	})

	input.DevicesOf(app).Tap(input.KeySpace)
	if err := app.Frame(2 * app.Period()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// jump: true
	// jump: false
}
