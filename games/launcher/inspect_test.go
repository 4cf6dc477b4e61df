//go:build unix

package launcher

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
)

func init() {
	variants["drifting"] = driftingGame
	variants["blinded"] = func() Game[tinySettings] {
		game := driftingGame()
		game.Present = func(app *engine.App) {
			app.Add(engine.Draw, func(*engine.System) func() { return func() { panic("there is no window") } })
		}
		return game
	}
}

// driftingGame has no end, and no key that a headless peer could quit it with.
func driftingGame() Game[tinySettings] {
	return Game[tinySettings]{Name: "drift", Simulate: func(app *engine.App, _ tinySettings, _ bool) {
		app.Sim().Spawn(engine.Position{}, engine.Velocity{X: 1})
	}}
}

// inspection is a game as a program, with its inspector.
type inspection struct {
	*process
	url string
}

func inspecting(t *testing.T, args ...string) inspection {
	t.Helper()
	p := start(t, os.Args[0], "", append(args, "-headless", "-json", "-inspect", "127.0.0.1:0")...)
	_, url, _ := strings.Cut(strings.TrimSpace(p.awaitLine("inspector at ")), "inspector at ")
	return inspection{p, url}
}

func (i inspection) post(name, request string) (status int, reply string) {
	i.t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}} // without the environment's proxy
	response, err := client.Post(strings.Replace(i.url, "/?", "/api/"+name+"?", 1), "application/json", strings.NewReader(request))
	if err != nil {
		i.t.Fatal(err, i.interrupt().stderr)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		i.t.Fatal(err)
	}
	return response.StatusCode, string(body)
}

func (i inspection) do(name, request string) string {
	i.t.Helper()
	status, reply := i.post(name, request)
	if status != http.StatusOK {
		i.t.Fatalf("%s %s: %d %s", name, request, status, reply)
	}
	return reply
}

func (i inspection) awaitTick(tick uint64) {
	i.t.Helper()
	var status struct {
		Tick uint64 `json:",string"`
	}
	for ; status.Tick < tick; time.Sleep(5 * time.Millisecond) {
		if err := json.Unmarshal([]byte(i.do("status", "{}")), &status); err != nil {
			i.t.Fatal(err)
		}
	}
}

func TestAnInspectorChangesNoResult(t *testing.T) {
	args := []string{"-headless", "-json", "-seed", "3", "-ticks", "12"}
	plain := runTiny(t, args...).succeeded()
	inspected := runTiny(t, append(args, "-inspect", ":0")...).succeeded()
	if inspected.stdout != plain.stdout || !strings.Contains(inspected.stderr, "inspector at http://127.0.0.1:") || strings.Contains(plain.stderr, "inspector") {
		t.Errorf("got %+v and %+v", plain, inspected)
	}
}

func TestAHeadlessGameOutlivesItsPresentation(t *testing.T) {
	args := []string{"-headless", "-json", "-seed", "3", "-ticks", "4"}
	game := tinyGame()
	game.Present = func(*engine.App) { panic("there is no window") }
	plain := runGame(t, game, args...).succeeded()
	inspected := runGame(t, game, append(args, "-inspect", ":0")...).succeeded()
	if inspected.stdout != plain.stdout || strings.Contains(inspected.stderr, "no window") {
		t.Errorf("got %+v and %+v", plain, inspected)
	}
}

func TestAPresentationThatFailsForAPageCostsOnlyThePicture(t *testing.T) {
	t.Setenv(variant, "blinded")
	game := inspecting(t)
	game.awaitTick(3)
	const request = `{"picture": {"zoom": 1, "size": {"x": 9, "y": 9}, "pixels": {"x": 9, "y": 9}, "maxSide": 4096}}`
	game.do("picture", request) // this wakes the presentation, which fails during this request or just after it
	reply := game.do("picture", request)
	problem := regexp.MustCompile(`presentation has stopped.* of tick (\d+): there is no window`).FindStringSubmatch(reply)
	if problem == nil {
		t.Fatalf("the page is told %q", reply[max(len(reply)-200, 0):])
	}
	if tick, _ := strconv.Atoi(problem[1]); tick < 3 {
		t.Errorf("the presentation ran in tick %d, before a page looked", tick)
	}
	game.awaitTick(20)
	if ended := game.interrupt().succeeded(); strings.Count(ended.stderr, "there is no window") != 1 {
		t.Errorf("the game said %s", ended.stderr)
	}
}

func TestAnInspectorThatCannotListenRefusesTheRun(t *testing.T) {
	for _, address := range []string{"", "8080", "127.0.0.1", "127.0.0.1:65536"} {
		runTiny(t, "-headless", "-inspect="+address).refused(2, "-inspect: must be an address with a port")
	}
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	recording := writeFile(t, "an older recording")
	runTiny(t, "-headless", "-seed", "1", "-record", recording, "-inspect", taken.Addr().String()).refused(1, "cannot serve the inspector")
	if kept, err := os.ReadFile(recording); string(kept) != "an older recording" {
		t.Errorf("the file holds %q (%v)", kept, err)
	}
}

func TestARecordingHasTheInspectorsEditsAndRewinds(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "edited.replay")
	game := inspecting(t, "-ticks", "100000", "-record", recording)
	game.awaitTick(5)
	game.do("time", `{"action": "seek", "position": 2}`)
	game.do("edit", `{"op": "spawn"}`)
	game.do("time", `{"action": "step"}`)
	game.do("edit", `{"op": "spawn"}`) // no tick follows this one
	edited := game.interrupt().succeeded()
	replayed := runTiny(t, "-headless", "-json", "-replay", recording).succeeded()
	if !strings.Contains(edited.stdout, `"entities":4`) || replayed.stdout != edited.stdout {
		t.Errorf("got %s and %s", edited.stdout, replayed.stdout)
	}
}

func TestANetworkMatchCanBeInspectedButNotChanged(t *testing.T) {
	refuses := func(peer inspection) {
		t.Helper()
		for _, r := range [][2]string{
			{"edit", `{"op": "spawn"}`}, {"edit", `{"op": "switch", "system": 0}`}, {"edit", `{"op": "undo"}`},
			{"time", `{"action": "pause"}`}, {"time", `{"action": "seek"}`}, {"time", `{"action": "speed", "speed": 2}`},
		} {
			if status, reply := peer.post(r[0], r[1]); status != http.StatusConflict || !strings.Contains(reply, "over the network") {
				t.Errorf("%s gave %d %s", r, status, reply)
			}
		}
		for _, view := range []string{"catalogue", "entities", "resources", "scene", "memory", "systems", "events"} {
			peer.do(view, `{"limit": 9}`)
		}
	}
	t.Setenv(variant, "drifting")
	host := inspecting(t, "-host", "127.0.0.1:0")
	code := strings.TrimSpace(strings.TrimPrefix(host.awaitLine("join code: "), "join code: "))
	refuses(host) // while it waits, too
	guest := inspecting(t, "-join", code)
	guest.awaitTick(10)
	refuses(host)
	refuses(guest)
	host.awaitTick(70)
	guest.interrupt().succeeded()
	host.interrupt().succeeded()
}
