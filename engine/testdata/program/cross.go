package program

import (
	"os/exec"
	"slices"
	"testing"
)

// Cross is a way of building for another target, without cgo.
type Cross struct {
	name, suffix string // of the programs' folder, and of each program
	system, arch string
	flags        []string
}

const noFusing = "-gcflags=all=-d=fmahash=qn"

// The builds for arm64 are for Linux.
var (
	ARM64 = &Cross{name: "arm64", system: "linux", arch: "arm64", flags: []string{noFusing}}

	// ARM64FusedInBox2D fuses in that library alone.
	ARM64FusedInBox2D = &Cross{
		name: "arm64-box2d", system: "linux", arch: "arm64",
		flags: []string{noFusing, "-gcflags=github.com/ByteArena/box2d="},
	}

	Windows = &Cross{name: "windows", suffix: ".exe", system: "windows", arch: "amd64"}
)

// For is [ForBrowser] for another target.
func For(t testing.TB, cross *Cross, game string) string {
	t.Helper()
	return pathOf(t, target{game: game, cgo: "0", cross: cross})
}

// apply changes a go build command to build for c.
func (c *Cross) apply(build *exec.Cmd) {
	build.Args = slices.Insert(build.Args, 2, c.flags...)
	build.Env = append(build.Env, "GOOS="+c.system, "GOARCH="+c.arch)
}
