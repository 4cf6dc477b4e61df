// Package fingerprint says how a build computes. Builds with one fingerprint take a simulation to the same bits, whatever
// their system and processor. Replays and the network's handshake carry it. docs/determinism.md has the rules.
package fingerprint

import (
	"fmt"
	"go/version"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// A Fingerprint is 16 hexadecimal digits, a digest of the results of some arithmetic.
//
// If the build fuses multiplications with additions, the word "fused" follows, and then the architecture and the Go
// release. Those two decide which operations are fused, and a few results could not show that for the whole program.
type Fingerprint string

// Portable is the fingerprint of a 64-bit build by Go 1.26 that does not fuse.
const Portable Fingerprint = "5027de021aa425fc"

const fusedMark = " fused "

// Here returns this build's fingerprint.
func Here() Fingerprint { return here() }

var here = sync.OnceValue(func() Fingerprint {
	return build{
		target:     parseTarget(Target()),
		gcflags:    setting("-gcflags"),
		digest:     probe(),
		probeFused: probeFuses(),
	}.fingerprint()
})

// build is what a fingerprint is made from.
type build struct {
	target     target
	gcflags    string // the last -gcflags of the go command, which records no earlier one
	digest     uint64
	probeFused bool
}

func (b build) fingerprint() Fingerprint {
	// A probe shows only how its own package and math were compiled. That goes for every package if there were no flags,
	// or if the last were for all, since those replace the earlier ones. Otherwise any other package may fuse.
	uneven := b.target.canFuse() && b.gcflags != "" && !strings.HasPrefix(b.gcflags, "all=")
	// Flags also move the places where a build fuses: without inlining, a product in one function meets no sum in another.
	moved := b.probeFused && b.gcflags != "" && b.gcflags != "all="
	switch {
	case uneven || moved:
		return Fingerprint(fmt.Sprintf("%016x%s%s, in part", withText(b.digest, b.gcflags), fusedMark, b.target.compiler()))
	case b.probeFused:
		return Fingerprint(fmt.Sprintf("%016x%s%s", b.digest, fusedMark, b.target.compiler()))
	}
	return Fingerprint(fmt.Sprintf("%016x", b.digest))
}

// Fuses reports whether some package of the build may fuse multiplications with additions.
func (f Fingerprint) Fuses() bool { return strings.Contains(string(f), fusedMark) }

// Party is one of two builds that are compared. Its name is for a message, such as "the host".
type Party struct {
	Name string
	Fingerprint
}

// Difference returns why two builds compute differently, and the cure. It returns "" if they agree.
func Difference(a, b Party) string {
	const cure = "with -gcflags=all=-d=fmahash=qn, after any other -gcflags"
	switch {
	case a.Fingerprint == b.Fingerprint:
		return ""
	case a.Fuses() && b.Fuses():
		return fmt.Sprintf("%s and %s fuse multiplications with additions in different places; build both %s", a.Name, b.Name, cure)
	case b.Fuses():
		return Difference(b, a)
	case a.Fuses():
		return fmt.Sprintf("%s fuses multiplications with additions, and %s does not; build %[1]s %[3]s", a.Name, b.Name, cure)
	}
	return fmt.Sprintf("%s has the fingerprint %q, and %s %q; build both with one Go release, for 64-bit targets",
		a.Name, a.Fingerprint, b.Name, b.Fingerprint)
}

// Target names the operating system, the architecture, its level (such as GOAMD64), and the Go release.
// An example is "linux/amd64/v1 go1.26".
func Target() string {
	name := runtime.GOOS + "/" + runtime.GOARCH
	if level := setting("GO" + strings.ToUpper(runtime.GOARCH)); level != "" {
		name += "/" + level
	}
	return name + " " + version.Lang(runtime.Version())
}

// setting returns one of the settings that the go command has recorded in the program, or "".
func setting(key string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == key {
				return s.Value
			}
		}
	}
	return ""
}
