package dist

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/gobuild"
)

// This file finds the SDL that is linked into a desktop game. The one inside go-sdl2 is too old for today's gamepads
// and displays, and the builder's own may need libraries that a player lacks. So go-sdl2 is built in its ordinary way,
// and is pointed at a static library in the user's cache folder.

// sdlRecipe is in the name of each build's folder. Raise it when a build is made differently, so that old ones are not used.
const sdlRecipe = 1

const whereToGetSDL = "download SDL2-VERSION.tar.gz, of 2.26 or a later 2, from https://github.com/libsdl-org/SDL/releases and name it with -sdl; " +
	"for Windows alone, SDL2-devel-VERSION-mingw.tar.gz will do, and needs no building"

// sdlBuild is the folder of a static SDL for one target. It holds include/SDL2, lib/libSDL2.a, lib/sdl2.pc and
// licenceFolder. It is empty for a game that does not use SDL.
type sdlBuild string

// licenceFolder has a file for each licence, named by its title.
const licenceFolder = "licences"

// systemLibraries are those that SDL needs at link time, by GOOS. On Linux it loads all others when it runs.
var systemLibraries = map[string]string{
	"linux":   "-lm -ldl -lpthread -lrt",
	"windows": "-lm -ldinput8 -ldxguid -luser32 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lshell32 -lsetupapi -lversion -luuid",
}

// env returns the variables that make cgo use this build. Its folder is in the flags, and not in sdl2.pc, because
// Go's build cache does not notice a change in what pkg-config says.
func (b sdlBuild) env(t target) []string {
	if b == "" {
		return nil
	}
	include := filepath.Join(string(b), "include")
	lib := filepath.Join(string(b), "lib")
	compile := []string{quoted("-I" + include), quoted("-I" + filepath.Join(include, "SDL2")), gobuild.QuickCFlags, cmp.Or(os.Getenv("CGO_CFLAGS"), "-O2")}
	link := []string{quoted("-L" + lib), "-lSDL2", systemLibraries[t.goos], os.Getenv("CGO_LDFLAGS")}
	search := append([]string{lib}, filepath.SplitList(os.Getenv("PKG_CONFIG_PATH"))...)
	return []string{
		"CGO_CFLAGS=" + strings.Join(compile, " "),
		"CGO_LDFLAGS=" + strings.Join(link, " "),
		"PKG_CONFIG_PATH=" + strings.Join(search, string(filepath.ListSeparator)),
	}
}

// quoted makes one word of a flag for the go command, which knows quotes but no escapes.
func quoted(flag string) string {
	if strings.Contains(flag, "'") {
		return `"` + flag + `"`
	}
	return "'" + flag + "'"
}

// findSDL returns the build of the archive that -sdl names, and makes it if need be. Without that flag it returns the
// build that was last used. If there is none, it builds the source package of this machine's distribution.
func (p *packing) findSDL(t target) (sdlBuild, error) {
	cache, err := sdlCache()
	if err != nil {
		return "", err
	}
	prefix := fmt.Sprintf("%s-%s-r%d-", t.goos, t.goarch, sdlRecipe)
	if latest := latestIn(cache, prefix); latest != "" && p.SDL == "" {
		return sdlBuild(latest), nil
	}

	scratch, err := plainTempDir()
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it is among the system's temporary files
	archive := p.SDL
	if archive == "" {
		archive, err = p.fetchSDL(scratch)
		if err != nil {
			return "", fmt.Errorf("cannot get SDL's source: %w\nInstead, %s", err, whereToGetSDL)
		}
	}
	content, err := os.ReadFile(archive)
	if err != nil {
		return "", fmt.Errorf("-sdl: %w; %s", err, whereToGetSDL)
	}

	sum := sha256.Sum256(content)
	folder := filepath.Join(cache, fmt.Sprintf("%s%x", prefix, sum[:6]))
	if !exists(folder) {
		if err := p.makeSDL(t, archive, scratch, folder); err != nil {
			return "", err
		}
	}
	return sdlBuild(folder), os.Chtimes(folder, time.Time{}, time.Now())
}

// sdlCache returns the folder of the builds, which it makes if need be.
func sdlCache() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is nowhere to keep SDL: %w", err)
	}
	cache = filepath.Join(cache, "colonnade", "sdl")
	if strings.Contains(cache, `"`) || strings.ContainsRune(cache, filepath.ListSeparator) {
		return "", fmt.Errorf("the compiler cannot be told of %s, which has a %c or a \"; set XDG_CACHE_HOME to another folder", cache, filepath.ListSeparator)
	}
	return cache, os.MkdirAll(cache, 0o777)
}

// latestIn returns the newest of a folder's entries whose names have a prefix, or "".
func latestIn(folder, prefix string) (path string) {
	entries, _ := os.ReadDir(folder) // what cannot be listed is built again
	var newest time.Time
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), prefix) && info.ModTime().After(newest) {
			newest = info.ModTime()
			path = filepath.Join(folder, entry.Name())
		}
	}
	return path
}

// plainTempDir makes a temporary folder whose path has no space or quote, which SDL's scripts cannot cope with.
func plainTempDir() (string, error) {
	parent := os.TempDir()
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789/._-"
	odd := slices.ContainsFunc([]rune(strings.ToLower(parent)), func(r rune) bool { return !strings.ContainsRune(plain, r) })
	if odd && exists("/tmp") {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "colonnade")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
