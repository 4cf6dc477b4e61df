// The factor that a view's pixel is multiplied by: the part of its light up to 1, or with C_EXCESS the part above 1.

uniform vec3 c_ambient;

void main() {
	vec3 light = c_ambient;
#ifdef C_MAP
	light += textureLod(c_source, c_from, 0.0).rgb / C_FULL;
#endif
#ifdef C_EXCESS
	light -= 1.0;
#endif
	c_color = vec4(clamp(light, 0.0, 1.0), 1.0);
}
