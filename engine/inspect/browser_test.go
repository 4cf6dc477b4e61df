//go:build !js && !noinspector

package inspect_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/colonnade-engine/colonnade/engine/testdata/chromium"
)

// patience is how long a test waits for a condition before it fails. None depends on being faster.
var patience = 90 * time.Second

// browser is a page in headless Chromium. An error in its scripts, or a breach of its policy, fails the test.
type browser struct {
	t   testing.TB
	ctx context.Context
}

func TestMain(m *testing.M) {
	flag.DurationVar(&patience, "patience", patience, "how long a test waits for a condition")
	m.Run()
	tabs.Close()
}

// tabs come from one browser, which has WebGL2. All else is drawn without the emulated GPU, which is slow.
var tabs = chromium.Shared{Options: append([]chromedp.ExecAllocatorOption{
	chromedp.Flag("disable-gpu-compositing", true),
	chromedp.Flag("disable-gpu-rasterization", true),
	chromedp.Flag("disable-accelerated-2d-canvas", true),
}, chromium.WebGL...)}

// openBrowser opens a page in a window of its own, and waits until the page has heard from the game.
func openBrowser(t testing.TB, url string) *browser {
	ctx, stop := tabs.Open(t)
	messages := chromedp.Console(ctx)
	faults := make(chan []string, 1)
	go func() {
		var list []string
		for m, err := range messages {
			if err != nil {
				break
			}
			if m.IsException() || m.Type == "error" && m.Source != "network" { // refusals are logged as the network's
				list = append(list, fmt.Sprintf("%s:%d: %s", filepath.Base(m.URL), m.Line+1, m.Text))
			}
		}
		faults <- list
	}()
	t.Cleanup(func() {
		stop()
		for _, fault := range <-faults {
			t.Error("the page reported", fault)
		}
	})
	b := &browser{t, ctx}
	b.do(chromedp.EmulateViewport(1440, 860), chromedp.Navigate(url))
	b.wait(`$('#tick').textContent`)
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// prelude is what every expression can use. An element is found by a selector, and by any text that it must have.
const prelude = `const $$ = (selector, text = '') => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility() && e.textContent.includes(text));
	const $ = (selector, text) => $$(selector, text)[0];`

func evaluate[T any](b *browser, format string, args ...any) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T]("{"+prelude+fmt.Sprintf(format, args...)+"}", chromedp.EvalAwaitPromise))
}

// wait returns an expression's value as text, once it is truthy.
func (b *browser) wait(format string, args ...any) string {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		text, err := evaluate[string](b, `String((%s) || '')`, expression)
		if err == nil && text != "" {
			return text
		}
		if time.Now().After(deadline) {
			page, _ := evaluate[string](b, `document.body.innerText`)
			b.t.Fatalf("never true: %s (%v)\n%s", expression, err, page)
		}
	}
}

// locate waits for an element that can be clicked, and returns a point at a fraction of its width.
func (b *browser) locate(selector, text string, across float64) (x, y float64) {
	b.t.Helper()
	point := b.wait(`(e => { e.scrollIntoView({block: 'nearest'}); const r = e.getBoundingClientRect(), x = r.x + r.width * %v, y = r.y + r.height / 2;
		const covered = !e.contains(document.elementFromPoint(x, y));
		if (covered) e.scrollIntoView({block: 'center'}); // out from under a sticky heading, for the next try
		return !e.disabled && !covered && x + ' ' + y })($(%q, %q))`, across, selector, text)
	if _, err := fmt.Sscan(point, &x, &y); err != nil {
		b.t.Fatal(err)
	}
	return x, y
}

// guardClick keeps the next click from the page unless it lands on an element. Afterwards, missed() reports whether it did
// not. An element that has gone since it was pressed has acted on the press, so that is no miss.
const guardClick = `(find => {
	const listening = new AbortController();
	let pressed, missed = false;
	const guard = event => {
		if (event.type === 'pointerdown') {
			pressed = find();
			missed = !event.composedPath().includes(pressed);
		} else if (event.type === 'click') {
			missed ||= !event.composedPath().includes(pressed) && pressed.checkVisibility();
			listening.abort(); // the page may answer with a click of its own
		}
		if (!missed) return;
		event.preventDefault();
		event.stopImmediatePropagation();
	};
	for (const type of ['pointerdown', 'mousedown', 'click']) addEventListener(type, guard, {capture: true, signal: listening.signal});
	return window.missed = () => {
		listening.abort();
		return missed;
	};
})(() => $(%q, %q))`

