#ifdef C_SHAPES
vec4 shapeOrGlyph(vec2 corner, vec3 pose, int record, uint tag, vec4 geometry, vec4 extra, out vec2 uv) {
	uvec4 paint = wordAt(record + 3);
#ifdef C_GLYPHS
	uv = corner;
	if (c_kind >= GLYPH) return glyph(corner, pose, record, geometry, extra, paint);
#endif
	return shape(corner, pose, tag, geometry, extra, paint, uv);
}
#endif

// The vertex shader of quads. It fetches a quad's record, and has sprite or shape place one corner.
void main() {
	int quad = gl_VertexID >> 2;
	vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);

	// The words are laid out as batch.Sprite and batch.Shape are.
	int ref = c_instanced < 0 ? int(texelFetch(c_order, element(quad), 0).x) : c_instanced;
	int record = ref & NUMBER;
	uvec4 head = wordAt(record);
	vec4 second = uintBitsToFloat(wordAt(record + 1));
	uvec4 last = wordAt(record + 2);
	vec3 pose = uintBitsToFloat(head.xyz);  // x, y and the angle
	if (c_instanced >= 0) pose.xy = pointAt(quad);
	c_kind = (ref & IS_SPRITE) != 0 ? SPRITE : head.w & 255u;
	c_form = c_form2 = vec4(0.0);

	vec2 uv;
#if defined(C_SPRITES) && defined(C_SHAPES)
	c_edge = c_outline = c_glow = vec4(0.0);
	if (c_kind == SPRITE) {
		gl_Position = sprite(corner, pose, head.w, second, last, uv);
	} else {
		gl_Position = shapeOrGlyph(corner, pose, record, head.w, second, uintBitsToFloat(last), uv);
	}
#elif defined(C_SPRITES)
	gl_Position = sprite(corner, pose, head.w, second, last, uv);
#else
	gl_Position = shapeOrGlyph(corner, pose, record, head.w, second, uintBitsToFloat(last), uv);
#endif
#ifdef C_STYLED
	uvec4 style = styleOf(ref);
	c_flash = unpacked(style.x);
	c_covers = (style.y & 255u) == ADD ? 0.0 : 1.0;
#endif
#ifdef C_SHADED
	c_uv = uv;
#endif
}
