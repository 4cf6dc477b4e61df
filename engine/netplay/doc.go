// Package netplay makes any game a network game, by rollback.
//
// Peers run the same simulation and exchange only input. A peer that lacks another's input guesses it.
// When the guess turns out wrong, the peer rewinds and runs those ticks again. One peer is the host: it
// relays the input, and alone decides who has which seat in which tick.
//
// A [Session] drives an app. Whatever the presentation feeds to seat 0 is the local player's input, and
// reaches the simulation in that player's own seat, on every peer, in the same tick. That goes for commands
// too, so they are how a game sends its own events. [engine.Seated] and [engine.Unseated] say who plays.
//
// Run the app in real time, with [engine.App.Frame], until it is done. Then stop the session, save what is to
// be kept, and close the session. The launcher does all this for -host and -join. docs/networking.md gives the
// protocol and its limits.
package netplay
