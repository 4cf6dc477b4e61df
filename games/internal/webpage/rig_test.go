package webpage_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine/testdata/chromium"
	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/games/internal/webpage"
)

var screenshots = flag.String("screenshots", "", "write screenshots to this folder")

// patience is how long a test waits for a condition before it fails. None depends on being faster.
const patience = 120 * time.Second

const probe = "internal/webpage/testdata/probe"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site is a game's page on a server of its own, and so with storage of its own.
type site struct {
	folder, url string
}

// serve serves a game's page under a subfolder.
func serve(t testing.TB, game string, flags ...string) site {
	return servePage(t, webpage.Page{Title: game, Program: program.ForBrowser(t, game), Flags: flags, Uncompressed: true})
}

func servePage(t testing.TB, page webpage.Page) site {
	root := t.TempDir()
	folder := filepath.Join(root, "games", "my game")
	must(t, webpage.Write(folder, page))
	return site{folder: folder, url: listen(t, webpage.Handler(root)) + "/games/my%20game/"}
}

func listen(t testing.TB, handler http.Handler) (origin string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func (s site) write(t testing.TB, name, contents string) string {
	path := filepath.Join(s.folder, name)
	must(t, os.WriteFile(path, []byte(contents), 0o666))
	return path
}

// tab is a tab of headless Chromium. An exception that a page does not catch fails the test.
type tab struct {
	t   testing.TB
	ctx context.Context

	mutex   sync.Mutex
	console []string // the lines that no call of printed has passed yet
}

// shared is the browser of the tests that need no options of their own. They run one after another.
var shared struct {
	ctx  context.Context
	stop func()
	home string
}

func TestMain(m *testing.M) {
	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
	_ = os.RemoveAll(shared.home) // if this fails, the system clears it in time
}

// lasting is a test whose temporary folder outlives it.
type lasting struct{ testing.TB }

func (t lasting) TempDir() string {
	var err error
	shared.home, err = os.MkdirTemp("", "colonnade-browser")
	must(t, err)
	return shared.home
}

// openTab opens a tab of the shared browser.
func openTab(t testing.TB) *tab {
	if shared.ctx == nil {
		shared.ctx, shared.stop = chromium.Start(lasting{t}, chromium.WebGL...)
		must(t, chromedp.Do(shared.ctx))
	}
	first := &tab{t: t, ctx: shared.ctx}
	return first.another()
}

// openBrowser starts a browser of its own.
func openBrowser(t testing.TB, options ...chromedp.ExecAllocatorOption) *tab {
	ctx, stop := chromium.Start(t, append(options, chromium.WebGL...)...)
	t.Cleanup(stop)
	return watch(ctx, t)
}

// another opens a second tab in front of this one, which is then hidden.
func (b *tab) another() *tab {
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewWindow(false))
	b.t.Cleanup(cancel)
	other := watch(ctx, b.t)
	other.show()
	return other
}

func watch(ctx context.Context, t testing.TB) *tab {
	b := &tab{t: t, ctx: ctx}
	messages := chromedp.Console(ctx)
	var exceptions []string
	go func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			b.mutex.Lock()
			b.console = append(b.console, m.Text)
			if m.IsException() {
				exceptions = append(exceptions, m.Text)
			}
			b.mutex.Unlock()
		}
	}()
	t.Cleanup(func() {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, exception := range exceptions {
			t.Error("the page threw", exception)
		}
	})
	b.do(chromedp.EmulateViewport(560, 420)) // small, since it is drawn in software
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, steps...))
}

type object = map[string]any

// call sends a command of the DevTools protocol.
func (b *tab) call(method string, parameters object) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		return target.Call(ctx, method, parameters, nil)
	}))
}

func (b *tab) open(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
}

func (b *tab) show() {
	b.t.Helper()
	b.call("Page.bringToFront", object{})
	b.wait(`!document.hidden`)
}

