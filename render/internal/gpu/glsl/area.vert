// One triangle covers the viewport, which is the area to fill.

uniform vec4 c_part;  // the corner and the size of the part of c_source that is read, in texture coordinates

out vec2 c_within;  // from 0, 0 at the area's bottom left corner to 1, 1
out vec2 c_from;    // the matching place in c_source

void main() {
	c_within = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
	c_from = c_part.xy + c_within * c_part.zw;
	gl_Position = vec4(2.0 * c_within - 1.0, 0.0, 1.0);
}
