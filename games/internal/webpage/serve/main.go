//go:build !js

// Serve builds a game for the browser, and serves its page on loopback until it is interrupted. It is behind make web.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/webpage"
)

func main() {
	// A browser keeps saves by origin, so they last only if the port stays the same.
	port := flag.Int("port", 8080, "the port to serve on; 0 picks a free one")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: serve [-port N] PACKAGE [the game's flags]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := serve(*port, flag.Arg(0), flag.Args()[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func serve(port int, pkg string, gameFlags []string) error {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port, as in make web PORT=8081", err)
	}
	scratch, err := os.MkdirTemp("", "colonnade-web")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // if this fails, the system clears it in time

	page := webpage.Page{Title: path.Base(pkg), Program: filepath.Join(scratch, "game.wasm"), Flags: gameFlags, Uncompressed: true}
	fmt.Fprintf(os.Stderr, "Building %s for the browser, which takes a minute or two the first time\n", page.Title)
	build := webpage.Build(pkg, page.Program)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("cannot build %s: %w", pkg, err)
	}
	site := filepath.Join(scratch, "site")
	if err := webpage.Write(site, page); err != nil {
		return err
	}

	fmt.Printf("Play at http://%s/ (Ctrl-C stops the server)\n", listener.Addr())
	server := &http.Server{Handler: webpage.Handler(site), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(interrupted, func() { _ = server.Close() }) // Serve reports how it ended
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
