//go:build linux

package dist

import (
	"bytes"
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

// The archives of real games, with SDL, are tested in package outside, by make dist-test.

func TestAProgramIsPackedTheSameEachTime(t *testing.T) {
	enterModule(t, tree{
		"main.go":       "//go:build demo\n\npackage main\n\nfunc main() { println(\"pong\") }\n",
		"mods/a/b.toml": "a mod",
		"README.txt":    "my own",
	})
	var results, progress strings.Builder
	o := packingFor(t, linux, linux).Options
	o.Tags = "demo"
	o.With = []string{"./mods", "mods/a/b.toml", "README.txt"}
	o.Results = &results
	o.Progress = &progress
	wantError(t, Run(t.Context(), o))

	name := "pong-linux-" + runtime.GOARCH
	path := filepath.Join("out put", name+".tar.gz")
	if results.String() != path+"\n" || !strings.Contains(progress.String(), "[1/1] pong for linux") {
		t.Fatalf("it printed %q, and said %q", &results, &progress)
	}
	files := filesIn(path)
	want := []string{name + "/NOTICES.txt", name + "/README.txt", name + "/mods/a/b.toml", name + "/pong"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) || files[name+"/README.txt"] != "my own" {
		t.Errorf("the archive has %q", got)
	}
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `tar -xf "$0" && "$1"`, path, name+"/pong").CombinedOutput()
	if string(out) != "pong\n" {
		t.Errorf("the program printed %q: %v", out, err)
	}

	first := must(os.ReadFile(path))
	wantError(t, Run(t.Context(), o))
	if !bytes.Equal(first, must(os.ReadFile(path))) {
		t.Error("a second archive differs from the first")
	}

	tree{"NOTICES.txt": ""}.writeTo(t, ".")
	o.With = []string{"NOTICES.txt"}
	wantError(t, Run(t.Context(), o), "already has a file NOTICES.txt")
}

func TestMistakesAreNamed(t *testing.T) {
	for name, c := range map[string]struct {
		files  tree
		change func(*Options)
		want   []string
	}{
		"an unknown system": {change: func(o *Options) { o.Systems = []string{"linux", "amiga"} }, want: []string{`"amiga"`, "linux, windows and web"}},
		"no system":         {change: func(o *Options) { o.Systems = nil }, want: []string{"name a system"}},
		"no such package":   {change: func(o *Options) { o.Packages = []string{"./gone"} }, want: []string{"cannot find the game", "gone"}},
		"no such SDL":       {change: func(o *Options) { o.SDL = "gone.tar.gz" }, want: []string{"gone.tar.gz", "libsdl-org/SDL/releases"}},
		"a source file":     {change: func(o *Options) { o.Packages = []string{"main.go"} }, want: []string{"name the game's folder"}},
		"a file as -o":      {change: func(o *Options) { o.Output = "main.go" }, want: []string{"folder for the archives"}},
		"a library":         {files: tree{"main.go": "package pong"}, want: []string{"no program in ."}},
		"a compile error":   {files: tree{"main.go": "package main\n\nfunc main() { serve() }"}, want: []string{"pong for linux", "main.go:3", "undefined: serve"}},
		"two of one name": {
			files:  tree{"cmd/pong/main.go": emptyProgram},
			change: func(o *Options) { o.Packages = []string{"./..."} },
			want:   []string{"two games are called pong"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			enterModule(t, c.files)
			o := packingFor(t, linux).Options
			if c.change != nil {
				c.change(&o)
			}
			wantError(t, Run(t.Context(), o), c.want...)
			if left, _ := os.ReadDir("out put"); len(left) > 0 {
				t.Errorf("it left %v", left)
			}
		})
	}
}

// onlyOnPath leaves the PATH with only some programs.
func onlyOnPath(t *testing.T, programs ...string) {
	t.Helper()
	folder := t.TempDir()
	for _, program := range programs {
		if err := os.Symlink(must(exec.LookPath(program)), filepath.Join(folder, program)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder)
}

func TestAMissingCompilerIsFoundBeforeAnythingIsBuilt(t *testing.T) {
	enterModule(t, nil)
	onlyOnPath(t, "go", "gcc")
	wantError(t, Run(t.Context(), packingFor(t, linux, windows).Options), "x86_64-w64-mingw32-gcc is not on the PATH", "apt-get install gcc-mingw-w64")
	if exists("out put") {
		t.Error("it began with Linux")
	}
}

func TestAnInterruptionIsNotBlamedOnTheCompiler(t *testing.T) {
	enterModule(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, Run(ctx, packingFor(t, linux).Options), context.Canceled.Error())
}

func TestOnlyArm64IsBuiltWithoutFusing(t *testing.T) {
	for _, system := range []string{linux, windows, web} {
		for _, host := range []string{"amd64", "arm64"} {
			built := must(targetOf(system, "linux", host))
			unfused := slices.Contains(built.buildFlags("", true), "-gcflags=all=-d=fmahash=qn")
			if unfused != slices.Contains(built.env(), "GOARCH=arm64") || unfused != (system == linux && host == "arm64") {
				t.Errorf("%s on %s is built with %q and %q", system, host, built.env(), built.buildFlags("", true))
			}
		}
	}
	_, err := targetOf(linux, "darwin", "arm64")
	wantError(t, err, "built on Linux")
}

func TestRunsAtOnceLeaveOneWholeArchive(t *testing.T) {
	folder := t.TempDir()
	tree{"pong.zip.partial/notes.txt": "the user's"}.writeTo(t, folder)
	path := filepath.Join(folder, "pong.zip")

	const size = 1 << 16
	var runs sync.WaitGroup
	for i := range byte(8) {
		runs.Go(func() {
			if err := writeWhole(path, bytes.Repeat([]byte{i}, size)); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()

	if got := must(os.ReadFile(path)); bytes.Count(got, got[:1]) != size {
		t.Error("the archive is a mixture")
	}
	if left := must(os.ReadDir(folder)); len(left) != 2 || !exists(path+".partial/notes.txt") {
		t.Errorf("the folder has %v", left)
	}
}

func TestAnArchiveHasNoTwoFilesThatWouldUnpackToOnePath(t *testing.T) {
	j := job{target: must(targetOf(windows, "linux", "amd64")), game: game{name: "pong"}}
	contents := func(extra string) ([]file, error) {
		p := packing{extras: []file{{name: extra}}}
		return p.contents(j, []file{{name: "pong.exe"}})
	}
	for _, extra := range []string{"Pong.exe", "pong.exe/level.toml", "notices.txt"} {
		_, err := contents(extra)
		wantError(t, err, "already has a file")
	}
	if files := must(contents("ReadMe.txt")); len(files) != 3 {
		t.Errorf("with a ReadMe.txt, the archive has %d files", len(files))
	}
}
