//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// pushPortable in AVX2, a block of eight neighbours at a time. Nothing here fuses a multiplication with an addition.
//
// Three loops go through the jobs: one as far as the square roots, one as far as the divisions, and one for the sums. In
// a single loop, so many instructions would wait on each root and division that the processor could not start on the next job.
//
//	R8 to R12  the columns: x, y, radius, weight, filter; in the last loop, R10 is slot and R12 is loads
//	R13        the lane masks, and then the batch's loads, less those before its first body
//	BX         the batch
//	SI, DI     the current job, and the end of the jobs
//	CX         the current job's part of the stage
//	DX         its body
//	Y4 to Y7   the body's x, y, radius and weight
//	Y9         zero

#define FIRST(n)    (job_blocks+n*block__size+block_first)(SI)
#define LANES(n)    (job_blocks+n*block__size+block_lanes)(SI)
#define DISTANCE(n) (n*64)(CX)
#define REACH(n)    (n*64+32)(CX)
#define COUNT       192(CX) // how many neighbours push in each lane, as an integer
#define STAGE_SIZE  224

// OFFSETS loads the position of block n into AX, and sets Y12 and Y13 to dx and dy.
#define OFFSETS(n) \
	MOVL   FIRST(n), AX;        \
	VSUBPS (R8)(AX*4), Y4, Y12; \
	VSUBPS (R9)(AX*4), Y5, Y13

// MEASURE stages the distances of block n, and the sums of the radii. A sum is zero in a lane that is not in the block,
// or whose filter, ANDed with Y8, has a half that is zero. Y8 is the body's filter with its halves swapped.
#define MEASURE(n) \
	OFFSETS(n);                      \
	VMULPS   Y12, Y12, Y12;          \
	VMULPS   Y13, Y13, Y13;          \
	VADDPS   Y13, Y12, Y12;          \
	VSQRTPS  Y12, Y12;               \
	VMOVUPS  Y12, DISTANCE(n);       \
	VPAND    (R12)(AX*4), Y8, Y10;   \
	VPCMPEQW Y9, Y10, Y10;           \
	VPCMPEQD Y9, Y10, Y10;           \
	VADDPS   (R10)(AX*4), Y6, Y11;   \
	MOVL     LANES(n), AX;           \
	SHLL     $5, AX;                 \
	VPAND    (R13)(AX*1), Y10, Y10;  \
	VPAND    Y10, Y11, Y11;          \
	VMOVUPS  Y11, REACH(n)

// SCALE replaces the staged sums of block n's radii with the scales, which are zero in the lanes that do not push. It sets
// pushes to all ones in the other lanes.
#define SCALE(n, pushes) \
	MOVL    FIRST(n), AX;            \
	VMOVUPS (R11)(AX*4), Y10;        \
	VMOVUPS DISTANCE(n), Y14;        \
	VMOVUPS REACH(n), Y15;           \
	VCMPPS  $0x1e, Y14, Y15, pushes; \
	VSUBPS  Y14, Y15, Y15;           \
	VMULPS  Y10, Y15, Y15;           \
	VADDPS  Y10, Y7, Y10;            \
	VMULPS  Y14, Y10, Y10;           \
	VDIVPS  Y10, Y15, Y15;           \
	VANDPS  pushes, Y15, Y15;        \
	VMOVUPS Y15, REACH(n)

// PUSH sets x, y and pressure to the pushes of block n.
#define PUSH(n, x, y, pressure) \
	OFFSETS(n);            \
	VMOVUPS REACH(n), Y15; \
	VMULPS  Y15, Y12, x;   \
	VMULPS  Y15, Y13, y;   \
	VMULPS  DISTANCE(n), Y15, pressure

// ADD_PUSH adds the pushes of block n to the sums in Y0 to Y2.
#define ADD_PUSH(n) \
	PUSH(n, Y12, Y13, Y14); \
	VADDPS Y12, Y0, Y0;     \
	VADDPS Y13, Y1, Y1;     \
	VADDPS Y14, Y2, Y2

