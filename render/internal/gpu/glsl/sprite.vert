// A sprite's fragments receive their place within the frame, in texels.

const int PLACEHOLDER = 1;
const uint QUARTER_TURN = 0x71800000u;  // the bits of batch.QuarterTurn

// Games often put sprites at whole and half pixels. There a pixel's centre meets the edge of a quad or of a
// texel, and rounding could go either way. So every sprite is moved by NUDGE pixels.
const vec2 NUDGE = vec2(1.0 / 64.0);
// A rasteriser rounds corners to 1/256 of a pixel, which could open gaps between tiles. So a quad grows by
// OVERLAP pixels, and by STEPS times its distance from the origin, for the rounding of floats.
const float OVERLAP = 1.0 / 200.0, STEPS = 3e-7;

// halves unpacks two 16-bit numbers.
vec2 halves(uint pair) { return vec2(pair & 65535u, pair >> 16); }

// tilesOf returns the column and the row of an image's last tile, and its first page.
vec3 tilesOf(uvec4 image) { return vec3(max(ceil((halves(image.y) - 1.5) / (C_PAGE - 1.0)) - 1.0, 0.0), image.z); }

#ifdef C_MIPMAPS
// A sprite keeps its own texels up to this many to the pixel, so that rounding never blurs one at its own size.
const float MINIFIED = 1.01;

// chooseLevels makes c_form and c_coarse the two levels between which a density lies, in texels to the pixel. c_form
// must be the frame. chain is the image of its levels, which lie side by side.
void chooseLevels(uvec4 chain, float density) {
	c_coarse = vec4(halves(chain.x), ceil(c_form.zw / 2.0));
	c_coarse2.xyz = tilesOf(chain);
	for (; density >= 2.0 && c_coarse.zw != vec2(1.0); density /= 2.0) {
		c_form = c_coarse;
		c_form2.xyz = c_coarse2.xyz;
		c_coarse = vec4(c_form.x + c_form.z, c_form.y, ceil(c_form.zw / 2.0));
	}
	c_coarse2.w = min(log2(density), 1.0);
}
#endif

// sprite returns the position of one corner of a sprite's quad, and sets the varyings. tag holds the frame and
// the image's slot. bounds is the size and the anchor. look is the region, the tint, and a byte each for the
// two flips, the smoothing and the gap.
vec4 sprite(vec2 corner, vec3 pose, uint tag, vec4 bounds, uvec4 look, out vec2 uv) {
	uvec4 image = imageAt(int(tag >> 16));
#ifdef C_MIPMAPS
	uvec4 chain = image;
	bool mipmapped = chain.w >> 16 != 0u;  // the slot is that of the frame's chain, which names the image's
	if (mipmapped) image = imageAt(int(chain.w >> 16));
#endif
	vec2 whole = halves(image.y), origin = halves(look.x), texels = halves(look.y);
	bool shown = whole.x > 0.0;
	texels = mix(texels, max(whole - origin, 1.0), equal(texels, vec2(0.0)));

	// Find the frame within the sheet.
	uint gap = look.w >> 24, frame = tag & 65535u;
	bool blended = (look.w & 0xff0000u) != 0u;
	uvec2 pitch = uvec2(texels) + gap;
	uint columns = max((uint(max(whole.x - origin.x, 0.0)) + gap) / pitch.x, 1u);
	origin += vec2(uvec2(frame % columns, frame / columns)) * vec2(pitch);

	// A size of zero follows from the frame's proportions. A flip makes the size negative.
	vec2 size = bounds.xy;
	if (size.x == 0.0) size.x = size.y == 0.0 ? texels.x : texels.x * size.y / texels.y;
	if (size.y == 0.0) size.y = bounds.x == 0.0 ? texels.y : texels.y * size.x / texels.x;
	size *= 1.0 - 2.0 * vec2(notEqual(uvec2(look.w, look.w >> 8) & 255u, uvec2(0u)));

	// A missing image, or a frame outside the image, shows the placeholder.
	c_fill = look.z == 0u ? vec4(1.0) : premultiplied(look.z);
	if (image.w != 0u || any(greaterThan(origin + texels, whole))) {
		image = imageAt(PLACEHOLDER);
		origin = vec2(0.0);
		texels = halves(image.y);
		c_fill = vec4(c_fill.a); // a dark tint would hide it
	}
	c_form = vec4(halves(image.x) + origin, texels);
	c_form2.xyz = tilesOf(image);
#ifdef C_MIPMAPS
	c_coarse = c_coarse2 = vec4(0.0);
	vec2 density = texels / (abs(size) * c_unit);
	if (mipmapped && max(density.x, density.y) > MINIFIED) {
		chooseLevels(chain, max(density.x, density.y));
		blended = true;
	}
#endif
	c_form2.w = float(blended);
#ifndef C_SMOOTH
	c_page = c_form2.z + 0.5;
#endif

	// The quad's own axes lead right and down the image.
	mat2 view = mat2(c_toPixels);
	if (determinant(view) < 0.0) size.y = -size.y;
	bool upright = pose.z == 0.0 || floatBitsToUint(pose.z) == QUARTER_TURN;
	vec2 axis = upright ? vec2(pose.z == 0.0, pose.z != 0.0) : direction(pose.z);
	mat2 turn = mat2(axis.x, axis.y, -axis.y, axis.x);
	vec2 anchor = vec2(0.5 + bounds.z, 0.5 - bounds.w);

	// Corners are found in the world first. On a grid that floats hold exactly, neighbours then
	// share them to the bit, and need no overlap, which would show if they were translucent.
	vec4 grid = vec4(pose.xy, anchor * size) * 256.0;
	bool exact = upright && grid == floor(grid) && (view[0].y == 0.0 || c_fill.a < 1.0);
	float overlap = OVERLAP / c_unit + STEPS * (abs(pose.x) + abs(pose.y));
	uv = exact ? corner : corner + (2.0 * corner - 1.0) * overlap / abs(size);
	vec2 pixel = (c_toPixels * vec3(pose.xy + turn * ((uv - anchor) * size), 1.0)).xy;

	vec2 shift = blended ? NUDGE : vec2(0.0);  // of the corner over the image; blending would show the nudge
	pixel += NUDGE;
#ifdef C_COARSE
	// This rasteriser rounds corners to 1/16 of a pixel, which would undo the nudge and move the texels. So the corner
	// goes to an odd sixteenth, on its own side of every pixel's centre, and the image stays where it is.
	vec2 rounded = (floor(pixel * 8.0) + 0.5) / 8.0;
	shift += rounded - pixel;
	pixel = rounded;
#endif
	if (shift != vec2(0.0)) uv += shift * (view * turn) / (c_unit * c_unit * size);
	c_at = uv * c_form.zw;
	return shown && c_fill.a > 0.0 ? clipped(pixel) : NOWHERE;
}
