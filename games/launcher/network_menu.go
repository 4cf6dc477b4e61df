package launcher

import (
	"context"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/netplay"
)

// Host asks the launcher to host a network game, as -host and -peers do. A menu sends it in the
// presentation. It ends the run and begins another, in a new window, whose presentation has the
// join code in its resource [netplay.Status]. A failure is shown, and the game goes on.
type Host struct {
	Address string
	Peers   int
}

// Join is like [Host], for -join and -spectate. If the match is lost, that is shown, and a local game begins.
type Join struct {
	Code     string
	Spectate bool
}

// Leave is like [Host], for going from a network game to a local one.
type Leave struct{}

// lobby is what menus have asked for.
type lobby struct {
	next    *sequel // nil unless another run is to follow
	joined  bool    // a menu began this one, as a guest
	dialing chan dialed
	hangUp  context.CancelFunc
}

// sequel is how the next run differs.
type sequel struct {
	Host
	Join
	listener   *netplay.Listener
	invitation *netplay.Invitation
}

type dialed struct {
	sequel
	err error
}

// abandon gives up an attempt to join.
func (l *lobby) abandon() {
	if l.dialing == nil {
		return
	}
	l.hangUp()
	if answer := <-l.dialing; answer.err == nil {
		answer.invitation.Close()
	}
	l.dialing = nil
}

// obeyNetwork is the system behind [Host], [Join] and [Leave].
func (s *session[S]) obeyNetwork(system *engine.System) func() {
	hosts := engine.NewReader[Host](system)
	joins := engine.NewReader[Join](system)
	leaves := engine.NewReader[Leave](system)
	n := &s.network
	follow := func(next sequel, err error) {
		if err != nil {
			s.complain(err)
			return
		}
		n.next = &next
		system.Quit()
	}
	return func() {
		if s.app.Done() {
			return
		}
		if s.headless {
			if count(hosts)+count(joins)+count(leaves) > 0 {
				s.say("the game asked to host, join or leave a match, which a headless run does only by -host and -join")
			}
			return
		}
		for request := range hosts.All() {
			n.abandon()
			listener, err := s.listen(request.Address, request.Peers, false)
			follow(sequel{Host: request, listener: listener}, err)
			return
		}
		for request := range joins.All() {
			s.dial(request)
		}
		for range leaves.All() {
			follow(sequel{}, nil)
			return
		}
		select {
		case answer := <-n.dialing:
			n.hangUp()
			n.dialing = nil
			follow(answer.sequel, answer.err)
		default:
		}
	}
}

// count reads the events that are waiting.
func count[T any](events engine.Reader[T]) (n int) {
	for range events.All() {
		n++
	}
	return n
}

// dial leaves the window running while the host answers.
func (s *session[S]) dial(request Join) {
	n := &s.network
	n.abandon()
	ctx, cancel := context.WithCancel(context.Background())
	answer := make(chan dialed, 1)
	n.dialing = answer
	n.hangUp = cancel
	go func() {
		invitation, err := netplay.Dial(ctx, request.Code, s.game.Name, request.Spectate)
		answer <- dialed{sequel{Join: request, invitation: invitation}, err}
	}()
}

// runAll is one run, and those that its menus ask for. The summary is the last one's.
func (s *session[S]) runAll(ctx context.Context) error {
	for {
		err := s.run(ctx)
		next := s.sequelAfter(ctx, err)
		if asked := s.network.next; asked != nil && asked != next {
			s.followedBy(asked).network.close()
		}
		switch {
		case next == nil && err == nil:
			return s.report()
		case next == nil:
			return err
		}
		s = s.followedBy(next)
		if err != nil {
			s.complain(err)
		}
	}
}

// sequelAfter returns the run that follows this one, or nil if the program ends.
func (s *session[S]) sequelAfter(ctx context.Context, failure error) *sequel {
	switch {
	case ctx.Err() != nil:
		return nil
	case failure == nil:
		return s.network.next
	case s.network.joined: // a guest who came from a menu goes back to a local game
		return &sequel{}
	}
	return nil
}

func (s *session[S]) followedBy(next *sequel) *session[S] {
	n := &session[S]{options: s.options, game: s.game, settings: s.settings, flags: s.flags, stdout: s.stdout, stderr: s.stderr}
	if s.keeping.current != nil {
		n.settings = *s.keeping.current
	}
	n.keeping = keeping[S]{folder: s.keeping.folder, settings: s.keeping.settings}
	n.load = ""
	n.replay = ""
	n.host = next.Address
	n.peers.value = uint64(next.Peers)
	n.join = next.Code
	n.spectate = next.Spectate
	n.network = network{listener: next.listener, invitation: next.invitation, lobby: lobby{joined: next.invitation != nil}}
	for _, o := range n.outputs() {
		*o = (output{flag: o.flag, path: o.path})
		if s.online() && o != &n.save {
			o.path = "" // it holds the network match
		}
	}
	return n
}
