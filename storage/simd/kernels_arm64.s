//go:build !purego

#include "textflag.h"

// Go's assembler lacks most vector arithmetic, so these encode it, for four float32. They take
// register numbers in Arm's order: d = n op m.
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

// Each kernel defines OP(a, b), which leaves four results in a, and then runs LOOP over R3
// floats: a comes from R1, b from R2, and the results go to R0. No OP uses FMLA, which would
// round once where the portable version rounds twice.

// PART does up to four floats, in the low lanes. Only the last part is odd, so every one starts at an X.
#define PART(MOVE, bytes) MOVE bytes(R1), F0; LOAD_B(MOVE, bytes); OP(0, 4); MOVE F0, bytes(R0)

// Taking 16 from the count keeps its low bits, which say what is left after the loop.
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

// The other kernels' only input is dst, so they use b as scratch.
#undef LOAD_B
#undef LOAD_B16
#define LOAD_B(MOVE, bytes)
#define LOAD_B16

// PAIR repeats x and y across a register.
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

// FMAX and FMIN would change -0 and signalling NaNs.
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

// V16 is lo, V17 is hi and V18 the width. V20 marks the lanes that are outside. There are
// seldom any, and then the jump skips the ten instructions that follow it.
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
