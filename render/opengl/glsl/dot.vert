// A dot is one vertex, which costs a sixth of a quad.

flat out vec4 fill;

void main() {
	fill = premultiplied(texelFetch(c_words, (c_instanced & NUMBER) + 3).x);
	gl_Position = clipped((c_toPixels * vec3(texelFetch(c_points, gl_VertexID).xy, 1.0)).xy);
}
