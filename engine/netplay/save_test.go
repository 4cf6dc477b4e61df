package netplay_test

import (
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
)

func TestAMatchStartsFromTheHostsState(t *testing.T) {
	const saved, last = 200, 230
	listener, err := netplay.Listen("127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	b := &table{t: t, code: listener.Code()}
	host := b.add(7, func(app *engine.App) (*netplay.Session, error) {
		app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1}) // which no guest builds
		for range saved {
			must(t, app.Tick())
		}
		match := netplay.Match{Game: "chat", Peers: 1}
		_, err := listener.Host(app, match, netplay.Options{})
		mentions(t, err, "at tick 200", "Options.FromSave")
		return listener.Host(app, match, netplay.Options{FromSave: true, LastTick: last})
	})

	invitation, err := b.dial(b.code, "chat", false)
	must(t, err)
	_, err = invitation.Join(engine.New(engine.Options{}), netplay.Options{FromSave: true})
	mentions(t, err, "only the host brings a save")
	guest := b.add(invitation.Seed, func(app *engine.App) (*netplay.Session, error) {
		return invitation.Join(app, netplay.Options{LastTick: last})
	})
	b.until("the end", func() bool {
		must(t, host.err)
		must(t, guest.err)
		return host.app.Done() && guest.app.Done()
	})

	want, err := host.app.Hash()
	must(t, err)
	got, err := guest.app.Hash()
	must(t, err)
	if got != want || guest.app.Ticks() != last || guest.app.Sim().Len() != 1 {
		t.Errorf("the guest has the hash %v at tick %d, and the host %v", got, guest.app.Ticks(), want)
	}
}
