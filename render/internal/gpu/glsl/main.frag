// The fragment shader of quads. The macros of featureMacros, in quads.go, say what the run draws. C_SHADED says
// that a game's source follows, which defines shade. A c_kind of 0 is a sprite.

out vec4 c_color;

#ifdef C_SHADED
uniform float time;

vec4 shade(vec2 uv, vec4 color);

vec4 image(vec2 uv) {
#ifdef C_SPRITES
	if (c_kind == 0u) return c_straight(c_texel(uv * c_form.zw));
#endif
	return vec4(1.0);
}
#endif

void main() {
#if defined(C_SPRITES) && defined(C_SHAPES)
	c_color = c_kind == 0u ? c_sprite() : c_shape();
#elif defined(C_SPRITES)
	c_color = c_sprite();
#else
	c_color = c_shape();
#endif
#ifdef C_SHADED
	vec4 shaded = clamp(shade(c_uv, c_straight(c_color)), 0.0, 1.0);
	c_color = vec4(shaded.rgb * shaded.a, shaded.a);
#endif
#ifdef C_STYLED
	c_color = vec4(mix(c_color.rgb, c_flash.rgb * c_color.a, c_flash.a), c_color.a * c_covers);
#endif
}
