#version 330 core

// Fill, outline and glow all follow from one number: the distance in pixels to
// the shape's edge, negative inside. The output is premultiplied.

const uint BOX = 1u, TRIANGLE = 2u, GLYPH = 4u;

in vec2 at;
flat in uint kind;
flat in vec4 form, form2;
flat in vec4 edge;  // corner radius, outline width, glow radius, opacity
flat in vec4 fill, outline, glow;

uniform sampler2D atlas;

out vec4 color;

float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

float box(vec2 reach) {
	vec2 beyond = abs(at) - reach;
	return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// The squared distance to one side, and how far inside it the pixel lies.
vec2 side(vec2 from, vec2 to) {
	vec2 along = to - from, p = at - from;
	vec2 gap = p - along * clamp(dot(p, along) / dot(along, along), 0.0, 1.0);
	return vec2(dot(gap, gap), cross2(along, p) * form2.z);
}

float triangle() {
	vec2 least = min(side(form.xy, form.zw), min(side(form.zw, form2.xy), side(form2.xy, form.xy)));
	return least.y > 0.0 ? -sqrt(least.x) : sqrt(least.x);
}

float arc() {
	vec2 radii = form.xy, middle = form.zw, end = form2.xy;
	float inner = form2.z, outer = form2.w;
	// Squeeze an ellipse into a circle, and fold the arc about its middle.
	vec2 squeeze = (outer + edge.x) / radii;
	vec2 p = at * squeeze;
	vec2 q = vec2(dot(p, middle), abs(cross2(middle, p)));
	float r = length(p);
	float d = inner > 0.0 ? max(r - outer, inner - r) : r - outer;
	if (end != vec2(0.0)) {
		float toEnd = distance(q, end * clamp(dot(q, end), inner, outer));
		d = cross2(end, q) < 0.0 ? max(d, -toEnd) : toEnd;
	}
	d -= edge.x;
	vec2 reach = abs(radii);
	if (reach.x != reach.y) {
		// Undoing the squeeze along the radius is exact at the rim but falls short
		// further out. So does the distance to any tangent: take the best of three.
		d *= (r + 1e-3) / (length(p * squeeze) + 1e-3);
		vec2 folded = abs(at) + 1e-3, beyond = folded - reach;
		vec2 normal = normalize(folded / (reach * reach + 1.5 * max(d, 0.0) * sqrt(reach.x * reach.y)));
		d = max(max(d, dot(folded, normal) - length(reach * normal)), max(beyond.x, beyond.y));
	}
	return d;
}

void main() {
	if (kind == GLYPH) {
		float ink = textureLod(atlas, at / vec2(textureSize(atlas, 0)), 0.0).r;
		// A stretched bitmap's ramp is steepened back to the width of a pixel.
		color = fill * clamp((ink - 0.5) * form.x + 0.5, 0.0, 1.0);
		return;
	}

	float d;
	if (kind == BOX) {
		d = box(form.xy) - edge.x;
	} else if (kind == TRIANGLE) {
		d = triangle() - edge.x;
	} else {
		d = arc();
	}

	float cover = clamp(0.5 - d, 0.0, 1.0);
	float rim = cover - clamp(0.5 - d - edge.y, 0.0, 1.0);
	color = outline * rim + fill * (cover - rim * outline.a);
	float near = max(1.0 - abs(d) / max(edge.z, 1e-6), 0.0) * min(edge.z, 1.0);
	color += glow * (near * near * near * (1.0 - color.a));
	color *= edge.w;
}
