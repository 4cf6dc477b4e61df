// Package virtualpad plugs gamepads that are not there into SDL, for tests. SDL reports them
// as it does real ones. Use it on SDL's thread, once a window or an sdlinput.Source exists.
//
// It is in testdata, and so no part of the API, since the tests of render could not import it from input/internal.
// It needs SDL 2.24. Without cgo, or with the static tag, the package is empty.
package virtualpad
