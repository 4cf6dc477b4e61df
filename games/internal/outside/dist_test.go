//go:build cgo && linux && dist

package outside

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"debug/pe"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These tests need the archives of make dist. make dist-test builds those and runs them.

var games = []string{"bountyhunter", "shapewar", "swarm"}

func TestArchivesForLinuxPlay(t *testing.T) {
	// Parts of glibc, and the graphics driver's front.
	everywhere := []string{"libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1", "libresolv.so.2", "ld-linux-x86-64.so.2", "libGL.so.1"}
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			name := game + "-linux-amd64"
			elsewhere := in(t, t.TempDir())
			elsewhere.run("tar", "-xzf", filepath.Join(clone, ".dist", name+".tar.gz"))
			checkNotices(t, os.DirFS(elsewhere.folder), name)

			program := filepath.Join(elsewhere.folder, name, game)
			for _, library := range must(must(elf.NewFile(bytes.NewReader(must(os.ReadFile(program))))).ImportedLibraries()) {
				if !slices.Contains(everywhere, library) {
					t.Errorf("it needs %s", library)
				}
			}
			if end, colors := play(t, program, ""); end.Game != game || len(colors) < 10 {
				t.Errorf("in a window, it ended with %+v, showing %d colours", end, len(colors))
			}
			args := []string{"-headless", "-seed", "1", "-ticks", "100", "-json"}
			got := elsewhere.run(program, args...)
			want := in(t, clone).run("go", append([]string{"run", "./games/" + game}, args...)...)
			if parse[summary](t, got) != parse[summary](t, want) {
				t.Errorf("headless, it ended with %s and the clone's with %s", got, want)
			}
		})
	}
}

func TestArchivesForWindowsNeedOnlyWindows(t *testing.T) {
	system := []string{"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "opengl32", "setupapi", "shell32", "user32", "version", "winmm"}
	for _, game := range games {
		name := game + "-windows-amd64"
		content := must(os.ReadFile(filepath.Join(clone, ".dist", name+".zip")))
		archive := must(zip.NewReader(bytes.NewReader(content), int64(len(content))))
		checkNotices(t, archive, name, "The mingw-w64 runtime")

		symbols := must(must(pe.NewFile(bytes.NewReader(must(fs.ReadFile(archive, name+"/"+game+".exe"))))).ImportedSymbols())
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

func checkNotices(t *testing.T, archive fs.FS, folder string, more ...string) {
	t.Helper()
	notices := string(must(fs.ReadFile(archive, folder+"/NOTICES.txt")))
	for _, want := range append(more, "Go: LICENSE", "Simple DirectMedia Layer", "Bigelow & Holmes", "github.com/go-gl/gl", "modernc.org/sqlite") {
		if !strings.Contains(notices, want) {
			t.Errorf("the notices of %s lack %q", folder, want)
		}
	}
}
