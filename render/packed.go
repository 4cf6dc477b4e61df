package render

import "github.com/colonnade-engine/colonnade/render/internal/batch"

// This file handles a colour as one number, with red in its lowest byte, for the loops that run for every entity. The
// compiler keeps a Color as four separate bytes, but turns pack and store into single moves.

const packedWhite = 0xffffffff

func pack(c *Color) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

func store(to *batch.RGBA, color uint32) {
	to.R = uint8(color)
	to.G = uint8(color >> 8)
	to.B = uint8(color >> 16)
	to.A = uint8(color >> 24)
}

// multiply returns the product of two colours, channel by channel.
func multiply(a, b uint32) uint32 {
	return product(a, b) | product(a>>8, b>>8)<<8 | product(a>>16, b>>16)<<16 | product(a>>24, b>>24)<<24
}

// product multiplies the lowest channels of two colours, and rounds to the nearest.
func product(a, b uint32) uint32 { return (a&255*(b&255) + 128) * 257 >> 16 }
