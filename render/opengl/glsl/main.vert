void main() {
	int quad = gl_VertexID / 6, vertex = gl_VertexID - 6 * quad;
	int strip = vertex < 3 ? vertex : (vertex == 5 ? 3 : 5 - vertex);
	vec2 corner = vec2(strip & 1, strip >> 1);

	int ref = c_stamp < 0 ? int(texelFetch(c_order, quad).x) : c_stamp, record = ref & NUMBER;
	uvec4 head = texelFetch(c_words, record), last = texelFetch(c_words, record + 2);
	vec4 second = uintBitsToFloat(texelFetch(c_words, record + 1));
	vec3 pose = uintBitsToFloat(head.xyz);
	if (c_stamp >= 0) pose.xy = texelFetch(c_points, quad).xy;
	c_kind = (ref & IS_SPRITE) != 0 ? SPRITE : head.w & 255u;
	c_form = c_form2 = vec4(0.0);

	vec2 uv;
#if defined(C_SPRITES) && defined(C_SHAPES)
	c_edge = c_outline = c_glow = vec4(0.0);
	if (c_kind == SPRITE) {
		gl_Position = sprite(corner, pose, head.w, second, last, uv);
	} else {
		gl_Position = shape(corner, pose, head.w, second, uintBitsToFloat(last), texelFetch(c_words, record + 3), uv);
	}
#elif defined(C_SPRITES)
	gl_Position = sprite(corner, pose, head.w, second, last, uv);
#else
	gl_Position = shape(corner, pose, head.w, second, uintBitsToFloat(last), texelFetch(c_words, record + 3), uv);
#endif
#ifdef C_SHADED
	c_uv = uv;
#endif
}
