package engine

// In network play, each peer feeds its player's devices to seat 0, and the match gives that input another seat in the
// simulation. Feedback to the player, such as rumble, has to go the other way.

// localSeat is the simulation's seat of the player at this peer.
type localSeat struct {
	known  bool // SetLocalSeat has been called
	number int  // negative if this peer has no seat
}

// SetLocalSeat says which seat of the simulation is played by the input that is fed to seat 0, or with a negative
// number that none is. It changes only what [System.FedSeat] returns.
func (t *Timeline) SetLocalSeat(seat int) { t.local = localSeat{known: true, number: seat} }

// FedSeat returns the seat that is fed here in order to play a seat of the simulation. That is the same seat, except in
// network play, where it is 0 for the local player's seat, and ok is false for the others. It is for the presentation.
func (s *System) FedSeat(seat int) (fed int, ok bool) {
	s.checkPresenting("FedSeat")
	checkSeat("FedSeat", seat)
	if t := s.app.timeline; t != nil && t.local.known {
		return 0, seat == t.local.number
	}
	return seat, true
}
