// Warm compiles what packages import, quickly and with progress, for a go command that follows.
//
//	go run ./games/internal/gobuild/warm PACKAGE...
//
// It is colonnade warm for this repository's Makefile. It has fewer imports, so its progress appears sooner.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/colonnade-engine/colonnade/games/internal/gobuild"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	builder := gobuild.Builder{Progress: os.Stderr}
	err := builder.Prepare(ctx, os.Args[1:]...)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
