// A shape's quad just covers it and its glow. All that the fragment shader receives is
// in pixels, in the shape's own frame.

// widened makes a shape that is thinner than a pixel one pixel wide and fainter, or it would flicker.
vec2 widened(vec2 reach) {
	vec2 wide = max(reach, 0.5);
	c_edge.w *= reach.x / wide.x * reach.y / wide.y;
	return wide;
}

// shape returns the position of one corner of a shape's quad, and sets the varyings. tag holds the kind and
// the opacity. geometry is the first four numbers of the record's Geometry. extra is the last two, the
// outline's width and the glow's radius. paint is the three colours and the corner radius.
vec4 shape(vec2 corner, vec3 pose, uint tag, vec4 geometry, vec4 extra, uvec4 paint, out vec2 uv) {
	c_fill = premultiplied(paint.x);
	c_outline = premultiplied(paint.y);
	c_glow = premultiplied(paint.z);
	c_edge = vec4(
		max(uintBitsToFloat(paint.w), 0.0) * c_unit,
		extra.z == 0.0 ? c_point : max(extra.z, 0.0) * c_unit,
		c_glow.a > 0.0 ? max(extra.w, 0.0) * c_unit : 0.0,
		float((tag >> 8) & 255u) / 255.0);

	vec2 low = vec2(0.0), high = vec2(0.0);
	if (c_kind == BOX) {
		high = widened(abs(geometry.xy) * c_unit);
		low = -high;
		c_edge.x = min(c_edge.x, min(high.x, high.y));
		c_form.xy = high - c_edge.x;
#ifdef C_CURVES
	} else if (c_kind == TRIANGLE) {
		vec2 a = geometry.xy * c_unit, b = geometry.zw * c_unit, c = extra.xy * c_unit;
		low = min(a, min(b, c));
		high = max(a, max(b, c));
		float area = 0.5 * determinant(mat2(b - a, c - a));
		vec3 sides = vec3(distance(b, c), distance(c, a), distance(a, b));
		float perimeter = sides.x + sides.y + sides.z;
		float inradius = 2.0 * abs(area) / perimeter;
		// Shrinking about the incentre moves all three sides in by the corner radius.
		vec2 incentre = (a * sides.x + b * sides.y + c * sides.z) / perimeter;
		c_edge.x = min(c_edge.x, 0.99 * inradius);
		c_edge.w *= min(2.0 * inradius, 1.0);
		float shrink = c_edge.x / inradius;
		c_form = vec4(mix(a, incentre, shrink), mix(b, incentre, shrink));
		c_form2 = vec4(mix(c, incentre, shrink), sign(area), 0.0);
		if (area == 0.0) c_edge.w = 0.0;
	} else if (c_kind == ARC) {
		high = widened(abs(geometry.xy) * c_unit);
		low = -high;
		float radius = min(high.x, high.y), hole = geometry.z * radius;
		float opening = min(abs(extra.x), TAU) / 2.0;
		if (hole > 0.0 && radius - hole < 1.0) {
			c_edge.w *= radius - hole;
			hole = max(radius - 1.0, 0.0);
		}
		if (opening == 0.0) c_edge.w = 0.0;
		c_edge.x = hole > 0.0 ? min(c_edge.x, (radius - hole) / 2.0) : 0.0;
		if (opening < TAU / 2.0 - 1e-4) {
			opening = max(opening - 2.0 * c_edge.x / (radius + hole), 0.0);
		} else {
			opening = -1.0;
		}
		c_form = vec4(high * sign(geometry.xy), direction(geometry.w + extra.x / 2.0));
		// The side of a full turn is the zero vector.
		c_form2 = vec4(opening < 0.0 ? vec2(0.0) : direction(opening), hole + c_edge.x, radius - c_edge.x);
#endif
	} else {
		c_edge.w = 0.0;
	}

	float margin = max(c_edge.z, 1.0);
	c_at = mix(low - margin, high + margin, corner);
	vec2 axis = direction(pose.z);
	vec2 offset = mat2(axis.x, axis.y, -axis.y, axis.x) * c_at / c_unit;
	vec2 pixel = (c_toPixels * vec3(pose.xy, 1.0)).xy + mat2(c_toPixels) * offset;
	uv = (c_at - low) / (high - low);
	if (determinant(mat2(c_toPixels)) < 0.0) uv.y = 1.0 - uv.y;
	return c_edge.w > 0.0 ? clipped(pixel) : NOWHERE;
}
