// Package chromium starts headless Chromium for tests. It can reach only 127.0.0.1.
package chromium

import (
	"context"
	"os"
	"os/exec"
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
	if testing.Short() {
		t.Skip("needs a browser")
	}
	home := t.TempDir() // Chromium keeps crash reports and caches outside its profile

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
