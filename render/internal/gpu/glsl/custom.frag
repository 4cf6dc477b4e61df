// A game's source follows, and defines shade. It counts y down from the top, and c_source counts it up.

uniform float time;
uniform vec4 c_part;

vec4 shade(vec2 uv, vec4 color);

// image stays half a texel inside the area, so that nothing bleeds in from another camera's.
vec4 image(vec2 uv) {
	vec2 margin = 0.5 / vec2(textureSize(c_source, 0));
	vec2 within = clamp(vec2(uv.x, 1.0 - uv.y) * c_part.zw, margin, c_part.zw - margin);
	return c_straight(textureLod(c_source, c_part.xy + within, 0.0));
}

void main() {
	vec4 shaded = clamp(shade(vec2(c_within.x, 1.0 - c_within.y), c_straight(c_nearest())), 0.0, 1.0);
	c_color = vec4(shaded.rgb * shaded.a, shaded.a);
}
