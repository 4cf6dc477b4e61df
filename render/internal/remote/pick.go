//go:build !js

package remote

import (
	"encoding/binary"
	"strings"
)

// This file lets the page pick. For that it repeats a frame's draw calls with programs that paint each quad in its owner's
// number, wherever the real program would paint anything. So picking agrees with drawing, even under a game's shader.

// Owner says whose a quad is. It is 0 for nobody's, and otherwise an index of a list of entities, plus 1.
type Owner uint32

// Solid is a flag of an Owner. The quad is a shape that is picked even where it is transparent.
const Solid Owner = 1 << 31

// SetOwners records the owner of each quad of the frame's order, and the numbers of the entities to which they refer.
func (d *Device) SetOwners(quads []Owner, entities []int64) {
	d.ints(opOwners, 4*len(quads))
	for _, owner := range quads {
		d.data = binary.LittleEndian.AppendUint32(d.data, uint32(owner))
	}
	d.ints(8 * len(entities))
	for _, number := range entities {
		d.data = binary.LittleEndian.AppendUint64(d.data, uint64(number))
	}
}

// forPicking gives a shader of quads another main function, which calls the old one as c_paint.
func forPicking(shader, main string) string {
	return strings.Replace(shader, "void main()", "void c_paint()", 1) + main
}

const pickVertex = `
uniform usampler2D c_owners;
flat out uint c_owner;

void main() {
	c_paint();
	c_owner = texelFetch(c_owners, element(gl_VertexID >> 2), 0).x;
	if (c_owner == 0u) gl_Position = NOWHERE;
#ifdef C_SHAPES
	c_glow = vec4(0.0);  // a glow is no part of a shape
	if (c_owner >> 31 != 0u) c_fill = vec4(1.0);
#endif
}
`

// A quad that is added to what lies under it has no alpha, so its colour counts too.
const pickFragment = `
flat in uint c_owner;

void main() {
	c_paint();
	if (max(max(c_color.r, c_color.g), max(c_color.b, c_color.a)) < 0.1) discard;
	c_color = vec4(uvec3(c_owner, c_owner >> 8, c_owner >> 16) & 255u, 255.0) / 255.0;
}
`
