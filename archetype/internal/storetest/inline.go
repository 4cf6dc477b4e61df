package storetest

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// CheckInlined compiles one package with the given go command, and reads the machine code of the functions whose
// names begin with "hot". A loop or a look-up that is not inlined shows there as a call. The test fails for each
// call whose "caller callee" does not match allowed. CheckInlined returns the number of hot functions.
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

	// In the listing, an unindented line with STEXT begins a function, and its instructions are indented.
	hot := regexp.MustCompile(`^[^\s\[]+\.(hot\w+) STEXT`)
	current := ""
	always := regexp.MustCompile(`^runtime\.(panic|gopanic|morestack)`) // calls that are always allowed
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
