//go:build cgo && linux && dist

package outside

import (
	"bytes"
	"context"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine/testdata/chromium"
)

func TestArchivesForTheWebPlayInChromium(t *testing.T) {
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			path := filepath.Join(archives, game+"-web.zip")
			if size := must(os.Stat(path)).Size(); size > 5e6 {
				t.Errorf("it has %d bytes", size)
			}
			playInChromium(t, path, game)
		})
	}
}

// playInChromium serves a web archive from a subfolder, as itch.io does. It waits until the game has drawn.
func playInChromium(t *testing.T, archive, game string) {
	t.Helper()
	folder := unzip(t, archive)
	checkNotices(t, folder)
	server := httptest.NewServer(http.StripPrefix("/html/1/", http.FileServer(http.Dir(folder))))
	defer server.Close()

	tab, stop := chromium.Start(t, chromium.WebGL...)
	defer stop()
	tab, cancel := context.WithTimeout(tab, 5*time.Minute)
	defer cancel()
	if err := chromedp.Do(tab, chromedp.EmulateViewport(640, 480), chromedp.Navigate(server.URL+"/html/1/index.html")); err != nil {
		t.Fatal(err)
	}

	// The page's cover, which shows its progress and its errors, is hidden while a game runs.
	var playing bool
	var shot []byte
	look := func() {
		playing = must(chromedp.Run(tab, chromedp.Evaluate[bool](`document.getElementById("cover").hidden`)))
		shot = must(chromedp.Run(tab, chromedp.CaptureScreenshot()))
		if said := must(chromedp.Run(tab, chromedp.Evaluate[string](`document.getElementById("output").textContent`))); said != "" {
			t.Fatalf("%s has stopped: %s", game, said)
		}
	}
	drawn := func() bool { return playing && len(colorsOf(must(png.Decode(bytes.NewReader(shot))))) >= 10 }
	repeatUntil(t, game+" drew on its page", drawn, look)
}
