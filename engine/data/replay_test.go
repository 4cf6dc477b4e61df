package data_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/replay"
)

// noise returns a sum that starts with first, and takes about 10 bytes for each of n more numbers when it is compressed.
func noise(first, n int) string {
	random := rand.New(rand.NewPCG(uint64(first), 1))
	text := strconv.AppendInt(nil, int64(first), 10)
	for range n {
		text = strconv.AppendInt(append(text, ' '), random.Int64(), 10)
	}
	return string(text)
}

func record(g *game, play func()) *replay.Replay {
	g.t.Helper()
	var file bytes.Buffer
	recorder, err := replay.Record(g.App, &file, replay.Header{}, replay.Options{HashEvery: 1, KeyframeEvery: 4})
	must(g.t, err)
	play()
	must(g.t, recorder.Close())
	recording, err := replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	must(g.t, err)
	return recording
}

func TestAReplayPlaysAndSeeksWhateverBecomesOfItsFiles(t *testing.T) {
	for _, firstTick := range []uint64{0, 3} {
		g := newGame(t, folderWith(t, "level.sum", "part.sum", "part.sum", "1"), firstTick, engine.Options{})
		hashes := []engine.Hash{0}
		recording := record(g, func() {
			for tick := 1; tick <= 20; tick++ {
				switch {
				case tick == 6 && firstTick == 0:
					g.edit("level.sum", noise(2, 120_000)) // over the limit of a tick's input
				case tick > 12:
					g.edit("level.sum", strconv.Itoa(tick))
				}
				g.run(1)
				hashes = append(hashes, g.hash())
			}
		})

		later := newGame(t, folderWith(t, "level.sum", "77"), firstTick, engine.Options{})
		player, err := recording.Play(later.App)
		must(t, err)
		for _, position := range []int{17, 9, 1} {
			must(t, player.Seek(position))
			if later.hash() != hashes[position] {
				t.Errorf("the hash differs at %d", position)
			}
		}
		later.edit("level.sum", "78")
		later.run(19)
		later.wantTally(20, g.tally.Total)
		later.wantErrors()

		player.Close()
		later.run(1)
		later.wantTally(78, g.tally.Total+78)
	}
}

func TestAReplayHoldsTheLoadOfAnOldSave(t *testing.T) {
	old, _ := newTunedGame(t, folderWith(t, "t.toml", "speed = 2"), "t.toml", engine.Options{})
	old.run(3)
	g, _ := newTunedGame(t, folderWith(t, "t.toml", "speed = 5"), "t.toml", engine.Options{})
	recording := record(g, func() {
		g.run(1)
		carryOver(t, old, g)
		g.run(1)
		g.edit("t.toml", "speed = 7")
		g.run(1)
	})

	later, _ := newTunedGame(t, folderWith(t, "t.toml", "speed = 100"), "t.toml", engine.Options{})
	_, err := recording.Play(later.App)
	must(t, err)
	later.run(3)
	later.wantTally(7, 18)
}

func TestAReplayThatEndsBeforeItHasAFileNamesTheFile(t *testing.T) {
	g := newGame(t, folderWith(t, "level.sum", noise(1, 100_000)), 0, engine.Options{})
	recording := record(g, func() { g.run(1) })
	for folder, want := range map[string]string{g.folder: "<nil>", folderWith(t, "level.sum", "1"): `the file "level.sum" differs`} {
		later := newGame(t, folder, 0, engine.Options{})
		_, err := recording.Play(later.App)
		must(t, err)
		if err := later.Tick(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}
