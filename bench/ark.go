package main

import "slices"

// Ark is an ECS library that this module does not depend on. It can be timed in a copy of
// the module, by adding an implementation of this name. The docs keep its figures apart,
// because make bench cannot reproduce them.
const arkName = "ark"

func (r report) hasArk() bool { return slices.Contains(r.impls(), arkName) }

// machineSection returns the Markdown that describes the machine of a run, and says whether Ark
// took part. A peer is another ECS library, and a target is a speed that Colonnade aims for.
func machineSection(r report) string {
	if r.hasArk() {
		return machine() + " Ark was added to this run from outside the repository, so the charts, the targets and the full table of ratios count it as a peer.\n"
	}
	return machine() + " Ark was not in this run.\n"
}

// arkSection returns a Markdown table of Ark's times beside Colonnade's from the same run. After
// a run without Ark it returns "", so the manual's page keeps the table that it has.
func arkSection(r report) string {
	if !r.hasArk() {
		return ""
	}
	t := table{
		caption: "Nanoseconds per entity, Colonnade / Ark, by number of entities. From the last run that had Ark: " + machine(),
	}
	t.rows = rowsBySize(r, named(arkName), func(c comparison) string {
		ours, _ := c.of(colonnadeName)
		theirs, _ := c.of(arkName)
		return figure(ours.NsPerEntity) + " / " + figure(theirs.NsPerEntity)
	})
	return t.markdown()
}
