package engine

import (
	"fmt"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
)

// A system's despawns, removes and sets may be queued until the next flush, and other systems cannot see that queue. A
// clash is a call that reports success although an earlier system has queued a change that makes the call void: for
// example, two systems despawn the same entity, and both are told true. Checked mode warns of clashes.

// AllowClashes tells checked mode that a system may despawn, remove or set the same things as other systems do,
// with no flush in between. It is for cases in which the order does not matter, such as two systems that each
// despawn a bullet and score nothing for it. It is enough that one of the two systems has the option.
func AllowClashes() Option { return Option{apply: func(s *System) { s.allowsClashes = true }} }

// warnOfClashes adds a warning for each clash of s with an earlier system. The stage, which holds the system's queue,
// returns each kind of clash with each system only once.
func (s *System) warnOfClashes() {
	for _, clash := range s.stage.Clashes() {
		// s.group is the systems of s's phase, and clash.Earlier is the stage that queued the earlier change.
		i := slices.IndexFunc(s.group.systems, func(other *System) bool { return other.stage == clash.Earlier })
		if i < 0 {
			continue // the earlier queue belongs to no system: the game made that stage itself
		}
		earlier := s.group.systems[i]
		if !s.allowsClashes && !earlier.allowsClashes {
			s.app.warnings = append(s.app.warnings, s.describeClash(clash, earlier))
		}
	}
}

// describeClash returns the warning for a clash between s and an earlier system.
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
