// Fill, outline and glow all follow from one number: the distance in pixels to
// the shape's edge, negative inside. The result is premultiplied.

const uint c_BOX = 1u, c_TRIANGLE = 2u;

float c_cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

float c_box(vec2 reach) {
	vec2 beyond = abs(c_at) - reach;
	return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// c_side returns the pixel's squared distance to one side of a triangle, and a number that is positive if the
// pixel is on the inner side of it.
vec2 c_side(vec2 from, vec2 to) {
	vec2 along = to - from, p = c_at - from;
	vec2 gap = p - along * clamp(dot(p, along) / dot(along, along), 0.0, 1.0);
	return vec2(dot(gap, gap), c_cross2(along, p) * c_form2.z);
}

float c_triangle() {
	vec2 least = min(c_side(c_form.xy, c_form.zw), min(c_side(c_form.zw, c_form2.xy), c_side(c_form2.xy, c_form.xy)));
	return least.y > 0.0 ? -sqrt(least.x) : sqrt(least.x);
}

float c_arc() {
	vec2 radii = c_form.xy, middle = c_form.zw, end = c_form2.xy;
	float inner = c_form2.z, outer = c_form2.w;
	// Squeeze an ellipse into a circle, and fold the arc about its middle.
	vec2 squeeze = (outer + c_edge.x) / radii;
	vec2 p = c_at * squeeze;
	vec2 q = vec2(dot(p, middle), abs(c_cross2(middle, p)));
	float r = length(p);
	float d = inner > 0.0 ? max(r - outer, inner - r) : r - outer;
	if (end != vec2(0.0)) {
		float toEnd = distance(q, end * clamp(dot(q, end), inner, outer));
		d = c_cross2(end, q) < 0.0 ? max(d, -toEnd) : toEnd;
	}
	d -= c_edge.x;
	vec2 reach = abs(radii);
	if (reach.x != reach.y) {
		// Undoing the squeeze along the radius is exact at the rim, but gives too little further out. The
		// distance to any tangent also gives too little, so take the greatest of three estimates.
		d *= (r + 1e-3) / (length(p * squeeze) + 1e-3);
		vec2 folded = abs(c_at) + 1e-3, beyond = folded - reach;
		vec2 normal = normalize(folded / (reach * reach + 1.5 * max(d, 0.0) * sqrt(reach.x * reach.y)));
		d = max(max(d, dot(folded, normal) - length(reach * normal)), max(beyond.x, beyond.y));
	}
	return d;
}

float c_distance() {
#ifdef C_CURVES
	if (c_kind == c_TRIANGLE) return c_triangle() - c_edge.x;
	if (c_kind != c_BOX) return c_arc();
#endif
	return c_box(c_form.xy) - c_edge.x;
}

vec4 c_solid() {
	float d = c_distance();
	float cover = clamp(0.5 - d, 0.0, 1.0);
	float rim = cover - clamp(0.5 - d - c_edge.y, 0.0, 1.0);
	vec4 color = c_outline * rim + c_fill * (cover - rim * c_outline.a);
	float near = max(1.0 - abs(d) / max(c_edge.z, 1e-6), 0.0) * min(c_edge.z, 1.0);
	color += c_glow * (near * near * near * (1.0 - color.a));
	return color * c_edge.w;
}

vec4 c_shape() {
#if defined(C_GLYPHS) && defined(C_BOXES)
	return c_kind >= c_GLYPH ? c_glyph() : c_solid();
#elif defined(C_GLYPHS)
	return c_glyph();
#else
	return c_solid();
#endif
}
