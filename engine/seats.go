package engine

import "fmt"

// seats gathers input between ticks. It is not simulated state: a tick's input is
// given to it, and gone after it. A snapshot keeps only what its tick held, since the
// next tick's presses and releases are measured from that.
type seats struct {
	next, current []Input
	gathered      []Input           // for the drivers, which may restore, and so overwrite current
	counted       [MaxSeats]Actions // what is held after the edges so far; next's Held, but for a restore
	taken         [MaxSeats]Actions // what the latest tick was given as held
	shelved       []edges           // by seat: made while time stood still, and kept only for a single step
}

// edges are presses and releases.
type edges struct{ pressed, released Actions }

func checkSeat(operation string, seat int) {
	if seat < 0 || seat >= MaxSeats {
		misuse(operation+" seat", seat, "there is no such seat", fmt.Sprintf("use 0 to %d", MaxSeats-1))
	}
}

func (s *seats) gathering(operation string, seat int) *Input {
	checkSeat(operation, seat)
	for len(s.next) <= seat {
		s.next = append(s.next, Input{})
	}
	return &s.next[seat]
}

// hold adds the edges that lead to held.
func (s *seats) hold(seat int, held Actions) {
	next := &s.next[seat]
	before := s.counted[seat]
	next.Pressed |= held &^ before
	next.Released |= before &^ held
	next.Held = held
	s.counted[seat] = held
}

func (s *seats) appendHeld(held []Actions) []Actions {
	for _, in := range s.current {
		held = append(held, in.Held)
	}
	return held
}

// rewind makes held the latest tick's input.
func (s *seats) rewind(held []Actions) {
	s.current = s.current[:0]
	s.counted = [MaxSeats]Actions{}
	for seat, actions := range held {
		s.gathering("restore", seat)
		s.current = append(s.current, Input{Held: actions})
		s.counted[seat] = actions
	}
	for i := range s.next {
		s.next[i].Pressed = 0
		s.next[i].Released = 0
	}
	s.taken = s.counted
	s.dropShelved()
}

// shelve sets the waiting edges aside. It leaves those that lead from the latest tick to what is
// held now, so that a game never sees an action start without a press, or end without a release.
func (s *seats) shelve() {
	for len(s.shelved) < len(s.next) {
		s.shelved = append(s.shelved, edges{})
	}
	for seat := range s.next {
		next := &s.next[seat]
		s.shelved[seat].pressed |= next.Pressed
		s.shelved[seat].released |= next.Released
		next.Pressed = s.counted[seat] &^ s.taken[seat]
		next.Released = s.taken[seat] &^ s.counted[seat]
	}
}

func (s *seats) dropShelved() { s.shelved = s.shelved[:0] }

// advance returns what has been gathered, and begins on the next tick's input.
func (s *seats) advance() []Input {
	for seat := range s.next {
		s.hold(seat, s.next[seat].Held)
		s.taken[seat] = s.next[seat].Held
	}
	for seat, shelved := range s.shelved {
		s.next[seat].Pressed |= shelved.pressed
		s.next[seat].Released |= shelved.released
	}
	s.dropShelved()
	s.gathered = append(s.gathered[:0], s.next...)
	for i, in := range s.next {
		s.next[i] = Input{Held: in.Held, Pointer: in.Pointer, Stick: in.Stick}
	}
	return s.gathered
}

func (s *seats) use(inputs []Input) {
	if len(inputs) > 0 {
		checkSeat("step with", len(inputs)-1)
	}
	s.current = append(s.current[:0], inputs...)
}
