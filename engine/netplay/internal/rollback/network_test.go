package rollback

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/enginetest"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// The test game folds all input into a total. It turns commands into events.
type (
	total struct{ Sum uint64 }
	chat  struct {
		Text   string
		Volume float32
	}
	said struct {
		Seat int
		Text string
	}
	seating struct {
		Tick  uint64
		Seat  int
		Taken bool
	}
)

func fold(s *engine.System) func() {
	sum := engine.Resource[total](s)
	seatings := engine.Resource[[]seating](s)
	chats := engine.CommandsOf[chat](s)
	says := engine.NewWriter[said](s)
	seated := engine.CommandsOf[engine.Seated](s)
	unseated := engine.CommandsOf[engine.Unseated](s)
	return func() {
		for seat := range wire.MaxSeats {
			in := s.Input(seat)
			sum.Sum = sum.Sum*31 + uint64(in.Held+3*in.Pressed+7*in.Released) + uint64(int64(1000*(in.Stick.X+in.Pointer.Y)))
		}
		for seat, c := range chats.All() {
			sum.Sum += uint64(len(c.Text))
			says.Send(said{seat, c.Text})
		}
		for seat := range seated.All() {
			*seatings = append(*seatings, seating{s.Ticks(), seat, true})
		}
		for seat := range unseated.All() {
			*seatings = append(*seatings, seating{s.Ticks(), seat, false})
		}
	}
}

// restless changes what it holds every few ticks.
func restless(seat int, tick uint64) engine.Input {
	random := rand.New(rand.NewPCG(uint64(seat), (tick+uint64(seat))/9))
	return engine.Input{Held: engine.Actions(random.IntN(16)), Stick: engine.Vec2{X: random.Float32()}}
}

// weather is the state of every path.
type weather struct {
	roundTrip, jitter time.Duration
	loss              float64
}

var (
	calm = weather{}
	foul = weather{150 * time.Millisecond, 30 * time.Millisecond, 0.05}
)

// world is a match on a simulated network, with a simulated clock.
type world struct {
	weather
	t       testing.TB
	random  *rand.Rand
	now     time.Duration
	config  Config
	extra   func(*engine.System) func() // a system for the peers that are made next
	present func(*engine.App)           // adds their presentation
	host    *peer
	peers   []*peer

	unobserved bool // the peers that are made next get no tick observer, so their inputs stay empty
}

type packet struct {
	due  time.Duration
	data []byte
}

// end is one end of a simulated link.
type end struct {
	*world
	other             *end
	stream, datagrams []packet // on their way here
	dead              bool     // its process is
	err               error
}

func (e *end) delay() time.Duration {
	return e.roundTrip/2 + time.Duration(e.random.Int64N(int64(e.jitter)+1))
}

func (e *end) Send(m wire.Message) {
	data, err := wire.Marshal(m)
	must(e.t, err)
	e.sendBytes(data)
}

func (e *end) sendBytes(data []byte) {
	due := e.now + e.delay()
	for e.random.Float64() < e.loss {
		due += e.roundTrip + 50*time.Millisecond
	}
	e.other.stream = append(e.other.stream, packet{due, data})
}

func (e *end) Post(datagram []byte) {
	if len(datagram) > wire.MaxDatagram {
		e.t.Fatalf("a datagram has %d bytes", len(datagram))
	}
	if e.random.Float64() >= e.loss {
		e.other.datagrams = append(e.other.datagrams[max(len(e.other.datagrams)-64, 0):], packet{e.now + e.delay(), datagram})
	}
}

func (e *end) Receive() (wire.Message, error) {
	var data []byte
	if len(e.stream) > 0 && e.stream[0].due <= e.now {
		data = e.stream[0].data
		e.stream = e.stream[1:]
	} else if i := slices.IndexFunc(e.datagrams, func(p packet) bool { return p.due <= e.now }); i >= 0 && e.err == nil {
		data = e.datagrams[i].data
		e.datagrams = slices.Delete(e.datagrams, i, i+1)
	} else {
		return nil, e.err
	}
	m, err := wire.Unmarshal(data)
	if bye, ok := m.(*wire.Bye); ok {
		e.err = wire.Farewell(bye.Reason)
		return nil, e.err
	}
	return m, err
}

func (e *end) Heard() uint64 {
	if e.other.dead {
		return 0
	}
	return uint64(e.now)
}

func (e *end) Close(reason string) { e.Send(&wire.Bye{Reason: wire.Plain(reason)}) }

type peer struct {
	*runner
	hosting *Host
	guest   *Guest
	link    *end

	speed  float64 // of its clock
	frozen bool
	done   bool
	err    error

	notices []string
	heard   func() []said
	inputs  map[uint64]string // of the ticks that witnesses saw
}

