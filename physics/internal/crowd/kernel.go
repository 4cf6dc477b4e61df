//go:build (amd64 || arm64) && !purego

package crowd

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// bestKernel chooses the assembly if the processor can run it. Go requires NEON on arm64.
func bestKernel() kernel {
	if runtime.GOARCH == "arm64" || cpu.X86.HasAVX2 {
		return vector
	}
	return portable
}

// pushVector is pushPortable in assembly. It trusts the jobs: each body is in the batch, and no block begins past the
// last body. It works on all of a block's lanes, and masks the results.
//
//go:noescape
func pushVector(c *columns, b *batch, masks *[1 << lanes][lanes]int32)
