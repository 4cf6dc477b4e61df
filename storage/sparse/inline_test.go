package sparse_test

import (
	"regexp"
	"testing"

	"github.com/colonnade-engine/colonnade/storage/storetest"
)

func TestLoopsAndLookUpsAreInlined(t *testing.T) {
	allowed := regexp.MustCompile(`\)\.(begin|next|end|endLoop)\(SB\)$`)
	equal(t, "hot functions", storetest.CheckInlined(t, allowed, []string{"test", "-c"}, "."), 8)
}
