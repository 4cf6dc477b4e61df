package gpu

import (
	"errors"
	"strings"
	"testing"
)

func TestOtherDriversLogsAreLocatedToo(t *testing.T) {
	for _, log := range []string{
		"0:2(3): warning: unused\n0:12(5): error: no such name\n0:13(1): error: and so on",
		"0(12) : error C1008: no such name",
		"WARNING: 0:2: unused\nERROR: 0:12: no such name",
	} {
		got := shaderError("a.glsl", errors.New(log)).Error()
		if !strings.HasPrefix(got, "shader a.glsl:12: ") || !strings.HasSuffix(got, "no such name") {
			t.Errorf("the log %q gives %q", log, got)
		}
	}
}
