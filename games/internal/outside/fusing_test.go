//go:build cgo && linux

package outside

import (
	"strings"
	"testing"
)

func TestMakeTurnsFusingOffWhereGoWouldFuse(t *testing.T) {
	game := t.TempDir()
	in(t, clone).run("make", "new", "DIR="+game)
	for _, folder := range []string{clone, game} {
		for target, want := range map[string]string{
			"GOARCH=arm64":            "-buildvcs=false -gcflags=all=-d=fmahash=qn",
			"GOARCH=amd64 GOAMD64=v3": "-buildvcs=false -gcflags=all=-d=fmahash=qn",
			"GOARCH=amd64 GOAMD64=v1": "-buildvcs=false",
		} {
			user := in(t, folder, append(strings.Fields(target), "GOFLAGS=-buildvcs=false")...)
			got := user.run("make", "--eval", "flags: ; @go env GOFLAGS", "flags")
			if strings.TrimSpace(got) != want {
				t.Errorf("with %s, make in %s gives go the flags %q, want %q", target, folder, got, want)
			}
		}
	}
}
