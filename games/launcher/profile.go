package launcher

import (
	"cmp"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
)

// profiled runs work under the profilers that were asked for, and flushes them
// however it ends.
func (o *options) profiled(work func() error) (err error) {
	if o.cpuProfile.wanted() {
		if err := pprof.StartCPUProfile(&o.cpuProfile); err != nil {
			return o.cpuProfile.explain(err)
		}
		defer pprof.StopCPUProfile()
	}
	if o.trace.wanted() {
		if err := trace.Start(&o.trace); err != nil {
			return o.trace.explain(err)
		}
		defer trace.Stop()
	}
	if o.memProfile.wanted() {
		defer func() {
			runtime.GC() // the profile is as of the last collection
			err = cmp.Or(err, o.memProfile.explain(pprof.Lookup("allocs").WriteTo(&o.memProfile, 0)))
		}()
	}
	return work()
}
