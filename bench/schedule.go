package main

import "slices"

// A benchCase is one workload at one size, with the implementations that will run it.
type benchCase struct {
	workload workload
	n        int
	impls    []implementation
}

// schedule lists the cases of a run in order. It leaves out the workloads that none of impls can
// run. A run at a single size times every workload at that size, even one that a full run skips there.
func schedule(chosen []workload, impls []implementation, sizes []int) []benchCase {
	var cases []benchCase
	add := func(w workload, n int) {
		able := slices.DeleteFunc(slices.Clone(impls), func(impl implementation) bool { return !w.runsOn(impl) })
		if len(able) > 0 {
			cases = append(cases, benchCase{workload: w, n: n, impls: able})
		}
	}

	for _, n := range sizes {
		for _, w := range chosen {
			wanted := len(sizes) == 1 || w.sizes == nil || slices.Contains(w.sizes, n)
			if wanted && w.entities == 0 {
				add(w, n)
			}
		}
	}
	for _, w := range chosen {
		if w.entities != 0 {
			add(w, w.entities)
		}
	}
	return cases
}

// fullSchedule lists the cases of a run that leaves nothing out.
func fullSchedule() []benchCase { return schedule(workloads(), implementations(), sizes()) }

// cases lists the cases that the command line asks for.
func (o options) cases() []benchCase { return schedule(o.workloads, o.impls, o.sizes) }
