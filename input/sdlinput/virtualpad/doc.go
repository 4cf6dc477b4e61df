// Package virtualpad plugs gamepads that are not there into SDL, for tests. SDL reports them
// as it does real ones. Use it on SDL's thread, once a window or an sdlinput.Source exists.
//
// It needs SDL 2.24. Without cgo, or with the static tag, the package is empty.
package virtualpad
