package launcher

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/network"
)

// hosting starts a host, and returns its join code and a function that waits for its end.
func hosting(t *testing.T, game Game[tinySettings], args ...string) (code string, wait func() outcome) {
	t.Helper()
	said, stderr := io.Pipe()
	var stdout, all strings.Builder
	status := make(chan int, 1)
	codes := make(chan string, 1)
	read := make(chan struct{})
	go func() {
		status <- Run(t.Context(), game, append(args, "-host", "127.0.0.1:0", "-headless", "-json"), &stdout, stderr)
		_ = stderr.Close() // it never fails
	}()
	go func() {
		defer close(read)
		defer close(codes)
		for lines := bufio.NewScanner(said); lines.Scan(); {
			all.WriteString(lines.Text() + "\n")
			if code, ok := strings.CutPrefix(lines.Text(), "join code: "); ok {
				codes <- code
			}
		}
	}()
	t.Cleanup(func() { <-read })
	code = <-codes
	if code == "" {
		t.Fatalf("the host has no code: %s", &all)
	}
	return code, func() outcome {
		<-read
		return outcome{t, <-status, stdout.String(), all.String()}
	}
}

func joining(t *testing.T, game Game[tinySettings], code string, args ...string) func() outcome {
	done := make(chan outcome, 1)
	go func() {
		var stdout, stderr strings.Builder
		status := Run(t.Context(), game, append(args, "-join", code, "-headless", "-json"), &stdout, &stderr)
		done <- outcome{t, status, stdout.String(), stderr.String()}
	}()
	return func() outcome { return <-done }
}

func (o outcome) online() (s struct {
	Seed, Ticks uint64
	Hash        string
	Network     network.Summary
}) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &s); err != nil || o.status != 0 {
		o.t.Fatalf("got status %d, %q and %q", o.status, o.stdout, o.stderr)
	}
	return s
}

// addingGame adds up what two seats hold. The tiny game would quit at a headless player's first action.
func addingGame() Game[tinySettings] {
	game := tinyGame()
	game.Simulate = func(app *engine.App, _ tinySettings, _ bool) {
		engine.Resource[tally](app.Sim()).Length = 30
		app.Add(engine.Update, func(s *engine.System) func() {
			t := engine.Resource[tally](s)
			return func() { t.Ticks, t.Dice = t.Ticks+1, t.Dice+int(s.Input(0).Held+3*s.Input(1).Held) }
		})
	}
	return game
}

func TestAHeadlessHostEndsTheMatchForEveryoneWhenItIsOver(t *testing.T) {
	code, wait := hosting(t, addingGame(), "-input-delay", "20")
	guest := joining(t, addingGame(), code, "-ticks", "900", "-input-delay", "20")().online()
	host := wait().online()
	if host.Ticks != 30 || guest.Ticks != 30 || guest.Hash != host.Hash {
		t.Errorf("got %+v and %+v", host, guest)
	}
}

func TestAGameWithoutNetworkCodeIsPlayedOverTheNetwork(t *testing.T) {
	code, wait := hosting(t, addingGame(), "-seed", "5", "-ticks", "40", "-peers", "2", "-spectate", "-rollback-window", "4")
	first := joining(t, addingGame(), code, "-ticks", "40", "-input-delay", "0")
	second := joining(t, addingGame(), code, "-ticks", "900")
	host := wait().online()
	a := first().online()
	outlasting := second()
	b := outlasting.online()
	if host.Ticks != 40 || a.Ticks != 40 || b.Ticks != 40 || a.Hash != host.Hash || b.Hash != host.Hash || a.Seed != 5 {
		t.Errorf("got %+v, %+v and %+v", host, a, b)
	}
	if host.Network.Seat != -1 || a.Network.Seat+b.Network.Seat != 1 || !strings.Contains(outlasting.stderr, "the host has ended the match at tick 40") {
		t.Errorf("got %+v, %+v, %+v and %q", host, a, b, outlasting.stderr)
	}
}