// FIRST_STAGE points CX at the first multiple of 32 bytes in the stage, so that no vector there straddles two cache lines.
#define FIRST_STAGE LEAQ (batch_stage+31)(BX), CX; ANDQ $-32, CX

// NEXT moves on to the next job, and sets the flags to "not equal" if there is one.
#define NEXT ADDQ $STAGE_SIZE, CX; ADDQ $job__size, SI; CMPQ SI, DI

// func pushVector(c *columns, b *batch, masks *[256][8]int32)
TEXT ·pushVector(SB), NOSPLIT, $0-24
	MOVQ  c+0(FP), AX
	MOVQ  columns_x(AX), R8
	MOVQ  columns_y(AX), R9
	MOVQ  columns_radius(AX), R10
	MOVQ  columns_weight(AX), R11
	MOVQ  columns_filter(AX), R12
	MOVQ  masks+16(FP), R13
	MOVQ  b+8(FP), BX
	LEAQ  batch_jobs(BX), SI
	FIRST_STAGE
	MOVQ  batch_len(BX), DI
	IMULQ $job__size, DI
	ADDQ  SI, DI
	CMPQ  SI, DI
	JEQ   done
	VPXOR Y9, Y9, Y9

measure:
	MOVL         job_body(SI), DX
	VBROADCASTSS (R8)(DX*4), Y4
	VBROADCASTSS (R9)(DX*4), Y5
	VBROADCASTSS (R10)(DX*4), Y6
	VPBROADCASTD (R12)(DX*4), Y8
	VPALIGNR     $2, Y8, Y8, Y8
	MEASURE(0)
	MEASURE(1)
	MEASURE(2)
	NEXT
	JNE          measure

	LEAQ batch_jobs(BX), SI
	FIRST_STAGE

scale:
	MOVL         job_body(SI), DX
	VBROADCASTSS (R11)(DX*4), Y7
	SCALE(0, Y0)
	SCALE(1, Y1)
	SCALE(2, Y2)
	VPADDD       Y1, Y0, Y0
	VPSUBD       Y2, Y9, Y2
	VPSUBD       Y0, Y2, Y0
	VMOVUPS      Y0, COUNT
	NEXT
	JNE          scale

	LEAQ batch_jobs(BX), SI
	FIRST_STAGE
	LEAQ batch_loads(BX), R13
	MOVL batch_first(BX), AX
	SHLQ $4, AX               // the size of a load
	SUBQ AX, R13
	MOVQ c+0(FP), AX
	MOVQ columns_slot(AX), R10
	MOVQ columns_loads(AX), R12

push:
	MOVL         job_body(SI), DX
	VBROADCASTSS (R8)(DX*4), Y4
	VBROADCASTSS (R9)(DX*4), Y5
	PUSH(0, Y0, Y1, Y2)
	ADD_PUSH(1)
	ADD_PUSH(2)

	// Add up the lanes. That leaves a load in each half of Y0. VHADDPS would be shorter, but is slower.
	VCVTDQ2PS    COUNT, Y3
	VUNPCKHPS    Y1, Y0, Y10
	VUNPCKLPS    Y1, Y0, Y0
	VADDPS       Y10, Y0, Y0
	VUNPCKHPS    Y3, Y2, Y10
	VUNPCKLPS    Y3, Y2, Y2
	VADDPS       Y10, Y2, Y2
	VUNPCKHPD    Y2, Y0, Y10
	VUNPCKLPD    Y2, Y0, Y0
	VADDPS       Y10, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	MOVL         (R10)(DX*4), AX
	SHLQ         $4, AX
	SHLQ         $4, DX
	VADDPS       (R13)(DX*1), X0, X0
	VMOVUPS      X0, (R13)(DX*1)
	VMOVUPS      X0, (R12)(AX*1)
	NEXT
	JNE          push

done:
	VZEROUPPER // Go's own float code is SSE, which stalls unless the upper halves are clear
	RET
