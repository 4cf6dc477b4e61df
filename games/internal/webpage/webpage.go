// Package webpage makes the web page that plays a game's js/wasm build, and serves it.
//
// The page is a folder of static files that refer to each other by relative paths, so it works in an iframe and under
// any subfolder. The program is stored compressed, and the page's script unpacks it, because many hosts do not compress
// wasm, and gzip leaves it too large. docs/browser.md describes the page.
package webpage

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/games/internal/webpage/internal/lz"
	"github.com/colonnade-engine/colonnade/games/internal/webpage/internal/streams"
)

// ProgramFile is the name of the compressed program in a page's folder.
const ProgramFile = "game.pack"

const wasmMagic = "\x00asm"

//go:embed page
var sources embed.FS

// Page describes a game's page.
type Page struct {
	Title   string // plain text; it is shown until the game sets its window's own
	Program string // the path of the game's js/wasm build

	// Runtime is the path of wasm_exec.js, which must be from the Go release that built Program. If it is empty, the
	// go command in the working folder is asked for its own.
	Runtime string

	// Flags are given to the game at every start. Unlike those in the page's address, they may be any.
	Flags []string

	// Uncompressed stores the program as it is, which saves some seconds where the page is served only on loopback.
	Uncompressed bool
}

// Build compiles a main package for the browser, as a release is, in the module of the working folder.
func Build(pkg, output string) *exec.Cmd {
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, pkg)
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	return cmd
}

// Write puts the page's files in a folder, which it makes if need be. index.html is at the top.
func Write(folder string, page Page) error {
	files, err := page.files()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// files returns the contents of the page's files, by name.
func (p Page) files() (map[string][]byte, error) {
	program, err := os.ReadFile(p.Program)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(program, []byte(wasmMagic)) {
		return nil, fmt.Errorf("%s is not WebAssembly; build it with GOOS=js GOARCH=wasm", p.Program)
	}
	runtime, err := p.readRuntime()
	if err != nil {
		return nil, err
	}
	script, err := sources.ReadFile("page/page.js")
	if err != nil {
		return nil, err
	}
	unpacker, err := sources.ReadFile("page/unpack.js")
	if err != nil {
		return nil, err
	}
	script = slices.Concat(unpacker, script)
	if !p.Uncompressed {
		program = compress(program)
	}
	flags, err := json.Marshal(append([]string{}, p.Flags...))
	if err != nil {
		return nil, err
	}

	// The version is in each file's address, so that a browser's cache cannot mix the files of two releases.
	version := sha256.Sum256(slices.Concat(program, runtime, script))
	index, err := fillIndex(map[string]any{
		"Title": p.Title, "Flags": string(flags), "Version": fmt.Sprintf("%x", version[:6]),
		"Program": ProgramFile, "Size": len(program),
	})
	return map[string][]byte{"index.html": index, "page.js": script, "wasm_exec.js": runtime, ProgramFile: program}, err
}

func (p Page) readRuntime() ([]byte, error) {
	if p.Runtime != "" {
		return os.ReadFile(p.Runtime)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot find wasm_exec.js: go env GOROOT: %w", err)
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

func compress(program []byte) []byte {
	split, err := streams.Split(program)
	if err != nil { // another tool has rewritten the program, which then only compresses less well
		return lz.Compress(program)
	}
	return lz.Compress(split)
}

func fillIndex(values map[string]any) ([]byte, error) {
	index, err := template.ParseFS(sources, "page/index.html")
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = index.Execute(&filled, values)
	return filled.Bytes(), err
}

// Handler serves a folder that [Write] has filled, and any replays beside the page. It compresses nothing, as the
// plainest of hosts would not.
func Handler(folder string) http.Handler {
	files := http.FileServer(http.Dir(folder))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache") // so that a reload gets a rebuilt game
		files.ServeHTTP(w, r)
	})
}
