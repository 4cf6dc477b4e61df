//go:build !js

package webgl_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine/testdata/chromium"
	"github.com/colonnade-engine/colonnade/render/testdata/tiled"
)

// This file runs the package's tests in headless Chromium. They are one program for js/wasm, which has this folder's
// tests of the page and of input, and the pixel tests of package opengl.

var (
	browserRun   = flag.String("browser.run", "", "run only these tests in the browser")
	browserAll   = flag.Bool("browser.all", false, "run the slow pixel tests in the browser too")
	browserBench = flag.String("browser.bench", "", "run these benchmarks in the browser")
)

// slowTests are left to make webgl-test. Quicker ones also cover snapping, maps and images that are cut into tiles.
var slowTests = []string{
	"TestAFollowedThingDoesNotJitter", "TestStillThingsKeepTheirSpacingUnderAMovingCamera", "TestMapsLookAsTiledDrawsThem",
	"TestAnImageLargerThanAPageIsWhole",
}

func TestInChromium(t *testing.T) {
	tab, stop := chromium.Start(t, chromium.WebGL...)
	defer stop()
	server := serve(t, buildTests(t))
	defer server.Close()

	messages := chromedp.Console(tab)
	output := make(chan []string, 1)
	go func() {
		var lines []string
		for m, err := range messages {
			if err != nil || m.Text == endOfTests {
				break
			}
			if testing.Verbose() || !passingLine.MatchString(m.Text) {
				t.Log(m.Text)
			}
			lines = append(lines, m.Text)
			if m.IsException() || misuseOfWebGL.MatchString(m.Text) {
				t.Errorf("the page reported: %s", m.Text)
			}
		}
		output <- lines
	}()

	status, err := runTests(tab, server.URL)
	if err != nil {
		stop()
	}
	lines := strings.Join(<-output, "\n")
	if err != nil || status != 0 {
		t.Fatalf("the tests in the browser ended with the status %d (%v)", status, err)
	}
	if strings.Contains(lines, "--- SKIP") || *browserBench == "" && !strings.Contains(lines, "--- PASS") {
		t.Error("a test was skipped in the browser, or none ran")
	}
}

const endOfTests = "end of the tests"

// passingLine matches the lines that would bury a failure among hundreds of others.
var passingLine = regexp.MustCompile(`^\s*(=== |--- PASS)`)

var misuseOfWebGL = regexp.MustCompile(`INVALID_(ENUM|VALUE|OPERATION|FRAMEBUFFER)`)

// runTests loads the page, and returns the exit status of the test program.
func runTests(tab context.Context, url string) (int, error) {
	folder, err := filepath.Abs(pixelTests)
	if err != nil {
		return 0, err
	}
	err = chromedp.Do(tab,
		chromedp.ExposeFunc("drawWithTiled", tiled.Draw),
		chromedp.ExposeFunc("devTools", func(_ context.Context, c command) (result map[string]any, err error) {
			err = chromedp.FromContext(tab).Target.Call(tab, c.Method, c.Params, &result)
			return result, err
		}),
		chromedp.Navigate(url))
	if err != nil {
		return 0, err
	}
	flags := []string{"-test.v", "-test.run=" + *browserRun, "-test.bench=" + *browserBench}
	if !*browserAll {
		flags = append(flags, "-test.skip="+strings.Join(slowTests, "|"))
	}
	args, err := json.Marshal(flags)
	if err != nil {
		return 0, err
	}
	script := fmt.Sprintf("runTests(%s, %q).finally(() => console.log(%q))", args, filepath.ToSlash(folder), endOfTests)
	return chromedp.Run(tab, chromedp.Evaluate[int](script, chromedp.EvalAwaitPromise))
}

// command is one of the DevTools protocol, by which a test in the page makes real events.
type command struct {
	Method string
	Params map[string]any
}

// serve serves the page and the test program on loopback, and the files that pixel tests may read.
func serve(t *testing.T, program string) *httptest.Server {
	goRoot := goCommand(t, "env", "GOROOT")
	mux := http.NewServeMux()
	for route, path := range map[string]string{
		"/{$}":          "testdata/index.html",
		"/tests.wasm":   program,
		"/wasm_exec.js": filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"),
	} {
		mux.HandleFunc("GET "+route, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	}
	for _, folder := range []string{filepath.Dir(goCommand(t, "env", "GOMOD")), "/usr/share/fonts"} {
		prefix := "/files" + filepath.ToSlash(folder)
		mux.Handle("GET "+prefix+"/", http.StripPrefix(prefix, http.FileServer(http.Dir(folder))))
	}
	return httptest.NewServer(mux)
}

// pixelTests is the folder whose tests run on both devices.
const pixelTests = "../opengl"

var (
	// sharedHeader begins a test file of package opengl that is for every system.
	sharedHeader = regexp.MustCompile(`^//go:build cgo\s+package opengl\n`)
	// nativeImport is one that a browser cannot serve.
	nativeImport = regexp.MustCompile(`(?m)^\t"(github.com/go-gl/gl/.*|github.com/veandco/.*|.*/testdata/xvfb|os/exec)"$`)
)

// buildTests compiles the test program. An overlay puts opengl's test files into this package, so there is one source
// for both devices, and a new pixel test runs on both without more ado.
func buildTests(t *testing.T) (program string) {
	scratch := t.TempDir()
	overlay := map[string]string{"opengl_watched_test.go": "testdata/rig_test.go"}
	paths, err := filepath.Glob(filepath.Join(pixelTests, "*_test.go"))
	check(t, err)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		check(t, err)
		if !sharedHeader.Match(source) || nativeImport.Match(source) {
			continue
		}
		name := "opengl_" + filepath.Base(path)
		overlay[name] = filepath.Join(scratch, name)
		check(t, os.WriteFile(overlay[name], sharedHeader.ReplaceAll(source, []byte("//go:build js\n\npackage webgl\n")), 0o666))
	}

	description, err := json.Marshal(map[string]any{"Replace": overlay})
	check(t, err)
	overlayFile := filepath.Join(scratch, "overlay.json")
	check(t, os.WriteFile(overlayFile, description, 0o666))
	program = filepath.Join(scratch, "tests.wasm")
	goCommand(t, "test", "-c", "-vet=off", "-trimpath", "-ldflags=-w", "-overlay", overlayFile, "-o", program)
	return program
}

// goCommand runs the go command for js/wasm, and returns what it prints.
func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
