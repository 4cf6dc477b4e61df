package engine

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// AllowClashes tells checked mode that a system may despawn, remove or set the same things as other systems do,
// with no flush in between. It is for cases in which the order does not matter, such as two systems that each
// despawn a bullet and score nothing for it. It is enough that one of the two systems has the option.
func AllowClashes() Option { return Option{apply: func(s *System) { s.allowsClashes = true }} }

// warnOfClashes reports the calls of s that gave true only because s cannot see an earlier system's queue.
// The stage returns each kind of clash with each system only once.
func (s *System) warnOfClashes() {
	for _, clash := range s.stage.Clashes() {
		i := slices.IndexFunc(s.group.systems, func(other *System) bool { return other.stage == clash.Earlier })
		if i < 0 {
			continue // a stage that the game made for itself
		}
		earlier := s.group.systems[i]
		if !s.allowsClashes && !earlier.allowsClashes {
			s.app.warnings = append(s.app.warnings, s.describeClash(clash, earlier))
		}
	}
}

// describeClash words a clash between s and an earlier system, with its cure.
func (s *System) describeClash(clash archetype.Clash, earlier *System) string {
	component := shorten(clash.Component)
	var what string
	switch clash.Call {
	case "Set":
		what = fmt.Sprintf("%s set %s of %v, and was told true, but the value is lost: %s had queued a change that removes or overwrites it",
			s.name, component, clash.Entity, earlier.name)
	case "Remove":
		what = fmt.Sprintf("%s and %s both removed %s from %v, and neither could see that the other did",
			earlier.name, s.name, component, clash.Entity)
	default:
		what = fmt.Sprintf("%s and %s both despawned %v, and neither could see that the other did",
			earlier.name, s.name, clash.Entity)
	}
	return fmt.Sprintf("engine: in %s of tick %d, %s; add %s with engine.Flush, so that it sees the changes of %s, "+
		"or with engine.AllowClashes if this does no harm",
		s.group.name, s.app.clock.tick, what, s.name, earlier.name)
}
