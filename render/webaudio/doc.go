// Package webaudio plays an app's mixer in a web page, through Web Audio. It is package sdlaudio's counterpart for
// GOOS=js GOARCH=wasm, and is empty on other targets.
//
// A browser allows no sound until the player has pressed a key, clicked or touched the page. Until then the game runs
// silently, and the sounds that are still playing at that moment start from their beginning. A hidden tab is silent, and
// its sounds go on from where they were when it is shown again.
//
// A page's program has one thread, so sound is mixed ahead, between frames. The slower the frames have lately been, the
// further ahead it is mixed.
package webaudio
