//go:build linux

package dist

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Building the real SDL takes minutes, and is left to make dist-test. These archives have only its layout.

func versionHeader(major, minor int) string {
	return fmt.Sprintf("#define SDL_MAJOR_VERSION   %d\n#define SDL_MINOR_VERSION   %d\n#define SDL_PATCHLEVEL      5\n", major, minor)
}

func archiveOf(t *testing.T, files tree) string {
	t.Helper()
	var entries []file
	for name, content := range files {
		entries = append(entries, file{name: "SDL2/" + name, mode: 0o644, content: []byte(content)})
	}
	path := filepath.Join(t.TempDir(), "my SDL.tar.gz")
	if err := os.WriteFile(path, must(packTarGzip(entries)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func developmentArchive(t *testing.T, minor int, library string) string {
	t.Helper()
	return archiveOf(t, tree{
		"LICENSE.txt":                         "SDL's terms",
		mingw + "/include/SDL2/SDL_version.h": versionHeader(2, minor),
		mingw + "/lib/libSDL2.a":              library,
		mingw + "/lib/libSDL2.dll.a":          "would make a game need SDL2.dll",
	})
}

// ownCache gives a test a cache folder with an awkward name, but leaves Go its own.
func ownCache(t *testing.T) {
	t.Helper()
	enterModule(t, nil)
	t.Setenv("GOCACHE", strings.TrimSpace(string(must(exec.CommandContext(t.Context(), "go", "env", "GOCACHE").Output()))))
	t.Setenv("XDG_CACHE_HOME", filepath.Join(t.TempDir(), "Jo O'Neill's cache"))
}

func findSDL(t *testing.T, system, archive string) (sdlBuild, error) {
	p := packingFor(t)
	p.SDL = archive
	return p.findSDL(must(targetOf(system, "linux", runtime.GOARCH)))
}

func TestTheLastSDLThatWasNamedIsRemembered(t *testing.T) {
	ownCache(t)
	older := developmentArchive(t, 26, "older")
	newer := developmentArchive(t, 32, "newer")
	onlyOnPath(t, "tar", "gzip") // and so no apt
	_, err := findSDL(t, windows, "")
	wantError(t, err, "has no apt", "https://github.com/libsdl-org/SDL/releases", "-sdl")

	for _, c := range []struct{ archive, want string }{{older, "older"}, {"", "older"}, {newer, "newer"}, {"", "newer"}, {older, "older"}, {"", "older"}} {
		build := must(findSDL(t, windows, c.archive))
		if got := string(must(os.ReadFile(filepath.Join(string(build), "lib/libSDL2.a")))); got != c.want {
			t.Errorf("with -sdl %q, the library is the %s", c.archive, got)
		}
		found := notices{}
		wantError(t, found.addSDL(build))
		if found[sdlTitle] != "SDL's terms" || exists(filepath.Join(string(build), "lib/libSDL2.dll.a")) {
			t.Errorf("the build has a DLL's stubs, or its notices are %q", found)
		}
	}
	_, err = findSDL(t, linux, "")
	wantError(t, err, "has no apt")
}

func TestAWrongArchiveOfSDLIsRefused(t *testing.T) {
	ownCache(t)
	source := func(major, minor int) string {
		return archiveOf(t, tree{"configure": "echo no compiler here; exit 1", "include/SDL_version.h": versionHeader(major, minor)})
	}
	for _, c := range []struct {
		system, archive string
		want            []string
	}{
		{windows, "main.go", []string{"cannot unpack main.go", whereToGetSDL}},
		{windows, ".", []string{"-sdl", whereToGetSDL}},
		{windows, archiveOf(t, tree{"README": ""}), []string{"is neither the source", whereToGetSDL}},
		{windows, developmentArchive(t, 24, ""), []string{"has SDL 2.24.5", whereToGetSDL}},
		{windows, source(3, 30), []string{"has SDL 3.30.5", whereToGetSDL}},
		{windows, source(2, 30), []string{"no compiler here"}},
		{linux, developmentArchive(t, 26, ""), []string{"for Windows alone", "-systems windows"}},
	} {
		_, err := findSDL(t, c.system, c.archive)
		wantError(t, err, c.want...)
	}

	t.Setenv("PKG_CONFIG_LIBDIR", t.TempDir())
	t.Setenv("PKG_CONFIG_PATH", "")
	_, err := findSDL(t, linux, source(2, 26))
	wantError(t, err, "the headers of x11, ", "apt-get install libx11-dev ", "libpipewire-0.3-dev")
	if left := must(os.ReadDir(must(sdlCache()))); len(left) > 0 {
		t.Errorf("the cache has %v", left)
	}
}

func TestAnSDLThatWouldLackADriverIsRefused(t *testing.T) {
	folder := t.TempDir()
	tree{"SDL_config.h": "#define SDL_VIDEO_DRIVER_X11_DYNAMIC_XEXT \"libXext.so.6\"\n/* #undef SDL_VIDEO_DRIVER_X11_DYNAMIC */\n"}.writeTo(t, folder)
	wantError(t, checkConfigured(filepath.Join(folder, "SDL_config.h"), sdlLibraries), "this machine's x11")
}

// The program finds SDL as go-sdl2 does, though the system has another.
func TestCgoUsesTheBuildInACacheWithSpaces(t *testing.T) {
	ownCache(t)
	tree{
		"main.go": "package main\n\n//#cgo pkg-config: sdl2\n//#include <SDL_version.h>\n//int kept(void);\nimport \"C\"\n\n" +
			"func main() { println(C.SDL_MINOR_VERSION, C.kept()) }\n",
		"c/kept.c": "int kept(void) { return 7; }\n",
	}.writeTo(t, ".")
	library := must(exec.CommandContext(t.Context(), "sh", "-c", "cd c && gcc -c kept.c && ar rc kept.a kept.o && cat kept.a").Output())
	build := must(findSDL(t, windows, developmentArchive(t, 99, string(library))))

	run := exec.CommandContext(t.Context(), "go", "run", ".")
	native := must(targetOf(linux, "linux", runtime.GOARCH))
	run.Env = append(append(run.Environ(), native.env()...), build.env(native)...)
	if out, err := run.CombinedOutput(); string(out) != "99 7\n" {
		t.Errorf("%v: %s", err, out)
	}
}

func TestSDLIsBuiltWherePathsArePlain(t *testing.T) {
	spaced := filepath.Join(t.TempDir(), "my temp")
	tree{"file": ""}.writeTo(t, spaced)
	t.Setenv("TMPDIR", spaced)
	folder := must(plainTempDir())
	wantError(t, os.Remove(folder))
	if strings.Contains(folder, " ") {
		t.Errorf("the folder is %s", folder)
	}
}