// beforeEachPage runs a script in each later page, before the page's own.
func (b *tab) beforeEachPage(script string) {
	b.call("Page.addScriptToEvaluateOnNewDocument", object{"source": script})
}

// keep gives a game a kept file, as an earlier visit would have.
func (b *tab) keep(game, file, contents string) {
	b.beforeEachPage(fmt.Sprintf("if (location.host) localStorage[%q] ??= %q", fmt.Sprintf("colonnade/%q/%s", game, file), contents))
}

// until waits for a condition, and shows the page and its console if that never comes.
func (b *tab) until(what string, condition func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			page, _ := b.evaluate(`document.body.innerText + JSON.stringify(globalThis.probe)`)
			b.mutex.Lock()
			defer b.mutex.Unlock()
			b.t.Fatalf("never: %s\nthe page: %s\nthe console:\n%s", what, page, strings.Join(b.console, "\n"))
		}
	}
}

func (b *tab) evaluate(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string](`(async () => String(await (`+expression+`) || ''))()`, chromedp.EvalAwaitPromise))
}

// wait returns an expression's value as text, once it is truthy.
func (b *tab) wait(format string, args ...any) (value string) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	b.until(expression, func() bool {
		value, _ = b.evaluate(expression) // it throws until the game has started
		return value != ""
	})
	return value
}

func (b *tab) number(expression string) float64 {
	b.t.Helper()
	n, err := strconv.ParseFloat(b.wait("(%s).toString()", expression), 64)
	must(b.t, err)
	return n
}

// says waits until the page's cover has a text.
func (b *tab) says(text string) {
	b.t.Helper()
	b.wait(`!cover.hidden && cover.innerText.includes(%q)`, text)
}

// frames waits until a game is running, and has had some more frames.
func (b *tab) frames(n int) {
	b.t.Helper()
	b.wait(`cover.hidden && game.hasAttribute('width')`)
	for range n {
		b.wait(`new Promise(requestAnimationFrame)`)
	}
}

// printed waits for a line of the console, forgets those up to it, and returns what the pattern's last group matches.
func (b *tab) printed(pattern string) (found string) {
	b.t.Helper()
	wanted := regexp.MustCompile(pattern)
	b.until("the console has "+pattern, func() bool {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for i, line := range b.console {
			if groups := wanted.FindStringSubmatch(line); groups != nil {
				found = groups[len(groups)-1]
				b.console = b.console[i+1:]
				return true
			}
		}
		return false
	})
	return found
}

// printedTick is printed, for a line that gives a tick after some words.
func (b *tab) printedTick(words string) int {
	b.t.Helper()
	tick, err := strconv.Atoi(b.printed(words + ` tick (\d+)`))
	must(b.t, err)
	return tick
}

// key presses or releases the key with a code, such as KeyW.
func (b *tab) key(code string, down bool) {
	b.t.Helper()
	kind := map[bool]string{true: "keyDown", false: "keyUp"}[down]
	b.call("Input.dispatchKeyEvent", object{"type": kind, "code": code, "key": code})
}

// press taps a key, and gives the game time to see it.
func (b *tab) press(code string) {
	b.t.Helper()
	b.key(code, true)
	b.key(code, false)
	for range 3 {
		b.wait(`new Promise(requestAnimationFrame)`)
	}
}

// quickSave presses the key, and returns the tick that was saved.
func (b *tab) quickSave() int {
	b.t.Helper()
	b.press("F3")
	return b.printedTick("saved")
}

func (b *tab) screenshot(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	must(b.t, err)
	must(b.t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666))
}

// summary is what -json prints, with the results of BountyHunter and ShapeWar.
type summary struct {
	Ticks  int
	Hash   string
	Result struct {
		Players []struct{ Pickups int }
		Lives   int
	}
}

func parseSummary(t testing.TB, text string) (s summary) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return s
}

// ended waits for the game to end, and returns the summary that the page shows.
func (b *tab) ended() summary {
	b.t.Helper()
	b.says("The game has ended.")
	return parseSummary(b.t, b.wait(`output.textContent`))
}
