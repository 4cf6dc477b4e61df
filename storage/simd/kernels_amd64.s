//go:build !purego

#include "textflag.h"

// The kernels in AVX2. They share one loop, the macro LOOP. Each kernel defines OP(a, b), which
// computes eight results into Y0, and sets these registers:
//
//	SI  the first input, a
//	DX  the second input, b
//	DI  the output
//	CX  the number of floats
//
// No OP uses a fused multiply-add, which would round once where the portable version rounds twice.

// BY8, BY16 and BY32 process that many floats, from a byte offset.
#define BY8(off)  OP(off(SI), off(DX)); VMOVUPS Y0, off(DI)
#define BY16(off) BY8(off); BY8(off+32)
#define BY32(off) BY16(off); BY16(off+64)

// PART processes four, two or one floats, in the low lanes. The single float comes last, so
// every part starts at an even element, and lines up with the X and Y that PAIR repeats.
#define PART(MOVE) MOVE (SI), X1; MOVE (DX), X2; OP(Y1, Y2); MOVE X0, (DI)

#define ADVANCE(bytes) ADDQ $bytes, SI; ADDQ $bytes, DX; ADDQ $bytes, DI

// LOOP processes 64 floats at a time. Subtracting 64 leaves the low six bits of the count
// unchanged, so those bits then say which of 32, 16, 8, 4, 2 and 1 floats remain.
// It ends with VZEROUPPER because Go's own float code is SSE, which stalls unless the upper
// halves of the Y registers are clear.
#define LOOP \
	SUBQ  $64, CX;  \
	JB    by32;     \
	PCALIGN $32;    \
by64:               \
	BY32(0);        \
	BY32(128);      \
	ADVANCE(256);   \
	SUBQ  $64, CX;  \
	JAE   by64;     \
by32:               \
	TESTB $32, CX;  \
	JZ    by16;     \
	BY32(0);        \
	ADVANCE(128);   \
by16:               \
	TESTB $31, CX;  \
	JZ    done;     \
	TESTB $16, CX;  \
	JZ    by8;      \
	BY16(0);        \
	ADVANCE(64);    \
by8:                \
	TESTB $8, CX;   \
	JZ    by4;      \
	BY8(0);         \
	ADVANCE(32);    \
by4:                \
	TESTB $4, CX;   \
	JZ    by2;      \
	PART(VMOVUPS);  \
	ADVANCE(16);    \
by2:                \
	TESTB $2, CX;   \
	JZ    by1;      \
	PART(VMOVSD);   \
	ADVANCE(8);     \
by1:                \
	TESTB $1, CX;   \
	JZ    done;     \
	PART(VMOVSS);   \
done:               \
	VZEROUPPER

// IN_PLACE is for kernels whose only input is dst.
#define IN_PLACE MOVQ DI, SI; MOVQ DI, DX

#define OP(a, b) VMULPS b, Y8, Y0; VADDPS a, Y0, Y0

// func addScaledVector(dst, src []float32, k float32)
TEXT ·addScaledVector(SB), NOSPLIT, $0-52
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         DI, SI
	MOVQ         src_base+24(FP), DX
	VBROADCASTSS k+48(FP), Y8
	LOOP
	RET

// PAIR fills a register with x, y, x, y and so on. It loads x and y separately: the caller has just
// stored them separately, so a single load of both would stall.
#define PAIR(x, y, to) VBROADCASTSS x, to; VBROADCASTSS y, Y0; VBLENDPS $0xaa, Y0, to, to

#undef OP
#define OP(a, b) VMULPS a, Y8, Y0

// func scaleVector(dst []float32, k XY)
TEXT ·scaleVector(SB), NOSPLIT, $0-32
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	IN_PLACE
	PAIR(k_X+24(FP), k_Y+28(FP), Y8)
	LOOP
	RET

// On a tie or a NaN, VMAXPS and VMINPS return their first operand (in Go's order) unchanged.
// That is the element, so -0 and NaN keep their bits.
#undef OP
#define OP(a, b) VMAXPS a, Y8, Y0; VMINPS Y0, Y9, Y0

// func clampVector(dst []float32, lo, hi XY)
TEXT ·clampVector(SB), NOSPLIT, $0-40
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	IN_PLACE
	PAIR(lo_X+24(FP), lo_Y+28(FP), Y8)
	PAIR(hi_X+32(FP), hi_Y+36(FP), Y9)
	LOOP
	RET

// Comparisons that are false for NaN, and a rounding mode.
#define LESS     $0x11
#define AT_LEAST $0x1d
#define DOWN     $0x09

// Y8 is lo, Y9 is hi and Y10 the width. Y3 marks the lanes that are out of bounds. Usually none
// is, and JZ skips the ten instructions that follow it. Those compute the wrapped value in Y4,
// replace it with lo where it is still out of bounds, and blend it into the marked lanes.
#undef OP
#define OP(a, b) \
	VMOVUPS   a, Y0;                \
	VCMPPS    LESS, Y8, Y0, Y3;     \
	VCMPPS    AT_LEAST, Y9, Y0, Y4; \
	VORPS     Y4, Y3, Y3;           \
	VTESTPS   Y3, Y3;               \
	JZ        11(PC);               \
	VSUBPS    Y8, Y0, Y4;           \
	VDIVPS    Y10, Y4, Y4;          \
	VROUNDPS  DOWN, Y4, Y4;         \
	VMULPS    Y10, Y4, Y4;          \
	VSUBPS    Y4, Y0, Y4;           \
	VCMPPS    AT_LEAST, Y8, Y4, Y5; \
	VCMPPS    LESS, Y9, Y4, Y6;     \
	VANDPS    Y6, Y5, Y5;           \
	VBLENDVPS Y5, Y4, Y8, Y4;       \
	VBLENDVPS Y3, Y4, Y0, Y0

// func wrapVector(dst []float32, lo, hi XY)
TEXT ·wrapVector(SB), NOSPLIT, $0-40
	MOVQ   dst_base+0(FP), DI
	MOVQ   dst_len+8(FP), CX
	IN_PLACE
	PAIR(lo_X+24(FP), lo_Y+28(FP), Y8)
	PAIR(hi_X+32(FP), hi_Y+36(FP), Y9)
	VSUBPS Y8, Y9, Y10
	LOOP
	RET

#undef OP
#define OP(a, b) VMOVUPS a, Y3; VMOVUPS b, Y0; VSUBPS Y3, Y0, Y0; VMULPS Y8, Y0, Y0; VADDPS Y3, Y0, Y0

// func lerpVector(dst, from, to []float32, t float32)
TEXT ·lerpVector(SB), NOSPLIT, $0-76
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         from_base+24(FP), SI
	MOVQ         to_base+48(FP), DX
	VBROADCASTSS t+72(FP), Y8
	LOOP
	RET