func (w *world) newPeer(changes []func(*Config)) (*peer, *engine.App, Config) {
	app := engine.New(engine.Options{Seed: 1, Workers: 1})
	p := &peer{speed: 1, inputs: map[uint64]string{}}
	c := w.config
	app.Add(engine.Update, fold)
	if w.extra != nil {
		app.Add(engine.PostUpdate, w.extra, engine.Named("extra"))
	}
	if w.present != nil {
		w.present(app)
	}
	p.heard = enginetest.Record[said](app.Sim())
	c.Log = func(text string) { p.notices = append(p.notices, text) }
	for _, change := range changes {
		change(&c)
	}
	removeObserver := app.AddTickObserver(func(inputs []engine.Input, step func([]engine.Input) error) error {
		if _, again := p.inputs[app.Ticks()+1]; again {
			w.t.Fatalf("tick %d was confirmed twice", app.Ticks()+1)
		}
		p.inputs[app.Ticks()+1] = fmt.Sprint(inputs)
		return step(inputs)
	})
	if w.unobserved {
		removeObserver()
	}
	last := w.now
	app.AddDriver(func(gathered []engine.Input, _ func([]engine.Input) error) error {
		elapsed := min(w.now-last, 100*time.Millisecond)
		last = w.now
		if p.hosting != nil {
			return p.hosting.Advance(gathered[0], elapsed)
		}
		return p.guest.Advance(gathered[0], elapsed)
	})
	app.Feed(0, engine.Input{})
	w.peers = append(w.peers, p)
	return p, app, c
}

func newWorld(t testing.TB, seed uint64, sky weather) *world {
	return &world{
		weather: sky, t: t, random: rand.New(rand.NewPCG(seed, 0)),
		config: Config{Game: "fold", Fingerprint: "here", Settings: "a = 1\nb = 2", Delay: 2, Window: 16, Patience: 3 * time.Second, Source: restless},
	}
}

func (w *world) open(guests int, plays bool, changes ...func(*Config)) *peer {
	p, app, c := w.newPeer(changes)
	must(w.t, w.makeHost(p, app, c, guests, plays))
	return p
}

func (w *world) makeHost(p *peer, app *engine.App, c Config, guests int, plays bool) (err error) {
	p.hosting, err = NewHost(app, c, guests, plays)
	if err == nil {
		p.runner = &p.hosting.runner
		w.host = p
	}
	return err
}

// knock returns a guest's end of a new link, on which the host has answered.
func (w *world) knock(hello wire.Hello) (*end, error) {
	here := &end{world: w}
	there := &end{world: w}
	here.other, there.other = there, here
	w.host.hosting.Arrive(there, &hello)
	here.stream[0].due = 0
	_, err := here.Receive()
	return here, err
}

func (w *world) join(spectate bool, changes ...func(*Config)) *peer {
	p, app, c := w.newPeer(changes)
	var err error
	p.link, err = w.knock(wire.Hello{Game: c.Game, Fingerprint: c.Fingerprint, Spectate: spectate})
	must(w.t, err)
	p.guest, err = NewGuest(app, c, p.link)
	must(w.t, err)
	p.runner = &p.guest.runner
	return p
}

// match starts one with so many players, whose seats are their places in peers.
func (w *world) match(players int) {
	w.open(players-1, true)
	for range players - 1 {
		p := w.join(false)
		w.until("a seat", func() bool { return p.Seat != wire.NoSeat })
	}
}

func (p *peer) leave() {
	p.done = true
	if p.hosting != nil {
		p.err = errors.Join(p.err, p.hosting.Close())
	} else {
		p.err = errors.Join(p.err, p.guest.Close(fmt.Sprint(p.err)))
	}
}

func (p *peer) kill() {
	p.done = true
	p.link.dead = true
}

func (w *world) step() {
	const slice = 8 * time.Millisecond
	w.now += slice
	for _, p := range w.peers {
		if !p.done && !p.frozen {
			p.err = p.app.Frame(time.Duration(p.speed * float64(slice)))
			if p.err != nil || p.Finished {
				p.leave()
			}
		}
	}
}

func (w *world) pass(d time.Duration) {
	for until := w.now + d; w.now < until; {
		w.step()
	}
}

func (w *world) until(what string, holds func() bool) {
	w.t.Helper()
	for deadline := w.now + 2*time.Minute; !holds(); w.step() {
		if w.now > deadline {
			w.t.Fatalf("still waiting for %s; the host is at tick %d, with %v and %q", what, w.host.app.Ticks(), w.host.err, w.host.notices)
		}
	}
}

// agree plays to the end, and checks that the given peers have the same past.
func (w *world) agree(peers ...*peer) {
	w.t.Helper()
	w.until("the end", func() bool { return !slices.ContainsFunc(peers, func(p *peer) bool { return !p.done }) })
	want, err := peers[0].app.Hash()
	must(w.t, err)
	for i, p := range peers {
		must(w.t, p.err)
		got, err := p.app.Hash()
		must(w.t, err)
		equal(w.t, fmt.Sprint("the tick and hash of peer ", i), []any{p.app.Ticks(), got}, []any{peers[0].app.Ticks(), want})
		for tick, inputs := range p.inputs {
			if inputs != w.host.inputs[tick] {
				w.t.Fatalf("in tick %d peer %d had %s, and the host %s", tick, i, inputs, w.host.inputs[tick])
			}
		}
	}
}

// seatings returns a seat's changes: true for each time that it was taken.
func (p *peer) seatings(seat int) (changes []bool) {
	for _, s := range *engine.ReadResource[[]seating](p.app.Sim()) {
		if s.Seat == seat {
			changes = append(changes, s.Taken)
		}
	}
	return changes
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func mentions(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Fatalf("got %q, which does not mention %q", fmt.Sprint(got), part)
		}
	}
}
