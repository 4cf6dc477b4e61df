#version 330 core

// One instance becomes one quad that just covers its shape and glow. All that
// the fragment shader receives is in pixels, in the shape's own frame.

const uint BOX = 1u, TRIANGLE = 2u, ARC = 3u, GLYPH = 4u;
const float TAU = 6.28318531;

layout(location = 0) in vec4 pose;      // x, y, angle, corner radius
layout(location = 1) in vec4 geometry;  // the first four numbers
layout(location = 2) in vec4 extra;     // the other two, outline width, glow radius
layout(location = 3) in vec4 fillIn;
layout(location = 4) in vec4 outlineIn;
layout(location = 5) in vec4 glowIn;
layout(location = 6) in uvec2 tag;      // kind, opacity

uniform mat3 toPixels;
uniform mat3 toClip;
uniform float unit;   // pixels to the unit
uniform float point;  // pixels to the point

out vec2 at;
flat out uint kind;
flat out vec4 form, form2;
flat out vec4 edge;  // corner radius, outline width, glow radius, opacity
flat out vec4 fill, outline, glow;

vec4 premultiplied(vec4 c) { return vec4(c.rgb * c.a, c.a); }

vec2 direction(float angle) {
	angle = mod(angle, TAU);
	return vec2(cos(angle), sin(angle));
}

// A shape thinner than a pixel is drawn one pixel wide and fainter, or it would flicker.
vec2 widened(vec2 reach) {
	vec2 wide = max(reach, 0.5);
	edge.w *= reach.x / wide.x * reach.y / wide.y;
	return wide;
}

void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	kind = tag.x;
	fill = premultiplied(fillIn);
	outline = premultiplied(outlineIn);
	glow = premultiplied(glowIn);
	edge = vec4(
		max(pose.w, 0.0) * unit,
		extra.z == 0.0 ? point : max(extra.z, 0.0) * unit,
		glowIn.a > 0.0 ? max(extra.w, 0.0) * unit : 0.0,
		float(tag.y) / 255.0);
	form = form2 = vec4(0.0);

	if (kind == GLYPH) {
		at = geometry.zw + corner * extra.xy;
		form.x = max(geometry.x / extra.x, 1.0);
		gl_Position = vec4((toClip * vec3(pose.xy + corner * geometry.xy, 1.0)).xy, 0.0, 1.0);
		return;
	}

	vec2 low = vec2(0.0), high = vec2(0.0);
	if (kind == BOX) {
		high = widened(abs(geometry.xy) * unit);
		low = -high;
		edge.x = min(edge.x, min(high.x, high.y));
		form.xy = high - edge.x;
	} else if (kind == TRIANGLE) {
		vec2 a = geometry.xy * unit, b = geometry.zw * unit, c = extra.xy * unit;
		low = min(a, min(b, c));
		high = max(a, max(b, c));
		float area = 0.5 * determinant(mat2(b - a, c - a));
		vec3 sides = vec3(distance(b, c), distance(c, a), distance(a, b));
		float perimeter = sides.x + sides.y + sides.z;
		float inradius = 2.0 * abs(area) / perimeter;
		// Shrinking about the incentre moves all three sides in by the corner radius.
		vec2 incentre = (a * sides.x + b * sides.y + c * sides.z) / perimeter;
		edge.x = min(edge.x, 0.99 * inradius);
		edge.w *= min(2.0 * inradius, 1.0);
		float shrink = edge.x / inradius;
		form = vec4(mix(a, incentre, shrink), mix(b, incentre, shrink));
		form2 = vec4(mix(c, incentre, shrink), sign(area), 0.0);
		if (area == 0.0) edge.w = 0.0;
	} else if (kind == ARC) {
		high = widened(abs(geometry.xy) * unit);
		low = -high;
		float radius = min(high.x, high.y), hole = geometry.z * radius;
		float opening = min(abs(extra.x), TAU) / 2.0;
		if (hole > 0.0 && radius - hole < 1.0) {
			edge.w *= radius - hole;
			hole = max(radius - 1.0, 0.0);
		}
		if (opening == 0.0) edge.w = 0.0;
		edge.x = hole > 0.0 ? min(edge.x, (radius - hole) / 2.0) : 0.0;
		if (opening < TAU / 2.0 - 1e-4) {
			opening = max(opening - 2.0 * edge.x / (radius + hole), 0.0);
		} else {
			opening = -1.0;
		}
		form = vec4(high * sign(geometry.xy), direction(geometry.w + extra.x / 2.0));
		// The side of a full turn is the zero vector.
		form2 = vec4(opening < 0.0 ? vec2(0.0) : direction(opening), hole + edge.x, radius - edge.x);
	} else {
		edge.w = 0.0;
	}

	float margin = max(edge.z, 1.0);
	at = mix(low - margin, high + margin, corner);
	vec2 axis = direction(pose.z);
	vec2 offset = mat2(axis.x, axis.y, -axis.y, axis.x) * at / unit;
	vec2 pixel = (toPixels * vec3(pose.xy, 1.0)).xy + mat2(toPixels) * offset;
	bool visible = edge.w > 0.0 && !any(isnan(pixel)) && !any(isinf(pixel));
	gl_Position = visible ? vec4((toClip * vec3(pixel, 1.0)).xy, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
