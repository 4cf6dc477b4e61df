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

			said, handOver := startProcess(b, swarm, entities)
			for b.Loop() {
				b.StopTimer()
				time.Sleep(time.Second) // so that ticks run, or the old world would simply be passed on
				b.StartTimer()
				handOver()

				before := said
				said, handOver = startProcess(b, swarm, entities)
				if said == before || !strings.Contains(said, "reloaded at tick") {
					b.Errorf("no tick has run in a second, so the machine is too busy: %s", said)
				}
			}
			handOver()
		})
	}
}

// startProcess returns the first line that Swarm says, which is its seed or the tick that it goes on from.
func startProcess(b *testing.B, swarm, entities string) (said string, handOver func()) {
	game := exec.Command(swarm, "-headless", "-entities", entities)
	orders, err := game.StdinPipe()
	must(b, err)
	stderr, err := game.StderrPipe()
	must(b, err)
	must(b, game.Start())
	said, err = bufio.NewReader(stderr).ReadString('\n')
	must(b, err)
	return said, func() {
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
