package engine

import "time"

// SwitchAt returns the on/off switch of the system at an index of [App.Schedule]. It is for a tool that
// lists the systems. A game uses [SwitchOf].
func (a *App) SwitchAt(index int) Switch {
	left := index // Schedule lists the groups (phases and changes of state) one after another
	for _, g := range a.schedule.groups {
		if a.schedule.prepared && left >= 0 && left < len(g.systems) {
			// A system's first switch is its own. The others belong to its sets.
			return Switch{states: g.systems[left].switches[:1]}
		}
		left -= len(g.systems)
	}
	misuse("SwitchAt", index, "no system is there", "use an index of what Schedule returns")
	return Switch{}
}

// AppendSystemTimes appends the [SystemInfo.Total] of each system, in the order of [App.Schedule].
// Unlike Schedule, it is cheap enough to call in every tick. It is for a profiler; games do not need it.
func (a *App) AppendSystemTimes(totals []time.Duration) []time.Duration {
	for _, g := range a.schedule.groups {
		for _, s := range g.systems {
			totals = append(totals, s.times.total)
		}
	}
	return totals
}
