package replay

import (
	"bytes"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
)

func TestAReplayOfSharedValuesPlays(t *testing.T) {
	type sign struct {
		Age  int
		Text string `colonnade:"digest"`
	}
	build := func(signs int) *engine.App {
		app := engine.New(engine.Options{})
		app.Add(engine.Update, func(s *engine.System) func() {
			all := archetype.NewQuery1[sign](s)
			return func() {
				for sign := range all.All() {
					sign.Age++
				}
			}
		})
		text := strings.Repeat("x", 4096)
		for range signs {
			app.Sim().Spawn(sign{Text: text})
		}
		return app
	}

	var file bytes.Buffer
	recorded := build(1000)
	r := check(Record(recorded, &file, Header{}, Options{}))
	for range 130 {
		must(t, recorded.Tick())
	}
	must(t, r.Close())
	if start := check(unpack(split(file.Bytes())[1].content)); len(start) > 20_000 {
		t.Errorf("the starting state takes %d bytes", len(start))
	}

	played := build(0)
	must(t, finish(played, check(check(open(file.Bytes())).Play(played))))
	equal(t, "the hash", check(played.Hash()), check(recorded.Hash()))
}
