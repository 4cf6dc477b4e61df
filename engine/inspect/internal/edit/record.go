package edit

import "slices"

// This file reaches the journal's edits other than from the top of its stacks: to undo one that lies deeper, and to
// compare two journals.

// Record identifies an edit for as long as it is on a journal's stacks.
type Record struct {
	Label  string
	change Change // as it was first made; for a gesture, its last change, which includes the earlier ones
}

// Records lists the edits that can be undone, the oldest first.
func (j Journal) Records() []*Record {
	records := make([]*Record, len(j.undo))
	for n, e := range j.undo {
		records[n] = e.record
	}
	return records
}

func (j Journal) indexOf(r *Record) int {
	return slices.IndexFunc(j.undo, func(e entry) bool { return e.record == r })
}

// Revert returns the step that takes back one edit and leaves the later ones, or nil unless that edit can be undone.
func (j Journal) Revert(r *Record) Step {
	n := j.indexOf(r)
	if n < 0 {
		return nil
	}
	return j.step(j.undo[n].change, func(next *Journal, inverse Change) {
		next.undo = slices.Concat(j.undo[:n], j.undo[n+1:])
		next.redo = push(j.redo, entry{change: inverse, label: r.Label, record: r})
		next.begun = nil
	})
}

// Since compares j with an earlier journal. It returns the edits that have been made since, the oldest first, and those
// that have been undone since, the newest first.
func (j Journal) Since(earlier Journal) (made, undone []*Record) {
	for _, e := range j.undo {
		if earlier.indexOf(e.record) < 0 {
			made = append(made, e.record)
		}
	}
	overflow := 0 // how many of the earlier edits may have fallen off the bottom of a full stack
	if len(j.undo)+len(j.redo) >= maxUndo {
		for overflow < len(earlier.undo) && j.indexOf(earlier.undo[overflow].record) < 0 {
			overflow++
		}
	}
	for _, e := range slices.Backward(earlier.undo[overflow:]) {
		if j.indexOf(e.record) < 0 {
			undone = append(undone, e.record)
		}
	}
	return made, undone
}

// withRecord returns a copy of a stack whose top entry has another record.
func withRecord(list []entry, r *Record) []entry {
	top := last(list)
	top.record = &Record{Label: top.label, change: r.change}
	return push(pop(list), top)
}