func TestAnotherGameOrVersionIsRefused(t *testing.T) {
	code, wait := hosting(t, tinyGame(), "-ticks", "5")
	other := tinyGame()
	other.Name = "huge"
	for want, game := range map[string]Game[tinySettings]{`the host plays "tiny", and the guest "huge"`: other, "the versions of the game differ": hookedGame()} {
		if got := joining(t, game, code)(); got.status != 1 || got.stdout != "" || !strings.Contains(got.stderr, "the host refused: "+want) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
	if guest, host := joining(t, tinyGame(), code, "-ticks", "5")().online(), wait().online(); guest.Hash != host.Hash {
		t.Errorf("got %+v and %+v", guest, host)
	}
}

func TestAHeadlessPeerOfAGameThatAwaitsAPersonNeedsTicks(t *testing.T) {
	game := tinyGame()
	game.Over = func(*engine.App) bool { return true } // as on a title screen
	var stdout, stderr strings.Builder
	status := Run(t.Context(), game, []string{"-headless", "-host", "127.0.0.1:0"}, &stdout, &stderr)
	if status != 2 || !strings.Contains(stderr.String(), "needs -ticks") || strings.Contains(stderr.String(), "join code") {
		t.Errorf("got status %d and %q", status, &stderr)
	}
}

func TestNetworkFlagsThatDoNotGoTogether(t *testing.T) {
	const host = "-host 127.0.0.1:0 "
	for args, want := range map[string]string{
		host + "-join x": "not both", "-join x -load x": "give -load to the host", "-join x -replay x": "starts afresh", "-join x -seed 1": "drop -seed",
		"-join x -rollback-window 3": "drop -rollback-window", "-peers 2": "-peers needs -host", "-spectate": "-spectate needs",
		"-join x": "not a join code", "-join 127.0.0.1:1/abc": "incomplete or mistyped", "-host 7777": "an address with a port",
		host + "-peers 0": "from 1 to 8", host + "-peers 8": "9 players, and this game has seats for 8", host + "-input-delay 31": "from 0 to 30",
	} {
		runTiny(t, append(strings.Fields(args), "-headless")...).refused(2, want)
	}
}

// The only player guesses nothing but its own input, and so is always right once it has its seat.
func TestRightGuessesAreKeptWhileRecordingAndSaving(t *testing.T) {
	// The recorder and -save read the state of tick 60. What that repeats depends on the spacing of checkpoints, and so on
	// the clock. They read none of the later ticks, which are the counted ones.
	const lastRead, last = 60, 79
	counting := func(runs *int) Game[tinySettings] {
		game := addingGame()
		game.Simulate = func(app *engine.App, settings tinySettings, headless bool) {
			addingGame().Simulate(app, settings, headless)
			app.Add(engine.Update, func(s *engine.System) func() {
				return func() {
					if s.Ticks() > lastRead {
						*runs++
					}
				}
			}, engine.Named("count"))
		}
		return game
	}
	runs := 0
	recording := scratch(t, "match.replay")
	code, wait := hosting(t, counting(new(int)), "-spectate", "-ticks", fmt.Sprint(last))
	guest := joining(t, counting(&runs), code, "-ticks", fmt.Sprint(last), "-input-delay", "0", "-record", recording, "-save", scratch(t, "match.db"))().online()
	ended := wait()
	host := ended.online()
	replayed := runGame(t, counting(new(int)), "-headless", "-json", "-replay", recording).online()
	if guest.Hash != host.Hash || replayed.Hash != host.Hash {
		t.Errorf("got %+v, %+v and %+v", host, guest, replayed)
	}

	// A machine that stalls the player for seconds costs it its seat, and so makes its guesses wrong.
	keptSeat := !strings.Contains(ended.stderr, "holding the match up")
	if keptSeat && runs != last-lastRead {
		t.Errorf("%d ticks took %d runs", last-lastRead, runs)
	}
}

func TestAMatchIsSavedAndGoesOnAnotherDay(t *testing.T) {
	file := scratch(t, "match.db")
	recordings := []string{scratch(t, "host.replay"), scratch(t, "guest.replay")}
	headless(t, addingGame(), "-seed 5 -ticks 300 -save %", file).succeeded()
	for _, last := range []string{"315", "330"} { // from a local game's save, and then from a match's
		code, wait := hosting(t, addingGame(), "-load", file, "-save", file, "-ticks", last, "-record", recordings[0])
		guest := joining(t, addingGame(), code, "-ticks", last, "-record", recordings[1])().online()
		ended := wait()
		host := ended.online()
		if fmt.Sprint(host.Ticks) != last || guest.Hash != host.Hash || guest.Seed != 5 || strings.Contains(ended.stderr, "warning") {
			t.Errorf("got %+v, %+v and %q", host, guest, ended.stderr)
		}
		for _, recording := range recordings {
			if replayed := headless(t, addingGame(), "-replay %", recording).online(); replayed.Hash != host.Hash {
				t.Errorf("%s gives %+v, and the match %+v", recording, replayed, host)
			}
		}
	}
	headless(t, addingGame(), "-host 127.0.0.1:0 -spectate -ticks 400 -load %", file).refused(1, "the save was played with 2 seats, and this match has 1")
}

func TestASaveThatDoesNotFitTheMatchIsRefused(t *testing.T) {
	file := scratch(t, "game.db")
	game := addingGame()
	game.Seats = func(s tinySettings) int { return s.Players }
	headless(t, game, "-players 3 -ticks 40 -save %", file).succeeded()

	const host = "-host 127.0.0.1:0 -load % "
	headless(t, game, host+"-players 4 -peers 3 -ticks 50", file).refused(2, "4 players, and this game has seats for 3")
	headless(t, game, host+"-peers 2 -ticks 40", file).refused(1, "the save is at tick 40 already")
	headless(t, game, host, file).refused(2, "the saved game is over")
	game.Name = "huge"
	if got := headless(t, game, host, file); got.status != 1 || !strings.Contains(got.stderr, `it belongs to the game "tiny", not "huge"`) {
		t.Errorf("got %+v", got)
	}
}
