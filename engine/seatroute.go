package engine

// The seat that a player's devices feed is not always the seat that they play. In network play, each peer feeds seat 0,
// and the match gives that input another seat. During a replay, the devices play no seat. Feedback to the player, such
// as rumble, has to follow that route backwards.

// RouteSeats is for a [Driver] that moves the input to other seats, or replaces it; games do not need it.
// route gives the answers of
// [System.FedSeat] from now on, and changes nothing else. With nil, each seat is fed as itself again.
func (a *App) RouteSeats(route func(seat int) (fed int, ok bool)) { a.seats.route = route }

// FedSeat returns the seat that is fed in order to play a seat of the simulation. That is usually the same seat. In
// network play it is 0 for the local player's seat, and ok is false for the others. During a replay, ok is always
// false. It is for the presentation.
func (s *System) FedSeat(seat int) (fed int, ok bool) {
	s.checkPresenting("FedSeat")
	checkSeat("FedSeat", seat)
	if route := s.app.seats.route; route != nil {
		return route(seat)
	}
	return seat, true
}
