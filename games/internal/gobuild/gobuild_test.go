package gobuild

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// module writes a module in a folder with an awkward name, and returns the folder.
func module(t *testing.T, files map[string]string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	folder := filepath.Join(t.TempDir(), "it's a game")
	write(t, folder, "go.mod", "module example.com/game\n\ngo 1.26\n")
	for name, content := range files {
		write(t, folder, name, content)
	}
	return folder
}

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	path := filepath.Join(folder, name)
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700))
	if err != nil {
		t.Fatal(err)
	}
}

func wantOutput(t *testing.T, err error, want string) {
	t.Helper()
	failure, ok := errors.AsType[*Error](err)
	if !ok || !strings.Contains(failure.Output, want) || strings.Contains(failure.Output, "$WORK") {
		t.Errorf("got %v, want only the go command's message, with %q", err, want)
	}
}

func TestABuildReportsMistakesAndKeepsItsLines(t *testing.T) {
	folder := module(t, map[string]string{
		"main.go":        "package main\n\nimport \"example.com/game/rules\"\n\nfunc main() {\n\tpanic(rules.Speed)\n}\n",
		"rules/rules.go": "//go:build fast\n\npackage rules\n\nconst Speed = missing\n",
	})
	builder := Builder{Dir: folder, Tags: "fast"}
	program := filepath.Join(folder, "game.exe")
	wantOutput(t, builder.Build(t.Context(), "./absent", program), "absent")
	wantOutput(t, builder.Build(t.Context(), ".", program), "rules.go:5:15: undefined: missing")

	write(t, folder, "rules/rules.go", "//go:build fast\n\npackage rules\n\nconst Speed = 7\n")
	if err := builder.Build(t.Context(), ".", program); err != nil {
		t.Fatal(err)
	}
	trace, _ := exec.CommandContext(t.Context(), program).CombinedOutput() // it panics
	if !bytes.Contains(trace, []byte("panic: 7")) || !bytes.Contains(trace, []byte("main.go:6")) {
		t.Errorf("the program said:\n%s", trace)
	}

	write(t, folder, "main.go", "package main\n\nfunc main() { gone() }\n")
	wantOutput(t, builder.Build(t.Context(), ".", program), "main.go:3:15: undefined: gone")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := builder.Build(ctx, ".", program); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled build gave %v", err)
	}
}

func TestFlagsYieldToTheUsersAndKeepTheFingerprint(t *testing.T) {
	const shared, link, compile = "go build -buildvcs=false", " -ldflags=-s -w", " -gcflags=-dwarf=false"
	for given, want := range map[settings]string{
		{Arch: "amd64", Level: "v1"}:                  shared + link + compile,
		{Arch: "amd64", Level: "v3"}:                  shared + " " + noFusing + link,
		{Arch: "arm64"}:                               shared + " " + noFusing + link,
		{Arch: "arm64", Flags: noFusing}:              shared + link,
		{Arch: "riscv64"}:                             shared + link,
		{Arch: "amd64", Flags: "-gcflags=all=-N"}:     shared + link,
		{Arch: "amd64", Flags: "-ldflags=-X=main.a="}: shared + compile,
	} {
		builder := Builder{settings: &given}
		got := strings.Join(builder.command(t.Context(), "build", given.quickFlags()...).Args, " ")
		if got != want {
			t.Errorf("%+v: got %q, want %q", given, got, want)
		}
	}
}

func TestTheCollectorIsTunedUnlessTheUserHasDoneSo(t *testing.T) {
	for _, given := range [][2]string{{"", ""}, {"50", ""}, {"", "200MiB"}} {
		t.Setenv("GOGC", given[0])
		t.Setenv("GOMEMLIMIT", given[1])
		var cmd exec.Cmd
		collectLess(&cmd)
		if slices.Contains(cmd.Env, "GOGC=off") != (given == [2]string{}) {
			t.Errorf("with %q, it adds %q", given, cmd.Env)
		}
	}
}

func TestOnlyStalePackagesAreCompiledAndCgoComesFirst(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	builder := Builder{Dir: module(t, map[string]string{
		"main.go": "package main\n\nimport _ \"example.com/game/a\"\n\nfunc main() {}\n",
		"a/a.go":  "package a\n\nimport _ \"example.com/game/b\"\n",
		"b/b.go":  "package b\n\nimport _ \"embed\"\n\n//go:embed b.go\nvar Source string\n",
		"c/c.go":  "package c\n\nimport \"C\"\n",
	})}
	if err := builder.Prepare(t.Context(), "."); err != nil {
		t.Fatal(err)
	}
	write(t, builder.Dir, "a/more.go", "package a\n")
	if stale, err := builder.listStale(t.Context(), []string{"."}); err != nil || !slices.Equal(stale, []string{"example.com/game/a"}) {
		t.Errorf("after an edit of a, the stale packages are %q, %v", stale, err)
	}

	t.Setenv("CGO_ENABLED", "1")
	stale, err := builder.listStale(t.Context(), []string{"./..."})
	if err != nil || slices.Index(stale, "example.com/game/c") > slices.Index(stale, "example.com/game/a") {
		t.Errorf("the order is %q, %v", stale, err)
	}
}
