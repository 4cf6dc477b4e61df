//go:build js || nonetplay

package network

import (
	"errors"
	"runtime"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

var errAbsent = errors.New(whyAbsent())

func whyAbsent() string {
	if runtime.GOOS == "js" {
		return "network play is left out of builds for the browser; use the game's desktop version"
	}
	return "network play is left out of this build by the tag nonetplay"
}

// New returns a feature that refuses the flags and the requests of network play, and says why.
func New(events Events) core.Feature {
	var feature core.Feature
	feature.Flags = func(flags *core.Flags) {
		flags.Absent(errAbsent, "host", "peers", "join", "input-delay", "rollback-window")
		flags.AbsentBool(errAbsent, "spectate")
	}
	feature.Attach = func(r *core.Run) {
		r.App.Add(engine.Draw, func(s *engine.System) func() {
			hosts := events.Host(s)
			joins := events.Join(s)
			leaves := events.Leave(s)
			return func() {
				if len(hosts())+len(joins())+len(leaves()) > 0 {
					r.Complain(core.Message{Kind: core.NetworkFailed, Err: errAbsent})
				}
			}
		}, engine.Named("launcher.network"))
	}
	return feature
}
