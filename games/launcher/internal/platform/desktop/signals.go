//go:build !js

package desktop

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// signalBurst is the time within which several signals count as one. One action often sends several: the timeout
// command signals the program and then its process group, and a closing terminal and its shell each send a hang-up.
const signalBurst = time.Second

// UntilSignalled returns a context that is cancelled when the process is asked to end.
// A later Ctrl-C or SIGTERM kills the process, for when ending hangs.
func UntilSignalled() context.Context {
	// The harmless signals are caught for the life of the process, so they never kill it. With SIGPIPE caught, a write
	// to a closed pipe returns an error. SIGHUP ends the run, but a second one must not kill the process.
	harmless := []os.Signal{syscall.SIGPIPE}
	ending := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup has asked for the game to go on
		harmless = append(harmless, syscall.SIGHUP)
		ending = append(ending, syscall.SIGHUP)
	}
	signal.Notify(make(chan os.Signal, 1), harmless...)

	ctx, stopListening := signal.NotifyContext(untilConsoleEnds(), ending...)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalBurst, stopListening) })
	return ctx
}
