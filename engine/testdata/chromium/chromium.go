// Package chromium starts headless Chromium for tests. It can reach only 127.0.0.1.
package chromium

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// WebGL holds the options that give pages WebGL2, drawn in software.
var WebGL = []chromedp.ExecAllocatorOption{
	chromedp.Flag("use-angle", "swiftshader"),
	chromedp.Flag("enable-unsafe-swiftshader", true),
}

// Start returns the context of a tab, and the function that ends the browser. The browser starts at the context's first
// use. Start skips the test in a short run.
func Start(t testing.TB, more ...chromedp.ExecAllocatorOption) (tab context.Context, stop func()) {
	t.Helper()
	skipIfShort(t)
	return start(t, t.TempDir(), more)
}

// Shared is one browser for the tests of a package, since a browser is slow to start. Close it in TestMain.
type Shared struct {
	Options []chromedp.ExecAllocatorOption

	mutex sync.Mutex
	first context.Context // the tab that keeps the browser running
	stop  func()
	home  string
}

// Open returns the context of a tab in a new window, and the function that closes it. It skips the test in a short run.
func (s *Shared) Open(t testing.TB) (tab context.Context, stop func()) {
	t.Helper()
	skipIfShort(t)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.first == nil {
		home, err := os.MkdirTemp("", "colonnade-browser") //nolint:usetesting // the shared browser outlives the test that starts it
		if err != nil {
			t.Fatal(err)
		}
		s.home = home
		s.first, s.stop = start(t, home, s.Options)
	}
	if err := chromedp.Do(s.first); err != nil {
		t.Fatal(err)
	}
	return chromedp.NewContext(s.first)
}

// Close ends the browser, if it has started.
func (s *Shared) Close() {
	if s.stop != nil {
		s.stop()
	}
	_ = os.RemoveAll(s.home) // if this fails, the system clears it in time
}

func skipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
}

// start is [Start] with a folder for the crash reports and caches that Chromium keeps outside its profile.
func start(t testing.TB, home string, more []chromedp.ExecAllocatorOption) (tab context.Context, stop func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], // these turn background networking off
		chromedp.ExecPath(find(t)), chromedp.WSURLReadTimeout(90*time.Second),
		chromedp.Env("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root with one
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	tab, cancel := chromedp.NewContext(allocator)
	return tab, func() {
		cancel()
		release()
	}
}

func find(t testing.TB) string {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	if chosen := os.Getenv("CHROMIUM"); chosen != "" {
		names = []string{chosen}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("none of %q was found; run make test, or set CHROMIUM to the browser's path", names)
	return ""
}
