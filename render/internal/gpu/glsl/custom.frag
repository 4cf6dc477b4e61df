// A game's source follows, and defines shade. It counts y down from the top, and c_source counts it up.

uniform float time;

vec4 shade(vec2 uv, vec4 color);

vec4 image(vec2 uv) { return c_straight(textureLod(c_source, vec2(uv.x, 1.0 - uv.y), 0.0)); }

void main() {
	vec4 shaded = clamp(shade(vec2(c_within.x, 1.0 - c_within.y), c_straight(c_nearest())), 0.0, 1.0);
	c_color = vec4(shaded.rgb * shaded.a, shaded.a);
}
