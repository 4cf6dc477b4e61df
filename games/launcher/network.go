package launcher

// Host asks the launcher to host a network game, as -host and -peers do. A menu sends it in the
// presentation. It ends the run and begins another, in a new window, whose presentation has the
// join code in its resource netplay.Status. A failure is shown, and the game goes on.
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
