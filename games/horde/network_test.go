package main

import (
	"encoding/json"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
	"github.com/colonnade-engine/colonnade/games/launcher"
	"github.com/colonnade-engine/colonnade/input"
)

const roundTrip = 80 * time.Millisecond

// delayed returns a join code that leads to the same host, through a relay on loopback that adds the round trip.
func delayed(t testing.TB, code string) string {
	host, secret, _ := strings.Cut(code, "/")
	hostAddress, err := net.ResolveUDPAddr("udp", host)
	check(t, err)
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { check(t, socket.Close()) })
	go func() {
		var guest net.Addr
		for {
			packet := make([]byte, 1500)
			n, from, err := socket.ReadFrom(packet)
			if err != nil {
				return
			}
			to := guest
			if from.String() != host {
				guest = from
				to = hostAddress
			}
			time.AfterFunc(roundTrip/2, func() { _, _ = socket.WriteTo(packet[:n], to) }) // UDP may lose it
		}
	}()
	return socket.LocalAddr().String() + "/" + secret
}

// codeCatcher passes on the join code that a host prints.
type codeCatcher chan string

func (c codeCatcher) Write(line []byte) (int, error) {
	if _, code, ok := strings.Cut(string(line), "join code: "); ok {
		c <- strings.Fields(code)[0]
	}
	return len(line), nil
}

// match plays a host and a guest in this process, with random input. Both call
// afterTick after each of their ticks. It returns the guest's summary, having compared the host's.
func match(t testing.TB, ticks int, afterTick func(*engine.App), hostArgs ...string) summary {
	g := game()
	g.Over = func(app *engine.App) bool {
		afterTick(app)
		return over(app)
	}
	common := []string{"-headless", "-json", "-workers", "1", "-ticks", fmt.Sprint(ticks)}
	codes := make(codeCatcher, 1)
	var hostOutput strings.Builder
	var hosting sync.WaitGroup
	hosting.Go(func() {
		defer close(codes)
		args := append(append(hostArgs, "-host", "127.0.0.1:0"), common...)
		want(t, "the host's status", launcher.Run(t.Context(), g, args, &hostOutput, codes), 0)
	})
	t.Cleanup(hosting.Wait)

	stdout, stderr, ok := launch(t, g, append(common, "-join", delayed(t, <-codes))...)
	if !ok {
		t.Fatal(stderr)
	}
	hosting.Wait()
	var ofHost, ofGuest summary
	check(t, json.Unmarshal([]byte(hostOutput.String()), &ofHost))
	check(t, json.Unmarshal([]byte(stdout), &ofGuest))
	want(t, "the guest's hash", ofGuest.Hash, ofHost.Hash)
	return ofGuest
}

func TestHeadlessPeersEndOnOneHash(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	t.Parallel()
	end := match(t, second+10, func(*engine.App) {}, "-seed", "1")
	want(t, "the seconds played, with no menu to start them", end.Result.Seconds, 1)
}

// grantLevel earns the heroes a level soon after the night begins.
func grantLevel(s *engine.System) func() {
	tuning := engine.ReadResource[Tuning](s)
	run := engine.Resource[Run](s)
	return func() {
		if run.Now == 5 {
			run.Gems = tuning.gemsNeeded(1)
		}
	}
}

func TestTwoPlayersChooseAndMoveOverANetwork(t *testing.T) {
	if testing.Short() {
		t.Skip("plays in real time")
	}
	t.Parallel()
	var apps [seats]*engine.App
	for i := range apps {
		apps[i] = newPresentedApp(t, 1, func(s *Settings) { s.Enemies = 200 })
		apps[i].Add(engine.Update, grantLevel)
	}
	options := netplay.Options{LastTick: 2 * second}
	listener, err := netplay.Listen("127.0.0.1:0")
	check(t, err)
	host, err := listener.Host(apps[0], netplay.Match{Game: "horde", Peers: 1, Patience: time.Minute}, options)
	check(t, err)

	// Each player taps Enter until the game goes on, and then holds a key: the host left, and the guest right.
	play := func(seat int, session *netplay.Session) {
		app := apps[seat]
		run := engine.ReadResource[Run](app.Sim())
		for frame := 0; !app.Done(); frame++ {
			if run.Now > 10 {
				input.DevicesOf(app).Press([]input.Key{input.KeyA, input.KeyD}[seat])
			} else if run.Choosing && frame%4 == 0 {
				input.DevicesOf(app).Tap(input.KeyEnter)
			}
			if err := app.Frame(app.Period()); err != nil {
				t.Error(err)
				break
			}
			time.Sleep(app.Period())
		}
		want(t, "the error from leaving", session.Close(), nil)
	}
	var hosting sync.WaitGroup
	hosting.Go(func() { play(0, host) })
	invitation, err := netplay.Dial(t.Context(), delayed(t, listener.Code()), "horde", false)
	check(t, err)
	guest, err := invitation.Join(apps[1], options)
	check(t, err)
	play(1, guest)
	hosting.Wait()

	var hashes [seats]engine.Hash
	for i, app := range apps {
		hashes[i], err = app.Hash()
		check(t, err)
	}
	want(t, "the guest's hash", hashes[1], hashes[0])
	for hero, at := range archetype.NewQuery2[Hero, engine.Position](apps[0].Sim()).All() {
		want(t, "a hero's choice still open", hero.Choosing, false)
		within(t, "how far it has gone its way", (at.X-12)*float32(2*hero.Seat-1), 13, 200)
	}
}

// BenchmarkMatch gives the ticks in a second of a match, which are 60 while the peers keep time. Each peer has one worker.
// The computer plays, so that no menu stops the match, but the random input is still guessed at, and causes rollbacks.
func BenchmarkMatch(b *testing.B) {
	const warm, timed = 2 * second, 6 * second
	for _, n := range []int{10_000, 40_000, 60_000, 70_000, 80_000, 100_000} {
		b.Run(fmt.Sprint("enemies=", n), func(b *testing.B) {
			for b.Loop() {
				var reached sync.Map // when each tick first ran, on either peer
				note := func(app *engine.App) { reached.LoadOrStore(int(app.Ticks()), time.Now()) }
				end := match(b, warm+timed, note, "-seed", "1", "-watch", "-players", "2", "-enemies", fmt.Sprint(n))
				first, _ := reached.Load(warm)
				last, _ := reached.Load(warm + timed)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(timed/last.(time.Time).Sub(first.(time.Time)).Seconds(), "ticks/s")
				b.ReportMetric(float64(end.Network.Rollbacks), "rollbacks")
			}
		})
	}
}
