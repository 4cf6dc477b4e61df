package engine

import "fmt"

// runWork runs the system, and warns if a presentation system has written to the simulation.
//
// Such a system may only read the simulation, but it gets ordinary pointers, and a write through one breaks replays
// and network play. So a sample of what the system reads there is compared before and after the run. Checked mode (see
// [App.SetChecked]) needs no sample, because it hashes all that the system reads.
func (s *System) runWork() {
	if s.simulated() || s.app.checked {
		s.work()
		return
	}

	s.otherWorld.BeginSample() // otherWorld is the system's read-only access to the simulation
	s.work()
	for _, written := range s.otherWorld.EndSample() {
		s.app.warnings = append(s.app.warnings, fmt.Sprintf(
			"engine: %s wrote the simulation's %s in %s, where it may only read; that changes the hash, and breaks replays and "+
				"network play; send the simulation a command, or keep the value in the presentation",
			s.name, shorten(written.Name), s.group.name))
	}
}
