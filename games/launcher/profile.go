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
		file := shutValve(&o.cpuProfile)
		if err := pprof.StartCPUProfile(file); err != nil {
			return o.cpuProfile.explain(err)
		}
		defer func() {
			pprof.StopCPUProfile()
			err = cmp.Or(err, o.cpuProfile.explain(file.open()))
		}()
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
			file := shutValve(&o.memProfile)
			_ = pprof.Lookup("allocs").WriteTo(file, 0) // a shut valve takes everything
			err = cmp.Or(err, o.memProfile.explain(file.open()))
		}()
	}
	return work()
}
