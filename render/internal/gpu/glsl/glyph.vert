// A glyph's quad shows one cell of the glyph atlas. Its record is a batch.glyphRecord.

#ifdef C_UNDERCOATS
// neighbour returns the cell of the record that lies some words away, and how far the cell's corner is from place.
vec4 neighbour(int record, int words, vec2 place, out vec2 offset) {
	vec4 second = uintBitsToFloat(wordAt(record + words + 1)), third = uintBitsToFloat(wordAt(record + words + 2));
	offset = third.zw - place;
	return vec4(second.zw, words == 0 ? vec2(1.0) : third.xy);  // a cell of one texel is all border, and so blank
}
#endif

// glyph returns the position of one corner of a glyph's quad, and sets the varyings. geometry is the quad's size and the
// cell's corner. extra is the cell's size and its place in the text. paint is the colour, the links and the shift.
vec4 glyph(vec2 corner, vec3 pose, int record, vec4 geometry, vec4 extra, uvec4 paint) {
	c_fill = premultiplied(paint.x);
	c_at = geometry.zw + corner * extra.xy;
	vec2 stretch = abs(geometry.xy) / extra.xy;
	c_form.x = max(min(stretch.x, stretch.y), 1.0);
	c_form2 = vec4(geometry.zw, extra.xy);
	c_edge = c_outline = c_glow = vec4(0.0);
#ifdef C_UNDERCOATS
	if (c_kind >= GLYPH_OUTLINE) {
		vec2 toPrevious, toNext;
		c_form.yzw = vec3(float(paint.y & 255u) / 255.0, uintBitsToFloat(paint.zw));
		c_outline = neighbour(record, -int((paint.y >> 8) & 255u), extra.zw, toPrevious);
		c_glow = neighbour(record, int((paint.y >> 16) & 255u), extra.zw, toNext);
		c_edge = vec4(toPrevious, toNext);
	}
#endif
	vec2 axis = pose.z == 0.0 ? vec2(1.0, 0.0) : direction(pose.z);  // a driver's cos(0) need not be exact
	return clipped(pose.xy + mat2(axis.x, axis.y, -axis.y, axis.x) * (corner * geometry.xy));
}

