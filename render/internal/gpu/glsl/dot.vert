// A dot is one vertex, which costs a quarter of a quad.

uniform float c_side;  // in pixels

flat out vec4 fill;

void main() {
	uvec4 style = styleOf(c_instanced);
	vec4 flash = unpacked(style.x);
	fill = premultiplied(wordAt((c_instanced & NUMBER) + 3).x);
	fill.rgb = mix(fill.rgb, flash.rgb * fill.a, flash.a);
	if ((style.y & 255u) == ADD) fill.a = 0.0;
	gl_PointSize = c_side;
	gl_Position = clipped((c_toPixels * vec3(pointAt(gl_VertexID), 1.0)).xy);
}
