uniform float c_intensity;
#ifdef C_WITH_PICTURE
uniform sampler2D c_picture;  // as large as the framebuffer
#endif

void main() {
	c_color = vec4(textureLod(c_source, c_from, 0.0).rgb * c_intensity, 0.0);  // with no alpha, it adds to what it covers
#ifdef C_WITH_PICTURE
	c_color += texelFetch(c_picture, ivec2(gl_FragCoord.xy), 0);
#endif
}
