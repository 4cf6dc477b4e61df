// The light that one light gives to a texel of the light map. light.vert describes the inputs.

in vec3 c_place;
flat in vec3 c_light, c_curve;
#ifdef C_SHADOWS
in vec4 c_aside, c_spread;
in vec2 c_ahead;
#endif
out vec4 c_color;

// ease is smoothstep from 0 to 1.
float ease(float t) {
	t = clamp(t, 0.0, 1.0);
	return t * t * (3.0 - 2.0 * t);
}

void main() {
	float square = dot(c_place.xy, c_place.xy);
	float window = max(1.0 - square, 0.0);
	float strength = window * window / (1.0 + c_curve.x * square);
	strength *= ease((c_place.z * inversesqrt(square + 1e-30) - c_curve.y) * c_curve.z);
#ifdef C_SHADOWS
	vec4 open = mix(c_aside / (max(c_spread, 0.0) + 1.0), vec4(1.0), lessThan(c_spread, vec4(0.0)));
	// The light ends a little before an edge, since each texel is spread over the pixels around it.
	strength *= ease(min(min(min(open.x, open.y), min(open.z, open.w)), max(c_ahead.x, c_ahead.y) - 0.25));
#endif
	c_color = vec4(c_light * strength, 0.0);
}
