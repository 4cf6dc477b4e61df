// Package network is the launcher's feature behind -host and -join, and a menu's requests to host, join and leave.
// In a build without network play, absent.go takes the place of all but this file.
package network

import "github.com/colonnade-engine/colonnade/games/launcher/internal/core"

// Events connects this package to the events that a game sends through package launcher. A Source takes a system, and
// returns a function with which that system reads the new events.
type Events struct {
	Host  core.Source[Host]
	Join  core.Source[Join]
	Leave core.Source[struct{}]
}

// Host is a request to host a match. It mirrors launcher.Host.
type Host struct {
	Address string
	Peers   int // how many other players to wait for
}

// Join is a request to join a match. It mirrors launcher.Join.
type Join struct {
	Code     string
	Spectate bool
}

// Dialing is the presentation resource through which package menus follows an attempt to join a match.
type Dialing struct {
	Active bool // the host has been called, and has not answered yet
	Cancel bool // set by a menu, to give the attempt up
}
