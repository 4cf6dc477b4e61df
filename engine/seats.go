package engine

import "fmt"

// A seat is one player's place in the simulation. An edge is a press or a release of an action.

// seats gathers each seat's input between ticks. It is not simulated state: a tick is given its
// input, which is gone afterwards. A snapshot keeps only what was held in its tick, because the
// next tick's presses and releases are measured from that.
type seats struct {
	next     []Input // being gathered for the next tick
	gathered []Input // handed to the drivers, which wrap the step; kept apart from current, which a restore in a driver overwrites
	current  []Input // the input of the running step, or else of the latest

	// heldNow is what is held after the presses and releases gathered so far.
	// It equals the Held of next, except just after a restore.
	heldNow    [MaxSeats]Actions
	heldAtTick [MaxSeats]Actions // what the latest tick was given as held

	// pausedEdges holds, by seat, the edges that were made at a time scale of 0. A tick of [App.SingleStep] gets them.
	// They are dropped if time starts again first.
	pausedEdges []edges

	analogWanted bool      // a system has called AnalogOf
	analogReads  analogLog // what has been read of the second sticks and the triggers

	route func(seat int) (fed int, ok bool) // see App.RouteSeats
}

// edges are one seat's presses and releases.
type edges struct{ pressed, released Actions }

func checkSeat(operation string, seat int) {
	if seat < 0 || seat >= MaxSeats {
		misuse(operation+" seat", seat, "there is no such seat", fmt.Sprintf("use 0 to %d", MaxSeats-1))
	}
}

// nextInput returns the input that is being gathered for a seat.
func (s *seats) nextInput(operation string, seat int) *Input {
	checkSeat(operation, seat)
	for len(s.next) <= seat {
		s.next = append(s.next, Input{})
	}
	return &s.next[seat]
}

// hold sets what a seat holds, and adds the presses and releases that the change implies.
func (s *seats) hold(seat int, held Actions) {
	next := &s.next[seat]
	before := s.heldNow[seat]
	next.Pressed |= held &^ before
	next.Released |= before &^ held
	next.Held = held
	s.heldNow[seat] = held
}

// appendHeld appends what each seat held in the latest tick.
func (s *seats) appendHeld(held []Actions) []Actions {
	for _, in := range s.current {
		held = append(held, in.Held)
	}
	return held
}

// rewind resets the input after a restore. held is what each seat held in the restored tick, and becomes the latest
// tick's input. The waiting presses and releases are dropped.
func (s *seats) rewind(held []Actions) {
	s.current = s.current[:0]
	s.heldNow = [MaxSeats]Actions{}
	for seat, actions := range held {
		s.nextInput("restore", seat) // makes sure that next has this seat
		s.current = append(s.current, Input{Held: actions})
		s.heldNow[seat] = actions
	}
	for i := range s.next {
		s.next[i].Pressed = 0
		s.next[i].Released = 0
	}
	s.heldAtTick = s.heldNow
	s.dropPausedEdges()
}

// setEdgesAside moves the waiting presses and releases to pausedEdges. It leaves those that lead from the latest
// tick to what is held now, so that a game never sees an action start without a press, or end without a release.
func (s *seats) setEdgesAside() {
	for len(s.pausedEdges) < len(s.next) {
		s.pausedEdges = append(s.pausedEdges, edges{})
	}
	for seat := range s.next {
		next := &s.next[seat]
		s.pausedEdges[seat].pressed |= next.Pressed
		s.pausedEdges[seat].released |= next.Released
		next.Pressed = s.heldNow[seat] &^ s.heldAtTick[seat]
		next.Released = s.heldAtTick[seat] &^ s.heldNow[seat]
	}
}

func (s *seats) dropPausedEdges() { s.pausedEdges = s.pausedEdges[:0] }

// advance returns what has been gathered, and begins on the next tick's input.
func (s *seats) advance() []Input {
	for seat := range s.next {
		s.hold(seat, s.next[seat].Held) // adds edges only after a restore, when heldNow may differ
		s.heldAtTick[seat] = s.next[seat].Held
	}
	for seat, paused := range s.pausedEdges {
		s.next[seat].Pressed |= paused.pressed
		s.next[seat].Released |= paused.released
	}
	s.dropPausedEdges()

	s.gathered = append(s.gathered[:0], s.next...)
	for i, in := range s.next {
		s.next[i] = Input{Held: in.Held, Pointer: in.Pointer, Stick: in.Stick, analog: in.analog}
	}
	return s.gathered
}

// use makes inputs what the systems see in the coming step.
func (s *seats) use(inputs []Input) {
	if len(inputs) > 0 {
		checkSeat("step with", len(inputs)-1)
	}
	s.current = append(s.current[:0], inputs...)
}
