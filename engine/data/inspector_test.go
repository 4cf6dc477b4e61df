package data_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/inspect"
)

func TestTheInspectorsSliderShowsEachTickWithItsOwnVersion(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", "1"), 3, engine.Options{})
	inspector, err := inspect.Open(g.App, inspect.Options{Addr: "127.0.0.1:0"})
	must(t, err)
	defer inspector.Close()
	control := func(request string) {
		answered := make(chan error, 1)
		go func() {
			client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}} // without the environment's proxy
			response, err := client.Post(strings.Replace(inspector.URL(), "/?", "/api/time?", 1), "application/json", strings.NewReader(request))
			if err == nil {
				err = response.Body.Close()
			}
			answered <- err
		}()
		for ; len(answered) == 0; time.Sleep(time.Millisecond) {
			must(t, inspector.Frame(0))
		}
		must(t, <-answered)
	}

	hashes := []engine.Hash{0}
	for tick := 1; tick <= 12; tick++ {
		g.edit("level.sum", strconv.Itoa(tick))
		must(t, inspector.Frame(g.Period()))
		hashes = append(hashes, g.hash())
	}
	for _, tick := range []int{4, 11, 1, 3} {
		control(fmt.Sprintf(`{"action": "seek", "position": %d}`, tick))
		if g.hash() != hashes[tick] {
			t.Errorf("the hash differs at tick %d", tick)
		}
	}
	control(`{"action": "play"}`)
	must(t, inspector.Frame(g.Period()))
	g.wantTally(12, 15)
}
