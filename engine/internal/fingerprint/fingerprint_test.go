package fingerprint

import (
	"strings"
	"testing"
)

const flag = "-gcflags=all=-d=fmahash=qn"

// If this fails after a change of Go release, then math has changed, and so may the released hashes have.
func TestABuildThatDoesNotFuseHasThePinnedFingerprint(t *testing.T) {
	if Here() != Portable {
		t.Errorf("%s has the fingerprint %q, want %q; if it fuses, test with %s", Target(), Here(), Portable, flag)
	}
}

func TestFlagsForOnlySomePackagesCountAsFusing(t *testing.T) {
	for _, c := range []struct {
		target, gcflags string
		fuses           bool
	}{
		{"linux/arm64/v8.0 go1.26", "all=-d=fmahash=qn", false},
		{"linux/arm64/v8.0 go1.26", "all=-N -l -d=fmahash=qn", false},
		{"linux/arm64/v8.0 go1.26", "", false}, // as with GOCOMPILEDEBUG=fmahash=qn
		{"linux/arm64/v8.0 go1.26", "-m", true},
		{"linux/arm64/v8.0 go1.26", "./...=-d=fmahash=qn", true},
		{"linux/amd64/v3 go1.26", "std=-d=fmahash=qn", true},
		{"linux/amd64/v2 go1.26", "-m", false},
		{"js/wasm go1.26", "-m", false},
	} {
		got := build{target: parseTarget(c.target), gcflags: c.gcflags}.fingerprint()
		if got.Fuses() != c.fuses {
			t.Errorf("%s with -gcflags=%s has the fingerprint %q", c.target, c.gcflags, got)
		}
	}
}

func TestBuildsThatFuseAgreeOnlyIfTheyFuseAlike(t *testing.T) {
	of := func(target, gcflags string) Fingerprint {
		return build{target: parseTarget(target), gcflags: gcflags, probeFused: true}.fingerprint()
	}
	linux := of("linux/arm64/v8.0 go1.26", "")
	if mac := of("darwin/arm64/v8.0 go1.26", ""); mac != linux {
		t.Errorf("the system matters: %q and %q", mac, linux)
	}
	seen := map[Fingerprint]bool{linux: true}
	for _, other := range []Fingerprint{
		of("linux/arm64/v8.0 go1.27", ""), of("linux/amd64/v3 go1.26", ""),
		of("linux/arm64/v8.0 go1.26", "-d=fmahash=qn"), of("linux/arm64/v8.0 go1.26", "./...=-d=fmahash=qn"),
		of("linux/arm64/v8.0 go1.26", "all=-l"), of("linux/arm64/v8.0 go1.26", "all=-N -l"), // inlining brings products to sums
	} {
		if seen[other] {
			t.Errorf("two builds have the fingerprint %q", other)
		}
		seen[other] = true
	}
}

func TestADifferenceNamesTheBuildToMendAndHow(t *testing.T) {
	const arm, amd = "1 fused arm64 go1.26", "2 fused amd64 go1.26"
	for pair, want := range map[[2]Fingerprint]string{
		{Portable, Portable}: "",
		{arm, arm}:           "",
		{arm, Portable}:      "build the host with " + flag,
		{Portable, arm}:      "build the guest with " + flag,
		{arm, amd}:           "build both with " + flag,
		{Portable, "3"}:      "build both with one Go release",
	} {
		got := Difference(Party{"the host", pair[0]}, Party{"the guest", pair[1]})
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q: got %q, want %q", pair, got, want)
		}
	}
}

func TestATargetsNameStandsForTheBuildsThatAgreeWithIt(t *testing.T) {
	const arm, fused = "linux/arm64/v8.0 go1.26", "1 fused arm64 go1.26"
	for _, c := range []struct {
		named, own string
		here       Fingerprint
		agree      bool
	}{
		{"linux/amd64/v1 go1.26", "js/wasm go1.26", Portable, true},
		{"windows/amd64/v2 go1.26", arm, Portable, true},
		{"linux/amd64/v1 go1.26", "linux/amd64/v1 go1.27", Portable, true},
		{"linux/amd64/v1 go1.27", "js/wasm go1.27", "2", true},
		{"darwin/arm64/v8.0 go1.26", arm, fused, true},
		{"linux/386/sse2 go1.26", "linux/386/sse2 go1.26", "3", true},
		{"linux/386/sse2 go1.26", arm, Portable, false},
		{"linux/amd64/v1 go1.26", arm, fused, false},
		{"linux/amd64/v3 go1.26", "linux/amd64/v1 go1.26", Portable, false},
		{"linux/amd64/v1 go1.27", "linux/amd64/v1 go1.26", Portable, false},
		{arm, arm, Portable, false},
		{arm, arm, fused + ", in part", false},
		{"", arm, Portable, false},
	} {
		if got := parseTarget(c.named).guess(parseTarget(c.own), c.here); (got == c.here) != c.agree {
			t.Errorf("%+v: the guess is %q", c, got)
		}
	}
}
