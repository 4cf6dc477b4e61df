package ui_test

import (
	"fmt"
	"log"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render/ui"
)

func Example() {
	app := engine.New(engine.Options{})
	ui.Install(app)
	volume := float32(0.5)
	app.Add(engine.Draw, func(s *engine.System) func() {
		gui := ui.Of(s)
		return func() {
			gui.Menu("Paused", func() {
				gui.Slider("Volume", &volume, 0, 1, 0.1)
				if gui.Button("Quit") || gui.Canceled() {
					s.Quit()
				}
			})
		}
	})

	for _, key := range []input.Key{input.KeyArrowRight, input.GamepadDown, input.GamepadA} {
		if err := app.Frame(app.Period()); err != nil {
			log.Fatal(err)
		}
		input.DevicesOf(app).Tap(key)
	}
	if err := app.Frame(app.Period()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(volume, app.Done())
	// Output: 0.6 true
}
