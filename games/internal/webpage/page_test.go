package webpage_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/games/internal/webpage"
)

func TestFailuresAreShownAsText(t *testing.T) {
	b := openTab(t)
	b.open(serve(t, probe).url)
	b.frames(2)
	b.press("KeyX")
	b.wait(`!cover.hidden && output.textContent.split('\n')[0].includes('<b>a system fails</b>')`)
	b.screenshot("error")

	b.wait(`play.click() ?? true`)
	b.frames(2)
	b.press("KeyZ")
	b.wait(`!cover.hidden && output.textContent.startsWith('panic: a goroutine fails')`)
	b.press("KeyA") // the dead game's listeners must not throw
}

// emptyPage has a program that is never run.
func emptyPage(t *testing.T, title string) site {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	path := filepath.Join(t.TempDir(), "empty.wasm")
	must(t, os.WriteFile(path, []byte("\x00asm\x01\x00\x00\x00"), 0o666))
	return servePage(t, webpage.Page{Title: title, Program: path})
}

func TestThePageSaysWhyItCannotStart(t *testing.T) {
	const title = `</title><script>throw 1</script> & "é"`
	s := emptyPage(t, title)
	b := openTab(t)
	b.open("file://" + filepath.ToSlash(s.folder) + "/index.html")
	b.says("opened from a file")
	b.wait(`document.title === %[1]q && document.querySelector('h1').textContent === %[1]q`, title)

	path := filepath.Join(s.folder, webpage.ProgramFile)
	must(t, os.Truncate(path, 9))
	b.open(s.url)
	b.says("it was cut short")
	must(t, os.Remove(path))
	b.open(s.url)
	b.says("the server answered 404")
}

func TestThePageSaysThatWebGL2IsMissing(t *testing.T) {
	s := emptyPage(t, "Empty")
	b := openBrowser(t, chromedp.Flag("disable-webgl2", true))
	b.open(s.url)
	b.says("This game needs WebGL2")
	b.screenshot("no-webgl2")
}

func TestThePageShowsItsProgress(t *testing.T) {
	s := emptyPage(t, "Empty")
	whole, err := os.ReadFile(filepath.Join(s.folder, webpage.ProgramFile))
	must(t, err)
	half := len(whole) / 2
	files := webpage.Handler(s.folder)
	origin := listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, webpage.ProgramFile) {
			files.ServeHTTP(w, r)
			return
		}
		w.Header().Set("X-Content-Type-Options", "nosniff") // or the browser waits for more bytes
		_, _ = w.Write(whole[:half])                        // the page shows whether they came
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}))

	b := openTab(t)
	b.open(origin)
	b.says("Loading… " + strconv.Itoa(100*half/len(whole)) + "%")
	b.screenshot("loading")
}

func TestWriteRefusesWhatIsNotWasm(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "site")
	err := webpage.Write(folder, webpage.Page{Program: "webpage.go"})
	if err == nil || !strings.Contains(err.Error(), "webpage.go is not WebAssembly") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("the folder was made")
	}
}
