package main

import (
	"encoding/json"
	"io"
	"math"
	"slices"
)

// A result is the figures of one implementation (a way to store entities) for one workload
// (a job, such as spawning) on N entities.
type result struct {
	Workload    string  `json:"workload"`
	N           int     `json:"n"`
	Impl        string  `json:"impl"`
	NsPerEntity float64 `json:"ns_per_entity"` // the best of the timings
	Allocs      uint64  `json:"allocs"`        // in doing the job once to all N entities

	bytes      float64 // of memory per entity; measured only in the workload spawn-new
	peer       bool    // the implementation is another ECS library
	substitute bool    // the library has no call for this workload, and ran the next best thing
}

// newResult returns a result that any timing will improve on.
func newResult(workload string, n int, impl string) result {
	return result{Workload: workload, N: n, Impl: impl, NsPerEntity: math.Inf(1), Allocs: math.MaxUint64}
}

// baselineName stands in place of an implementation's name in the result of a workload's baseline.
const baselineName = "baseline"

// A comparison is the results of one workload at one size.
type comparison struct {
	workload workload
	n        int
	results  []result // of the implementations that can run the workload
	baseline *result  // of Colonnade in the workload's baseline; nil if that was not run
}

// A rival picks the result to compare Colonnade's with. It reports false if that
// implementation was not run.
type rival func(comparison) (result, bool)

// named is the rival that picks one implementation by its name.
func named(impl string) rival {
	return func(c comparison) (result, bool) { return c.of(impl) }
}

// of returns the result of the named implementation, if it was run.
func (c comparison) of(impl string) (result, bool) {
	for _, r := range c.results {
		if r.Impl == impl {
			return r, true
		}
	}
	return result{}, false
}

// fastestPeer is the rival that picks the fastest of the other ECS libraries.
func (c comparison) fastestPeer() (best result, ok bool) {
	for _, r := range c.results {
		if r.peer && (!ok || r.NsPerEntity < best.NsPerEntity) {
			best = r
			ok = true
		}
	}
	return best, ok
}

// ownBaseline is the rival that picks Colonnade's own result in the workload's baseline.
func (c comparison) ownBaseline() (result, bool) {
	if c.baseline == nil {
		return result{}, false
	}
	return *c.baseline, true
}

// speed returns how many times as fast as its rival Colonnade is, and the rival's name.
func (c comparison) speed(against rival) (ratio float64, name string, ok bool) {
	ours, ran := c.of(colonnadeName)
	theirs, ok := against(c)
	if !ran || !ok {
		return 0, "", false
	}
	return theirs.NsPerEntity / ours.NsPerEntity, theirs.Impl, true
}

// A report is the comparisons of one run. A workload may lack some sizes, and some implementations.
type report []comparison

// contested returns the report without the workloads that only Colonnade runs.
func (r report) contested() report {
	return slices.DeleteFunc(slices.Clone(r), func(c comparison) bool { return c.workload.colonnadeOnly() })
}

// with returns the comparisons that both Colonnade and its rival ran.
func (r report) with(against rival) report {
	return slices.DeleteFunc(slices.Clone(r), func(c comparison) bool {
		_, _, ok := c.speed(against)
		return !ok
	})
}

// find returns the comparison of a workload at n entities. It has no results if it was not run.
func (r report) find(workload string, n int) comparison {
	for _, c := range r {
		if c.workload.name == workload && c.n == n {
			return c
		}
	}
	return comparison{}
}

// distinct returns each different key of the report's comparisons, in the order of the run.
func distinct[T comparable](r report, key func(comparison) T) (keys []T) {
	for _, c := range r {
		if !slices.Contains(keys, key(c)) {
			keys = append(keys, key(c))
		}
	}
	return keys
}

func (r report) sizes() []int { return distinct(r, func(c comparison) int { return c.n }) }

// workloads returns the names of the workloads that were run, in the order in which they are listed.
// The order of the run differs from that, because some workloads skip the first size.
func (r report) workloads() (names []string) {
	ran := distinct(r, func(c comparison) string { return c.workload.name })
	for _, w := range workloads() {
		if slices.Contains(ran, w.name) {
			names = append(names, w.name)
		}
	}
	return names
}

// impls returns the names of the implementations that ran any workload.
func (r report) impls() []string { return r.implsWhere(func(result) bool { return true }) }

// peers returns the names of the other ECS libraries that ran any workload.
func (r report) peers() []string { return r.implsWhere(func(each result) bool { return each.peer }) }

func (r report) implsWhere(keep func(result) bool) (names []string) {
	for _, c := range r {
		for _, result := range c.results {
			if keep(result) && !slices.Contains(names, result.Impl) {
				names = append(names, result.Impl)
			}
		}
	}
	return names
}

// writeJSON writes one row for each result, as -json prints them.
func (r report) writeJSON(out io.Writer, withBytes bool) error {
	type row struct {
		result
		Bytes float64 `json:"bytes_per_entity,omitempty"`
	}
	var rows []row
	for _, c := range r {
		for _, result := range c.results {
			row := row{result: result}
			if withBytes {
				row.Bytes = result.bytes
			}
			rows = append(rows, row)
		}
		if c.baseline != nil {
			rows = append(rows, row{result: *c.baseline})
		}
	}

	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(rows)
}
