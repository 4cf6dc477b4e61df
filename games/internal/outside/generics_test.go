//go:build cgo && linux

package outside

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// mostStarterFunctions is about a tenth more than the number of functions that are compiled with the starter's own package.
const mostStarterFunctions = 720

var (
	functionLine  = regexp.MustCompile(`(?m)^\s*[0-9a-f]+ T (.*)$`) // in the output of go tool nm
	typeArguments = regexp.MustCompile(`\[.*\]|\{.*\}`)
)

// Every edit of a game compiles again all the generic code that the game's types lead to. docs/architecture.md says
// how to keep that short.
func TestAnEditOfTheStarterCompilesFewFunctions(t *testing.T) {
	sh := in(t, clone)
	archive := strings.TrimSpace(sh.run("go", "list", "-buildvcs=false", "-export", "-f", "{{.Export}}", "./games/starter"))
	functions := functionLine.FindAllStringSubmatch(sh.run("go", "tool", "nm", archive), -1)

	copies := map[string]int{}
	for _, match := range functions {
		name := strings.ReplaceAll(match[1], module+"/", "")
		copies[typeArguments.ReplaceAllString(name, "")]++
	}
	if copies["main.main"] != 1 {
		t.Fatalf("main.main is not among the %d functions that were found", len(functions))
	}
	if len(functions) <= mostStarterFunctions {
		return
	}

	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(copies)) {
		fmt.Fprintf(&list, "%4d %s\n", copies[name], name)
	}
	t.Errorf("the starter compiles %d functions, want at most %d; look for those that it never calls:\n%s", len(functions), mostStarterFunctions, &list)
}