// click clicks an element. An answer from the game can move it between the look and the click, which is then tried again.
func (b *browser) click(selector string, text ...string) {
	b.t.Helper()
	label := strings.Join(text, "")
	for range 20 {
		x, y := b.locate(selector, label, 0.5)
		b.wait(guardClick, selector, label)
		b.do(chromedp.MouseClickXY(x, y))
		if b.wait(`String(window.missed?.())`) != "true" {
			return
		}
	}
	b.t.Fatalf("%s %q never kept still for a click", selector, label)
}

func TestAClickFollowsAnElementThatMovesInChromium(t *testing.T) {
	b := openBrowser(t, `data:text/html,<p id="tick">1</p><button id="decoy" hidden>decoy</button><button id="wanted">wanted</button>`)
	b.wait(`(addEventListener('pointerdown', () => decoy.hidden = false, true), document.body.onclick = e => tick.append(e.target.id))`)
	b.click("#wanted")
	equal(t, "what was clicked", b.wait(`tick.textContent`), "1wanted")
}

func (b *browser) drag(fromX, fromY, toX, toY float64) {
	b.t.Helper()
	b.do(chromedp.MouseEvent("mousePressed", fromX, fromY, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", (fromX+toX)/2, (fromY+toY)/2, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseMoved", toX, toY, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b *browser) typeInto(selector, text string) {
	b.t.Helper()
	b.click(selector)
	b.wait(`document.activeElement.select() ?? true`)
	b.do(chromedp.KeyEvent(text))
}

// choose picks from a menu, whose list the browser draws outside the page.
func (b *browser) choose(selector, option string) {
	b.t.Helper()
	b.wait(`(menu => { [...menu.options].find(o => o.text === %q).selected = true; return menu.dispatchEvent(new Event('change')) })($(%q))`, option, selector)
}

// box selects the input of a field, such as Position.X.
func box(path string) string {
	i := strings.LastIndex(path, ".")
	return fmt.Sprintf(`:is([data-path=%q] > .row input:not(.switch), [data-path=%q] > .row [aria-label=%q])`, path, path[:max(i, 0)], path[i+1:])
}

// set types a value into a field, and waits until it has been accepted.
func (b *browser) set(path, text string) {
	b.t.Helper()
	b.typeInto(box(path), text+kb.Enter)
	b.wait(`document.activeElement === document.body`)
}

func (b *browser) waitFor(path, text string) {
	b.t.Helper()
	b.wait(`$(%q).value === %q`, box(path), text)
}

func (b *browser) selectEntity(name string) {
	b.t.Helper()
	b.typeInto("#search", name)
	b.wait(`$('#matches').textContent === '1 match' && $('#list .entity-row', %q)`, name)
	b.click("#list .who", name)
	b.wait(`$('#entity-name').textContent === %q`, name)
}

// process is a game in a process of its own.
type process struct {
	url    string
	cmd    *exec.Cmd
	stdout bytes.Buffer
	stderr string // the path of a file
}

// launch starts a game without a window.
func launch(t testing.TB, path string, args ...string) *process {
	return launchWith(t, nil, path, append(args, "-headless")...)
}

// launchWith starts a game with an inspector. env is its environment, or nil for the test's.
func launchWith(t testing.TB, env []string, path string, args ...string) *process {
	p := &process{cmd: exec.CommandContext(t.Context(), path, append(args, "-inspect", "127.0.0.1:0")...)}
	p.stderr = filepath.Join(t.TempDir(), "stderr")
	stderr := must(os.Create(p.stderr))
	p.cmd.Env = env
	p.cmd.Stdout = &p.stdout
	p.cmd.Stderr = stderr
	if err := errors.Join(p.cmd.Start(), stderr.Close()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.cmd.Wait() }) // the context has killed it, if it had not ended
	p.url = p.awaitLine(t, `(http://\S+)`)
	return p
}

// said returns what the game has written to its standard error.
func (p *process) said() string { return string(must(os.ReadFile(p.stderr))) }

// awaitLine waits for a line of the game's standard error, and returns the pattern's group.
func (p *process) awaitLine(t testing.TB, pattern string) string {
	t.Helper()
	line := regexp.MustCompile(pattern + `.*\n`)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if match := line.FindStringSubmatch(p.said()); match != nil {
			return match[1]
		}
	}
	t.Fatalf("the game never said %s, but:\n%s", pattern, p.said())
	return ""
}

func output(t testing.TB, path string, args ...string) string {
	out, err := exec.Command(path, args...).Output()
	if err != nil {
		t.Fatal(args, err)
	}
	return string(out)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
