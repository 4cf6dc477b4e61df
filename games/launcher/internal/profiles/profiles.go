//go:build !js

package profiles

import (
	"bytes"
	"runtime"
	"runtime/pprof"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
)

// feature holds the values of the flags, and the running trace.
type feature struct {
	cpu, memory, trace core.Output // each is a file that a flag names: Wanted if the flag was given
	stats              bool

	heldTrace *heldWriter // nil unless a trace is running
}

// New returns the feature.
func New() core.Feature {
	f := &feature{}
	return core.Feature{Flags: f.flags, Prepare: f.prepare, Stepped: f.releaseTrace}
}

func (f *feature) flags(flags *core.Flags) {
	flags.Output(&f.cpu, "cpuprofile", "write a CPU profile to `FILE`")
	flags.Output(&f.memory, "memprofile", "write an allocation profile to `FILE`")
	flags.Output(&f.trace, "trace", "write an execution trace to `FILE`")
	flags.BoolVar(&f.stats, "stats", false, statsUsage)
}

// prepare starts the profilers. They cover the game from its Startup systems to its exit hooks.
// The run calls the functions given to Defer however it ends, so the profiles are written unless it is refused.
func (f *feature) prepare(r *core.Run) error {
	if f.stats {
		startStats(r)
	}

	if f.cpu.Wanted() {
		var profile bytes.Buffer
		if err := pprof.StartCPUProfile(&profile); err != nil {
			return f.cpu.Explain(err) // Explain adds the flag and the file to the error
		}
		r.Defer(func() error {
			pprof.StopCPUProfile()
			writeProfile(r, &f.cpu, profile.Bytes())
			return nil
		})
	}

	if f.trace.Wanted() {
		if err := f.startTrace(r); err != nil {
			return err
		}
	}

	if f.memory.Wanted() {
		r.Defer(func() error { return f.writeMemoryProfile(r) })
	}
	return nil
}

func (f *feature) writeMemoryProfile(r *core.Run) error {
	runtime.GC() // the profile is as of the last collection
	var profile bytes.Buffer
	if err := pprof.Lookup("allocs").WriteTo(&profile, 0); err != nil {
		return f.memory.Explain(err)
	}
	writeProfile(r, &f.memory, profile.Bytes())
	return nil
}

// writeProfile makes one write, so that an old profile is replaced only if the whole new one fits.
func writeProfile(r *core.Run, file *core.Output, profile []byte) {
	if r.Refused() {
		return
	}
	// shortenNames abbreviates the names of generic functions. If it cannot parse the profile, the original is written.
	if shortened, err := shortenNames(profile); err == nil {
		profile = shortened
	}
	_, _ = file.Write(profile) // the run reports a failure when it closes the file
}
