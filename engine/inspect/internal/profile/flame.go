package profile

import (
	"encoding/json"
	"net/http"
	"path"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/google/pprof/profile"
)

// typeArguments matches the brackets in the name of a generic function.
var typeArguments = regexp.MustCompile(`\[.*\]`)

// frame is a node of the flame graph: a function under one chain of callers, or at the top level a system.
type frame struct {
	Name     string   `json:"name"`
	Nanos    int64    `json:"nanos"`
	Children []*frame `json:"children,omitempty"`
}

// child finds or adds the child of that name. Children are sorted by name.
func (f *frame) child(name string) *frame {
	i, found := slices.BinarySearchFunc(f.Children, name, func(c *frame, name string) int { return strings.Compare(c.Name, name) })
	if !found {
		f.Children = slices.Insert(f.Children, i, &frame{Name: name})
	}
	return f.Children[i]
}

// flame captures a CPU profile, for 5 seconds unless the request says otherwise. It replies with JSON that has the
// profile both as a tree and as a file.
func flame(w http.ResponseWriter, r *http.Request) {
	data, ok := capture(w, r, 5, pprof.StartCPUProfile, pprof.StopCPUProfile)
	if !ok {
		return
	}
	p, err := profile.ParseData(data)
	if err != nil {
		refuse(w, http.StatusInternalServerError, err.Error())
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{"root": tree(p), "file": data, "nanos": p.DurationNanos}) // an error means that the client has gone
}

// tree sums a profile's samples into a flame graph, with a branch for each of the game's systems. The engine puts
// the name of the running system in the profiler's label "system".
func tree(p *profile.Profile) *frame {
	root := &frame{Name: "all"}
	for _, sample := range p.Sample {
		var stack []string // the innermost first
		for _, location := range sample.Location {
			for _, line := range location.Line {
				stack = append(stack, path.Base(typeArguments.ReplaceAllString(line.Function.Name, "")))
			}
		}

		owner := "outside systems"
		if system := sample.Label["system"]; len(system) > 0 {
			owner = system[0]
			if scheduler := slices.IndexFunc(stack, isScheduler); scheduler >= 0 {
				stack = stack[:scheduler] // the scheduler's frames are the same above every system
			}
		}

		nanos := sample.Value[len(sample.Value)-1] // a CPU sample's last value is its time
		at := root
		root.Nanos += nanos
		for _, name := range slices.Backward(append(stack, owner)) {
			at = at.child(name)
			at.Nanos += nanos
		}
	}
	return root
}

// isScheduler reports whether a function is the engine's caller of a system's work, or of its queued changes.
func isScheduler(function string) bool {
	return function == "engine.(*System).perform" || strings.HasPrefix(function, "engine.(*App).")
}
