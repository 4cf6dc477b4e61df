// Server runs a simulation without the launcher, and prints the hashes that it comes to.
//
//	server record   writes game.db and game.replay
//	server resume   goes on from them
//	server match    plays a host and a guest on loopback
//	server inspect  asks the inspector for its status
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/engine/replay"
	"github.com/colonnade-engine/colonnade/engine/save"
)

const name = "server"

func main() {
	modes := map[string]func(){"record": record, "resume": resume, "match": match, "inspect": askInspector}
	modes[os.Args[1]]()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func report(what string, app *engine.App) {
	fmt.Println(what, app.Ticks(), must(app.Hash()), *engine.ReadResource[Log](app.Sim()))
}

func steering(seat int, tick uint64) engine.Input {
	return engine.Input{Stick: engine.Vec2{X: float32((int(tick/10)+seat)%5-2) / 2, Y: float32(int(tick/25)%3 - 1)}}
}

func play(app *engine.App, until uint64) {
	for app.Ticks() < until {
		app.Feed(0, steering(0, app.Ticks()))
		if app.Ticks()%40 == 0 {
			app.Command(0, Whistle{Note: "come"})
		}
		check(app.Tick())
	}
}

func record() {
	app := newApp(5)
	check(app.Start())
	file := must(os.Create("game.replay"))
	recorder := must(replay.Record(app, file, replay.Header{Game: name}, replay.Options{KeyframeEvery: 50}))
	play(app, 90)

	saves := must(save.Open("game.db", name))
	check(must(saves.Save(app, "middle")).Wait())
	play(app, 200)
	check(recorder.Close())
	check(file.Close())
	report("recorded", app)
}

func resume() {
	app := newApp(0)
	saves := must(save.Open("game.db", name))
	fmt.Println("losses", must(saves.Load(app, "middle")))
	play(app, 200)
	report("loaded", app)

	app = newApp(0)
	file := must(os.Open("game.replay"))
	player := must(must(replay.Open(file, must(file.Stat()).Size())).Play(app))
	for _, position := range []int{170, 60} {
		check(player.Seek(position))
		report("sought", app)
	}
	for !player.Done() {
		check(app.Tick())
	}
	report("replayed", app)
}

func match() {
	options := netplay.Options{Delay: 2, LastTick: 45, Source: steering}
	listener := must(netplay.Listen("127.0.0.1:0"))
	host := newApp(5)
	check(host.Start())
	hosting := must(listener.Host(host, netplay.Match{Game: name, Peers: 1, Patience: time.Minute}, options))
	hosted := make(chan struct{})
	go func() {
		playInRealTime(host, hosting)
		close(hosted)
	}()

	invitation := must(netplay.Dial(context.Background(), listener.Code(), name, false))
	guest := newApp(invitation.Seed)
	check(guest.Start())
	playInRealTime(guest, must(invitation.Join(guest, options)))
	<-hosted
	report("host", host)
	report("guest", guest)
}

func playInRealTime(app *engine.App, session *netplay.Session) {
	for !app.Done() {
		check(app.Frame(app.Period()))
		time.Sleep(app.Period())
	}
	check(session.Close())
}

func askInspector() {
	app := newApp(5)
	play(app, 30)
	inspector := must(inspect.Open(app, inspect.Options{Addr: "127.0.0.1:0", Game: name}))
	defer inspector.Close()

	var status struct {
		Game, Tick string
		Entities   int
	}
	answered := make(chan error, 1)
	go func() {
		address := strings.Replace(inspector.URL(), "/?", "/api/status?", 1)
		reply := must(http.Post(address, "application/json", strings.NewReader("{}")))
		answered <- json.NewDecoder(reply.Body).Decode(&status)
	}()
	for len(answered) == 0 {
		check(inspector.Frame(0))
		time.Sleep(time.Millisecond)
	}
	check(<-answered)
	fmt.Printf("%+v\n", status)
}
