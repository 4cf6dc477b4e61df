// The atlas of glyphs has one channel. A cell with more has a plane for each, side by side. The result is premultiplied.

const uint c_GLYPH = 4u, c_COLOR_GLYPH = 5u, c_GLYPH_OUTLINE = 6u;

uniform sampler2D c_glyphs;

float c_glyphTexel(vec2 at) { return textureLod(c_glyphs, at / vec2(textureSize(c_glyphs, 0)), 0.0).r; }

// c_ink returns a coverage. A stretched bitmap's ramp is steepened back to the width of a pixel.
float c_ink(vec2 at) { return clamp((c_glyphTexel(at) - 0.5) * c_form.x + 0.5, 0.0, 1.0); }

#ifdef C_UNDERCOATS
// c_inkIn returns the coverage in one plane of a cell, at a point from the cell's corner. Outside the cell it is that of
// the border, which is blank.
float c_inkIn(vec4 cell, float plane, vec2 at) {
	return c_ink(cell.xy + vec2(plane * cell.z, 0.0) + clamp(at, vec2(0.5), cell.zw - 0.5));
}

// c_undercoat returns the colour of an outline or a shadow that is not opaque, or lies under letters that are not. Once the
// coat above is drawn, this one must show only beside it, and no stronger where the previous glyph's quad has drawn it too.
vec4 c_undercoat() {
	vec2 at = c_at - c_form2.xy;
	float before = c_inkIn(c_outline, 0.0, at - c_edge.xy);
	float after = max(before, c_inkIn(c_form2, 0.0, at));

	// Above an outline are the letters, which are in its cell's second plane. Above a shadow are the shapes that cast it.
	float plane = c_kind == c_GLYPH_OUTLINE ? 1.0 : 0.0;
	at += c_form.zw;
	float above = c_inkIn(c_outline, plane, at - c_edge.xy) + c_inkIn(c_form2, plane, at) + c_inkIn(c_glow, plane, at - c_edge.zw);
	above = min(above, 1.0);

	// The coat above will weaken this one, so this one is made that much stronger.
	vec2 wanted = min(max(vec2(before, after) - above, 0.0) / max(1.0 - above * c_form.y, 1e-3), 1.0);
	return c_fill * ((wanted.y - wanted.x) / max(1.0 - wanted.x * c_fill.a, 1e-3));
}
#endif

vec4 c_glyph() {
#ifdef C_UNDERCOATS
	if (c_kind >= c_GLYPH_OUTLINE) return c_undercoat();
#endif
#ifdef C_COLOR_GLYPHS
	if (c_kind == c_COLOR_GLYPH) {
		vec2 at = c_form2.xy + clamp(c_at - c_form2.xy, vec2(0.5), c_form2.zw - 0.5), next = vec2(c_form2.z, 0.0);
		return c_fill.a * vec4(c_glyphTexel(at), c_glyphTexel(at + next), c_glyphTexel(at + 2.0 * next), c_glyphTexel(at + 3.0 * next));
	}
#endif
	return c_fill * c_ink(c_at);
}

