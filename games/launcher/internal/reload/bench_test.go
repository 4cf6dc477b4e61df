//go:build cgo

package reload

import (
	"bufio"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
	"time"

	built "github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/games/internal/devproto"
)

// BenchmarkHandOver times Swarm from the order to hand over until the next process has the world.
func BenchmarkHandOver(b *testing.B) {
	swarm := built.WithCgo(b, "swarm")
	for _, entities := range []string{"100000", "1000000"} {
		b.Run(entities, func(b *testing.B) {
			start, err := json.Marshal(devproto.Start{Folder: b.TempDir()})
			must(b, err)
			b.Setenv(devproto.Variable, string(start))
			play := func(awaited string) (handOver func()) {
				return startProcess(b, exec.Command(swarm, "-headless", "-entities", entities), awaited)
			}

			handOver := play("seed")
			for b.Loop() {
				b.StopTimer()
				time.Sleep(time.Second / 4) // so that ticks have run, or the old world would simply be passed on
				b.StartTimer()
				handOver()
				handOver = play("reloaded")
			}
			handOver()
		})
	}
}

// startProcess returns once a game has printed a text.
func startProcess(b *testing.B, game *exec.Cmd, awaited string) (handOver func()) {
	orders, err := game.StdinPipe()
	must(b, err)
	said, err := game.StderrPipe()
	must(b, err)
	must(b, game.Start())
	for lines := bufio.NewScanner(said); !strings.Contains(lines.Text(), awaited); {
		if !lines.Scan() {
			b.Fatalf("the game ended without saying %q", awaited)
		}
	}
	return func() {
		must(b, json.NewEncoder(orders).Encode(devproto.Order{Verb: devproto.HandOver}))
		must(b, game.Wait())
	}
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
