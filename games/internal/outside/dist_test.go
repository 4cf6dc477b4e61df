//go:build cgo && linux && dist

package outside

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/games/internal/released"
)

// These tests need the archives of make dist. make dist-test builds those and runs them.

var (
	games    = []string{"bountyhunter", "horde", "shapewar", "swarm"}
	archives = filepath.Join(clone, ".dist")

	desktopNotices = []string{"Simple DirectMedia Layer", "HIDAPI", "yuv2rgb", "github.com/go-gl/gl", "modernc.org/sqlite"}
)

// awkward is the name of the folder that archives are unpacked in.
const awkward = "My Games (é) #1 100%"

// unpackForLinux returns the path of the program in a game's archive, which is in the given folder.
func unpackForLinux(t *testing.T, folder, game string) string {
	t.Helper()
	name := game + "-linux-amd64"
	elsewhere := in(t, filepath.Join(t.TempDir(), awkward))
	if err := os.Mkdir(elsewhere.folder, 0o700); err != nil {
		t.Fatal(err)
	}
	elsewhere.run("tar", "-xzf", filepath.Join(folder, name+".tar.gz"))
	return filepath.Join(elsewhere.folder, name, game)
}

// unpackForWindows is unpackForLinux for Windows.
func unpackForWindows(t *testing.T, folder, game string) string {
	t.Helper()
	name := game + "-windows-amd64"
	return filepath.Join(unzip(t, filepath.Join(folder, name+".zip")), name, game+".exe")
}

// unzip returns a new folder with an archive's files.
func unzip(t *testing.T, path string) string {
	t.Helper()
	content := must(os.ReadFile(path))
	folder := filepath.Join(t.TempDir(), awkward)
	if err := os.CopyFS(folder, must(zip.NewReader(bytes.NewReader(content), int64(len(content))))); err != nil {
		t.Fatal(err)
	}
	return folder
}

// checkReleases repeats the runs that each release recorded of a game: its saves, its replays and its hashes.
// A game that no release has yet keeps its runs in its own testdata.
func checkReleases(t *testing.T, game string, command func(args ...string) *exec.Cmd) {
	t.Helper()
	folders := must(filepath.Glob(filepath.Join(clone, "games/internal/released/testdata/*", game)))
	if len(folders) == 0 {
		folders = []string{filepath.Join(clone, "games", game, "testdata")}
	}
	for _, folder := range folders {
		released.Check(t, folder, func(args []string) (string, string, bool) {
			var stderr strings.Builder
			cmd := command(args...)
			cmd.Stderr = &stderr
			stdout, err := cmd.Output()
			return string(stdout), stderr.String(), err == nil
		})
	}
}

func TestArchivesForLinuxPlay(t *testing.T) {
	// Parts of glibc, and the graphics driver's front.
	everywhere := []string{"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1", "libresolv.so.2", "ld-linux-x86-64.so.2", "libGL.so.1"}
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			program := unpackForLinux(t, archives, game)
			checkNotices(t, filepath.Dir(program), desktopNotices...)
			for _, library := range must(must(elf.NewFile(bytes.NewReader(must(os.ReadFile(program))))).ImportedLibraries()) {
				if !slices.Contains(everywhere, library) {
					t.Errorf("it needs %s", library)
				}
			}
			if end, colors := play(t, program, ""); end.Game != game || len(colors) < 10 {
				t.Errorf("in a window, it ended with %+v, showing %d colours", end, len(colors))
			}
			checkReleases(t, game, func(args ...string) *exec.Cmd { return in(t, "").command(program, args...) })
		})
	}
}

func TestArchivesForWindowsNeedOnlyWindows(t *testing.T) {
	system := []string{"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "opengl32", "setupapi", "shell32", "user32", "version", "winmm"}
	for _, game := range games {
		program := unpackForWindows(t, archives, game)
		checkNotices(t, filepath.Dir(program), append(desktopNotices, "The mingw-w64 runtime")...)

		file := must(pe.NewFile(bytes.NewReader(must(os.ReadFile(program)))))
		if file.OptionalHeader.(*pe.OptionalHeader64).Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
			t.Errorf("a click would open a console beside %s", game)
		}
		symbols := must(file.ImportedSymbols())
		if len(symbols) == 0 {
			t.Errorf("%s imports nothing", game)
		}
		for _, symbol := range symbols {
			_, dll, _ := strings.Cut(strings.ToLower(symbol), ":")
			if !slices.Contains(system, strings.TrimSuffix(dll, ".dll")) && !strings.HasPrefix(dll, "api-ms-win-") {
				t.Errorf("%s imports %s", game, symbol)
			}
		}
	}
}

func checkNotices(t *testing.T, folder string, more ...string) {
	t.Helper()
	notices := string(must(os.ReadFile(filepath.Join(folder, "NOTICES.txt"))))
	for _, want := range append(more, "Go: LICENSE", "Bigelow & Holmes") {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices of %s lack %q", folder, want)
		}
	}
}
