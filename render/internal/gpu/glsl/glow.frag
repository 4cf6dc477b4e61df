uniform float c_intensity;

// With an alpha of zero, the glow is added to what it covers.
void main() { c_color = vec4(textureLod(c_source, c_from, 0.0).rgb * c_intensity, 0.0); }
