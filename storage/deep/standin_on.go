//go:build !go1.27

package deep

// standInsHold is whether the runtime's maps are known to work as standin.go needs. The language does not promise that,
// so a newer Go uses reflection until the tests have passed with it, and the build constraints here have been raised.
const standInsHold = true
