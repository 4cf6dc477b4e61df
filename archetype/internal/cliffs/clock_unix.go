//go:build unix

package main

import (
	"syscall"
	"time"
)

// clock returns the processor time that the process has used, which other programs disturb less than the time of day.
func clock() time.Duration {
	var usage syscall.Rusage
	must(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
