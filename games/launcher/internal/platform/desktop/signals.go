package desktop

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// One act often sends several signals: timeout signals the program and then its group, and
// a terminal that closes is followed by its shell. Signals within this time count as one.
const signalBurst = time.Second

// UntilSignalled returns a context that is cancelled when the process is asked to end.
// A later Ctrl-C or SIGTERM kills the process, for when ending hangs.
func UntilSignalled() context.Context {
	// With a listener for SIGPIPE, writing to a closed pipe is an error, and no longer death.
	// A hang-up is never a request to kill, so its listener stays too.
	harmless := []os.Signal{syscall.SIGPIPE}
	ending := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup has asked for the game to go on
		harmless = append(harmless, syscall.SIGHUP)
		ending = append(ending, syscall.SIGHUP)
	}
	signal.Notify(make(chan os.Signal, 1), harmless...)

	ctx, stopListening := signal.NotifyContext(context.Background(), ending...)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalBurst, stopListening) })
	return ctx
}
