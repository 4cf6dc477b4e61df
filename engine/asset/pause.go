package asset

import (
	"crypto/sha256"
	"runtime"
	"slices"
	"time"
)

// This file keeps background loading from holding up frames in a browser. There, all goroutines share the page's one
// thread, and the page runs only while all of them wait. So slow work calls a pause function often.

func neverPause() {}

// backgroundPause returns the pause function for one job of a worker.
func backgroundPause() func() {
	const longestTurn = 3 * time.Millisecond
	if runtime.GOARCH != "wasm" {
		return neverPause
	}
	start := time.Now()
	return func() {
		if time.Since(start) > longestTurn {
			time.Sleep(time.Millisecond)
			start = time.Now()
		}
	}
}

// contentSum hashes a file's content.
func contentSum(data []byte, pause func()) [sha256.Size]byte {
	hash := sha256.New()
	for part := range slices.Chunk(data, 1<<16) {
		pause()
		hash.Write(part)
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
