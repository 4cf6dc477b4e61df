//go:build !(amd64 || arm64) || purego

package crowd

func bestKernel() kernel { return portable }

// pushVector stands in for the assembly that this build lacks. It is never called.
func pushVector(c *columns, b *batch, _ *[1 << lanes][lanes]int32) { pushPortable(c, b) }
