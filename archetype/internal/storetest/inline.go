package storetest

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// CheckInlined runs a go command that compiles one package, and reads the machine code of its functions
// whose names begin with "hot". A loop or a look-up that is not inlined shows there as a call that
// is not allowed. It returns the number of those functions.
func CheckInlined(t *testing.T, allowed *regexp.Regexp, command []string, pkg string) (functions int) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a second process")
	}
	args := slices.Concat(command, []string{"-gcflags=-S", "-o", filepath.Join(t.TempDir(), "out"), pkg})
	listing, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	hot := regexp.MustCompile(`^[^\s\[]+\.(hot\w+) STEXT`)
	current := ""
	always := regexp.MustCompile(`^runtime\.(panic|gopanic|morestack)`)
	for line := range strings.Lines(string(listing)) {
		_, callee, calls := strings.Cut(strings.TrimSpace(line), "\tCALL\t")
		if !strings.HasPrefix(line, "\t") {
			current = ""
			if match := hot.FindStringSubmatch(line); match != nil {
				functions++
				current = match[1]
			}
		} else if calls && current != "" && !always.MatchString(callee) && !allowed.MatchString(current+" "+callee) {
			t.Errorf("%s calls %s", current, callee)
		}
	}
	return functions
}
