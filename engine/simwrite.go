package engine

import "fmt"

// runWork calls the system's work. A presentation system can write to the simulation through the pointers that it
// gets for reading, which breaks replays and network play. So a sample of what it reads is compared before and after.
// Checked mode needs no sample, because it hashes all that the system reads.
func (s *System) runWork() {
	if s.simulated() || s.app.checked {
		s.work()
		return
	}

	s.otherWorld.BeginSample()
	s.work()
	for _, written := range s.otherWorld.EndSample() {
		s.app.warnings = append(s.app.warnings, fmt.Sprintf(
			"engine: %s wrote the simulation's %s in %s, where it may only read; that changes the hash, and breaks replays and "+
				"network play; send the simulation a command, or keep the value in the presentation",
			s.name, shorten(written.Name), s.group.name))
	}
}
