package fingerprint

import "strings"

// target is the parts of a [Target] that results can depend on.
type target struct{ architecture, level, release string }

func parseTarget(name string) (t target) {
	var platform string
	platform, t.release, _ = strings.Cut(name, " ")
	_, processor, _ := strings.Cut(platform, "/")
	t.architecture, t.level, _ = strings.Cut(processor, "/")
	return t
}

// canFuse reports whether the compiler fuses for the target, unless it is told not to.
func (t target) canFuse() bool {
	switch t.architecture {
	case "amd64":
		return t.level >= "v3"
	case "wasm", "386":
		return false
	}
	return true
}

// compiler names what decides where a build fuses.
func (t target) compiler() string { return t.architecture + " " + t.release }

// OfTarget returns the likely fingerprint of a build of which only the [Target] is known, as in a replay of format 1.
// It assumes that the build had no flags.
func OfTarget(name string) Fingerprint { return parseTarget(name).guess(parseTarget(Target()), Here()) }

// guess returns t's fingerprint, given this build's target and fingerprint. Where the digest cannot be known,
// the result has none, and so agrees with no build.
func (t target) guess(own target, here Fingerprint) Fingerprint {
	const unknown = "unknown"
	fused := fusedMark + t.compiler()
	sameWords := (t.architecture == "386") == (own.architecture == "386")
	switch {
	case t.canFuse() && strings.HasSuffix(string(here), fused):
		return here
	case t.canFuse():
		return Fingerprint(unknown + fused)
	case t.release == "go1.26" && t.architecture != "386":
		return Portable
	case t.release == own.release && sameWords && !here.Fuses():
		return here
	}
	return unknown
}
