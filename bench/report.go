package main

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
)

func writeJSON(out io.Writer, all []comparison) error {
	var results []result
	for _, c := range all {
		results = append(results, c.results...)
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(results)
}

func table(all []comparison) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s/%s, build tags: %s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, buildTags())
	b.WriteString("cost:   time as a multiple of plain slices'; lower is better\n")
	b.WriteString("speed:  speed as a multiple of the fastest peer's; higher is better\n")
	b.WriteString("allocs: allocations in one pass over all the entities\n")
	for _, c := range all {
		floor, peer := c.of(slicesName), c.fastestPeer()
		fmt.Fprintf(&b, "\n%s, %d entities: %s\n", c.workload.name, floor.N, c.workload.about)
		fmt.Fprintf(&b, "  %-18s %10s %9s %9s %9s\n", "", "ns/entity", "cost", "speed", "allocs")
		for _, r := range c.results {
			fmt.Fprintf(&b, "  %-18s %10.2f %8.2fx %8.2fx %9d",
				r.Impl, r.NsPerEntity, r.NsPerEntity/floor.NsPerEntity, peer.NsPerEntity/r.NsPerEntity, r.Allocs)
			if r.Impl == peer.Impl {
				b.WriteString("  fastest peer")
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

// buildTags is reported because tags change the code that is timed: tiny for Arche,
// purego for Colonnade's kernels.
func buildTags() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "-tags" {
				return s.Value
			}
		}
	}
	return "none"
}
