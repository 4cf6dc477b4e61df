package netplay

import "github.com/colonnade-engine/colonnade/engine/netplay/internal/link"

// Available reports whether this build has network play. A build for the browser has none, and neither has one with
// the tag nonetplay. There [Listen] and [Dial] fail, and a menu should say so in place of offering a match.
func Available() bool { return link.Available }
