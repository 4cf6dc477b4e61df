// Package outside tests the engine as others get it: from make new, as a dependency of
// another module, from git, and in the archives of make dist.
package outside
