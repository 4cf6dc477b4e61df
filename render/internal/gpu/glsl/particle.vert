// The vertex shader of particles. All of a run's particles have the record c_instanced, which is a sprite's or a
// shape's. Each changes a copy of that record by its row of the columns, and has sprite or shape place one corner.

const int SPINNING = 1, ALONG_VELOCITY = 2;
const float CURVE_STEPS = 120.0;

// These are the fields of batch.Particles and of batch.ParticleKind.
uniform sampler2D c_positions, c_turns;
uniform usampler2D c_ages, c_colors, c_sizes;
uniform int c_curve, c_chains, c_turning, c_turnOffset, c_randomFrame;
uniform float c_stretch, c_frames;

// multiplied multiplies four bytes of colour by a colour.
uint multiplied(uint rgba, vec4 by) {
	uvec4 bytes = uvec4(unpacked(rgba) * by * 255.0 + 0.5);
	return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

// angleOf returns a particle's angle, and lengthens its scale if it is a streak.
float angleOf(int particle, float age, inout vec2 scale) {
	if (c_turning == 0) return 0.0;
	vec2 turn = texelFetch(c_turns, element(particle + c_turnOffset), 0).xy;
	if (c_turning == SPINNING) return turn.x + turn.y * age;
	scale.x *= 1.0 + c_stretch * length(turn);
	return turn == vec2(0.0) ? 0.0 : atan(turn.y, turn.x);
}

void main() {
	int particle = gl_VertexID >> 2;
	vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);

	ivec2 row = element(particle);
	float age = uintBitsToFloat(texelFetch(c_ages, row, 0).x);
	uint sizeAndRandom = texelFetch(c_sizes, row, 0).x;

	// Interpolate between two steps of the curve.
	float along = min(age, 1.0) * CURVE_STEPS;
	float earlier = min(floor(along), CURVE_STEPS - 1.0);
	uvec4 from = wordAt(c_curve + int(earlier)), to = wordAt(c_curve + int(earlier) + 1);
	float size = mix(uintBitsToFloat(from.x), uintBitsToFloat(to.x), along - earlier) * uintBitsToFloat(sizeAndRandom & ~255u);
	vec4 color = mix(unpacked(from.y), unpacked(to.y), along - earlier) * unpacked(texelFetch(c_colors, row, 0).x);

	vec2 scale = vec2(size);
	vec3 pose = vec3(texelFetch(c_positions, row, 0).xy, angleOf(particle, age, scale));

	// The words are laid out as batch.Sprite and batch.Shape are.
	int record = c_instanced & NUMBER;
	uint tag = wordAt(record).w;
	vec4 second = uintBitsToFloat(wordAt(record + 1));
	uvec4 last = wordAt(record + 2);
	second.xy *= scale;
	c_form = c_form2 = vec4(0.0);

	vec2 uv;
#ifdef C_SPRITES
	c_kind = SPRITE;
	float progress = c_randomFrame != 0 ? (float(sizeAndRandom & 255u) + 0.5) / 256.0 : age;
	int frame = int(min(progress * c_frames, c_frames - 1.0));
	tag += uint(frame);  // the frame is in the low half, and the image's slot in the high one
#ifdef C_MIPMAPS
	tag = (tag & 65535u) | wordAt(c_chains + frame).x << 16;
#endif
	last.z = max(multiplied(last.z, color), 1u);  // a tint of zero would be white
	vec4 position = sprite(corner, pose, tag, second, last, uv);
#else
	c_kind = tag & 255u;
	vec4 extra = uintBitsToFloat(last);
	if (c_kind == TRIANGLE) {
		second.zw *= scale;
		extra.xy *= scale;
	}
	extra.w *= size;  // the glow's radius
	uvec4 paint = wordAt(record + 3);
	// The alpha goes into the shape's opacity. In each colour, it would let the glow show through the fill.
	vec4 tint = vec4(color.rgb, 1.0);
	paint.xyz = uvec3(multiplied(paint.x, tint), multiplied(paint.y, tint), multiplied(paint.z, tint));
	tag = multiplied(tag, vec4(1.0, color.a, 1.0, 1.0));
	paint.w = floatBitsToUint(uintBitsToFloat(paint.w) * size);  // the corner radius
	vec4 position = shape(corner, pose, tag, second, extra, paint, uv);
#endif
	gl_Position = age < 1.0 && size > 0.0 ? position : NOWHERE;

#ifdef C_STYLED
	c_flash = vec4(0.0);
	c_covers = 0.0;  // the only style that particles have is to be added
#endif
}
