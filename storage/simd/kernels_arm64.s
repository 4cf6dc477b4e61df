//go:build !purego

#include "textflag.h"

// The kernels in NEON.

// Go's assembler lacks most vector arithmetic, so these macros encode the instructions, each for
// four float32. They take register numbers in Arm's order: d = n op m.
#define ENCODE(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define ADD4(d, n, m)      ENCODE(0x4e20d400, d, n, m) // FADD
#define SUB4(d, n, m)      ENCODE(0x4ea0d400, d, n, m) // FSUB
#define MUL4(d, n, m)      ENCODE(0x6e20dc00, d, n, m) // FMUL
#define DIV4(d, n, m)      ENCODE(0x6e20fc00, d, n, m) // FDIV
#define FLOOR4(d, n)       ENCODE(0x4e219800, d, n, 0) // FRINTM
#define ABOVE4(d, n, m)    ENCODE(0x6ea0e400, d, n, m) // FCMGT, false for NaN
#define AT_LEAST4(d, n, m) ENCODE(0x6e20e400, d, n, m) // FCMGE, false for NaN
#define WHERE(d, n, m)     ENCODE(0x6ea01c00, d, n, m) // BIT: d = n where m is set
#define UNLESS(d, n, m)    ENCODE(0x6ee01c00, d, n, m) // BIF: d = n where m is clear

// The kernels share one loop, the macro LOOP. Each kernel defines OP(a, b), which computes four
// results into the vector register a, and sets these registers:
//
//	R1  the first input, a
//	R2  the second input, b
//	R0  the output
//	R3  the number of floats
//
// No OP uses FMLA, the fused multiply-add, which would round once where the portable version rounds twice.

// PART processes four, two or one floats, in the low lanes. The single float comes last, so
// every part starts at an even element, and lines up with the X and Y that PAIR repeats.
#define PART(MOVE, bytes) MOVE bytes(R1), F0; LOAD_B(MOVE, bytes); OP(0, 4); MOVE F0, bytes(R0)

// LOOP processes 16 floats at a time. Subtracting 16 leaves the low four bits of the count
// unchanged, so those bits then say which of 8, 4, 2 and 1 floats remain.
#define LOOP \
	SUBS   $16, R3;                              \
	BLO    by8;                                  \
by16:                                            \
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	LOAD_B16;                                    \
	OP(0, 4); OP(1, 5); OP(2, 6); OP(3, 7);      \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0); \
	SUBS   $16, R3;                              \
	BHS    by16;                                 \
by8:                                             \
	TBZ    $3, R3, by4;                          \
	PART(FMOVQ.P, 16);                           \
	PART(FMOVQ.P, 16);                           \
by4:                                             \
	TBZ    $2, R3, by2;                          \
	PART(FMOVQ.P, 16);                           \
by2:                                             \
	TBZ    $1, R3, by1;                          \
	PART(FMOVD.P, 8);                            \
by1:                                             \
	TBZ    $0, R3, done;                         \
	PART(FMOVS.P, 4);                            \
done:

// LOAD_B and LOAD_B16 load the second input, for PART and for the main loop.
#define LOAD_B(MOVE, bytes) MOVE bytes(R2), F4
#define LOAD_B16 VLD1.P 64(R2), [V4.S4, V5.S4, V6.S4, V7.S4]

#define OP(a, b) MUL4(b, b, 16); ADD4(a, a, b)

// func addScaledVector(dst, src []float32, k float32)
TEXT ·addScaledVector(SB), NOSPLIT, $0-52
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R3
	MOVD  R0, R1
	MOVD  src_base+24(FP), R2
	FMOVS k+48(FP), F16
	VDUP  V16.S[0], V16.S4
	LOOP
	RET

#undef OP
#define OP(a, b) SUB4(b, b, a); MUL4(b, b, 16); ADD4(a, a, b)

// func lerpVector(dst, from, to []float32, t float32)
TEXT ·lerpVector(SB), NOSPLIT, $0-76
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R3
	MOVD  from_base+24(FP), R1
	MOVD  to_base+48(FP), R2
	FMOVS t+72(FP), F16
	VDUP  V16.S[0], V16.S4
	LOOP
	RET

// The remaining kernels have no second input, so they load nothing into b, and use it as scratch.
#undef LOAD_B
#undef LOAD_B16
#define LOAD_B(MOVE, bytes)
#define LOAD_B16

// PAIR fills a register with x, y, x, y.
#define PAIR(x, y, to) MOVWU x, R4; MOVWU y, R5; ORR R5<<32, R4; VDUP R4, to.D2

#undef OP
#define OP(a, b) MUL4(a, a, 16)

// func scaleVector(dst []float32, k XY)
TEXT ·scaleVector(SB), NOSPLIT, $0-32
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R3
	MOVD R0, R1
	PAIR(k_X+24(FP), k_Y+28(FP), V16)
	LOOP
	RET

// Clamping compares and selects, because FMAX and FMIN would change -0 and signalling NaNs.
#undef OP
#define OP(a, b) ABOVE4(b, 16, a); ABOVE4(20, a, 17); WHERE(a, 16, b); WHERE(a, 17, 20)

// func clampVector(dst []float32, lo, hi XY)
TEXT ·clampVector(SB), NOSPLIT, $0-40
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R3
	MOVD R0, R1
	PAIR(lo_X+24(FP), lo_Y+28(FP), V16)
	PAIR(hi_X+32(FP), hi_Y+36(FP), V17)
	LOOP
	RET

// V16 is lo, V17 is hi and V18 the width. V20 marks the lanes that are out of bounds. Usually none
// is, and CBZ skips the ten instructions that follow it. Those compute the wrapped value in b,
// replace it with lo where it is still out of bounds, and move it into the marked lanes of a.
#undef OP
#define OP(a, b) \
	ABOVE4(20, 16, a);               \
	AT_LEAST4(21, a, 17);            \
	VORR  V21.B16, V20.B16, V20.B16; \
	VADDP V20.S4, V20.S4, V21.S4;    \
	FMOVD F21, R4;                   \
	CBZ   R4, 11(PC);                \
	SUB4(b, a, 16);                  \
	DIV4(b, b, 18);                  \
	FLOOR4(b, b);                    \
	MUL4(b, b, 18);                  \
	SUB4(b, a, b);                   \
	AT_LEAST4(21, b, 16);            \
	ABOVE4(22, 17, b);               \
	VAND  V22.B16, V21.B16, V21.B16; \
	UNLESS(b, 16, 21);               \
	WHERE(a, b, 20)

// func wrapVector(dst []float32, lo, hi XY)
TEXT ·wrapVector(SB), NOSPLIT, $0-40
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R3
	MOVD R0, R1
	PAIR(lo_X+24(FP), lo_Y+28(FP), V16)
	PAIR(hi_X+32(FP), hi_Y+36(FP), V17)
	SUB4(18, 17, 16)
	LOOP
	RET
