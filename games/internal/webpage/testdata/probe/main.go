//go:build js

// Probe is a small game that shows its state to a test, in the page's object "probe". It hums, and each key does one
// thing that a game might.
package main

import (
	"flag"
	"math"
	"sync"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/audio"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

type settings struct {
	Level int `toml:"level"`
}

type scores struct {
	A int `toml:"a"`
	B int `toml:"b"`
}

var probe = js.ValueOf(map[string]any{})

func main() {
	js.Global().Set("probe", probe)
	name := "probe"
	if other := js.Global().Get("gameName"); other.Truthy() {
		name = other.String()
	}
	launcher.Main(launcher.Game[settings]{
		Name:     name,
		Flags:    func(flags *flag.FlagSet, s *settings) { flags.IntVar(&s.Level, "level", 0, "a setting") },
		Simulate: func(*engine.App, settings, bool) {},
		Present:  present,
	})
}

func present(app *engine.App) {
	launcher.Remember[scores](app, "scores")
	launcher.OnMessage(app, func(m *launcher.Message) { probe.Set("message", m.Text) })
	app.Add(engine.Sample, obeyKeys)
	app.Add(engine.Sample, func(*engine.System) func() {
		return sync.OnceFunc(func() { probe.Set("began", app.Ticks()) })
	})
	app.Add(engine.Draw, func(s *engine.System) func() {
		chosen := engine.ReadResource[settings](s)
		best := engine.ReadResource[scores](s)
		return func() {
			probe.Set("ticks", app.Ticks())
			probe.Set("level", chosen.Level)
			probe.Set("scores", []any{best.A, best.B})
		}
	})
	app.Add(engine.Draw, saveAtExit)
	hum(app)
}

func obeyKeys(s *engine.System) func() {
	keys := engine.ReadResource[input.State](s)
	best := engine.Resource[scores](s)
	keep := engine.NewWriter[launcher.Keep](s)
	load := engine.NewWriter[launcher.Load](s)
	remove := engine.NewWriter[launcher.DeleteSlot](s)
	host := engine.NewWriter[launcher.Host](s)
	return func() {
		switch {
		case keys.Pressed(input.KeyA):
			best.A++
		case keys.Pressed(input.KeyB):
			best.B++
		case keys.Pressed(input.KeyK):
			keep.Send(launcher.Keep{})
		case keys.Pressed(input.KeyE):
			load.Send(launcher.Load{Slot: "exit"})
		case keys.Pressed(input.KeyD):
			remove.Send(launcher.DeleteSlot{})
		case keys.Pressed(input.KeyH):
			host.Send(launcher.Host{Address: "127.0.0.1:0", Peers: 1})
		case keys.Pressed(input.KeyX):
			panic("<b>a system fails</b>")
		case keys.Pressed(input.KeyZ):
			go panic("a goroutine fails")
		}
	}
}

func saveAtExit(s *engine.System) func() {
	exits := engine.NewReader[launcher.Exiting](s)
	save := engine.NewWriter[launcher.Save](s)
	return func() {
		for range exits.All() {
			save.Send(launcher.Save{Slot: "exit"})
		}
	}
}

// hum loops a tone of 200 Hz.
func hum(app *engine.App) {
	tone := asset.SoundAt("tone")
	clip := asset.Clip{Rate: 48000, Channels: 1, Samples: make([]int16, 48000)}
	for i := range clip.Samples {
		clip.Samples[i] = int16(16000 * math.Sin(2*math.Pi*200*float64(i)/48000))
	}
	if err := asset.Of(app).AddSound(tone, clip); err != nil {
		panic(err)
	}
	audio.Install(app).Play(tone, audio.Loop(true))
}
