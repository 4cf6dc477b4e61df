//go:build !purego

#include "textflag.h"

// STEP updates the eight floats at byte offset off, with k in every lane of Y0.
// It is not an FMA, which would round once where the portable version rounds twice.
#define STEP(off, reg) \
	VMULPS  off(SI), Y0, reg;  \
	VADDPS  off(DI), reg, reg; \
	VMOVUPS reg, off(DI)

// func addScaledAVX2(dst, src []float32, k float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	VBROADCASTSS k+48(FP), Y0

	CMPQ CX, $64
	JB   by8
	PCALIGN $32

by64:
	STEP(0, Y1)
	STEP(32, Y2)
	STEP(64, Y3)
	STEP(96, Y4)
	STEP(128, Y5)
	STEP(160, Y6)
	STEP(192, Y7)
	STEP(224, Y8)
	ADDQ $256, SI
	ADDQ $256, DI
	SUBQ $64, CX
	CMPQ CX, $64
	JAE  by64

by8:
	CMPQ CX, $8
	JB   by1
	STEP(0, Y1)
	ADDQ $32, SI
	ADDQ $32, DI
	SUBQ $8, CX
	JMP  by8

by1:
	TESTQ  CX, CX
	JZ     done
	VMULSS (SI), X0, X1
	VADDSS (DI), X1, X1
	VMOVSS X1, (DI)
	ADDQ   $4, SI
	ADDQ   $4, DI
	DECQ   CX
	JMP    by1

done:
	// Go's own float code is SSE, which stalls on dirty upper halves.
	VZEROUPPER
	RET
