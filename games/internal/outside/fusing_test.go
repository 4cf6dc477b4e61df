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
			show := []string{"--eval", "flags: ; @go env GOFLAGS", "flags"}
			for place, got := range map[string]string{
				"before make": user.run("make", show...),
				"after make":  in(t, folder, "GOFLAGS=-buildvcs=false", "GOARCH=amd64", "GOAMD64=v1").run("make", append(show, strings.Fields(target)...)...),
			} {
				if strings.TrimSpace(got) != want {
					t.Errorf("with %s %s, in %s go gets the flags %q, want %q", target, place, folder, got, want)
				}
			}
		}
	}
}
