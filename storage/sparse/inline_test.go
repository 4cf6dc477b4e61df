package sparse_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A loop or look-up that is not inlined shows as a call in the machine code of the hot functions.
func TestLoopsAndLookUpsAreInlined(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "test", "-c", "-gcflags=-S", "-o", filepath.Join(t.TempDir(), "test")).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	hot := regexp.MustCompile(`^\S+/sparse_test\.(hot\w+) STEXT`)
	allowed := regexp.MustCompile(`^runtime\.(panicBounds|morestack)|\)\.(begin|next|end|endLoop)\(SB\)$`)
	functions, current := 0, ""
	for line := range strings.Lines(string(listing)) {
		if !strings.HasPrefix(line, "\t") {
			current = ""
			if match := hot.FindStringSubmatch(line); match != nil {
				functions, current = functions+1, match[1]
			}
		} else if _, callee, ok := strings.Cut(strings.TrimSpace(line), "\tCALL\t"); ok && current != "" && !allowed.MatchString(callee) {
			t.Errorf("%s calls %s", current, callee)
		}
	}
	equal(t, "hot functions", functions, 8)
}
