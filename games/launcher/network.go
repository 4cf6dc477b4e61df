package launcher

// Host is an event that asks the launcher to host a network game, as -host and -peers do. A menu sends it in the
// presentation. The launcher closes the app and builds a new one, in a new window, whose presentation has the join code
// in its resource netplay.Status. If hosting fails, the error is shown and the present game goes on.
type Host struct {
	Address string // the UDP address to listen on, such as ":7777"
	Peers   int    // how many other players to wait for
}

// Join asks the launcher to join a network game, as -join and -spectate do. It is sent and handled like [Host]. If the
// match later fails, as when the connection is lost, the error is shown and a local game begins.
type Join struct {
	Code     string
	Spectate bool
}

// Leave asks the launcher to leave a network game and begin a local one. It is sent and handled like [Host].
type Leave struct{}
