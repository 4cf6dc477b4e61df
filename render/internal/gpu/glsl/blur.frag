// Four filtered samples. When they halve a texture, they weigh four texels along each axis by 1, 3, 3 and 1.

uniform float c_opacity;

vec3 tap(vec2 offset) { return textureLod(c_source, c_from + offset, 0.0).rgb; }

void main() {
	vec2 reach = 0.75 / vec2(textureSize(c_source, 0));
	vec2 across = vec2(reach.x, -reach.y);
	vec3 mean = (tap(reach) + tap(-reach) + tap(across) + tap(-across)) / 4.0;
	c_color = vec4(mean, 1.0) * c_opacity;
}
