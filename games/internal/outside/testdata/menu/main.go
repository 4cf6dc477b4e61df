// Menu is a game whose menu asks to host a match in every frame. It also prints what the engine's own packages answer.
package main

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
)

func main() {
	launcher.Play("menu", func(app *engine.App) {
		app.Add(engine.Draw, func(s *engine.System) func() {
			host := engine.NewWriter[launcher.Host](s)
			return func() { host.Send(launcher.Host{Address: "127.0.0.1:0", Peers: 1}) }
		})

		_, err := netplay.Listen("127.0.0.1:0")
		fmt.Println("Available:", netplay.Available(), "Listen:", err)
		_, err = inspect.Open(app, inspect.Options{})
		fmt.Println("Open:", err)
	})
}
