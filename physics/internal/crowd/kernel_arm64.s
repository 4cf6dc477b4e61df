//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// pushPortable in NEON. A block of eight neighbours is two halves of four, each with its own sums. Nothing here fuses a
// multiplication with an addition.
//
//	R8 to R12   the columns: x, y, radius, weight, filter
//	R6, R7      the columns slot and loads
//	R0, R1      the current job, and how many are left
//	R2          the batch's loads, less those before its first body
//	R3          the job's body
//	R4          the lane masks
//	R5, R15     the current block's position, and its lane mask
//	V0 to V3    the low half's sums: x, y, pressure, and count as an integer
//	V4 to V7    the high half's
//	V16 to V19  the body's x, y, radius and weight
//	V20         its filter, with the halves swapped
//	V31         all ones

// Go's assembler lacks most vector arithmetic, so these macros encode the instructions, each for four 32-bit lanes.
// They take register numbers in Arm's order: d = n op m.
#define ENCODE(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define ADD4(d, n, m)   ENCODE(0x4e20d400, d, n, m) // FADD
#define SUB4(d, n, m)   ENCODE(0x4ea0d400, d, n, m) // FSUB
#define MUL4(d, n, m)   ENCODE(0x6e20dc00, d, n, m) // FMUL
#define DIV4(d, n, m)   ENCODE(0x6e20fc00, d, n, m) // FDIV
#define SQRT4(d, n)     ENCODE(0x6ea1f800, d, n, 0) // FSQRT
#define ABOVE4(d, n, m) ENCODE(0x6ea0e400, d, n, m) // FCMGT
#define TO_FLOAT4(d, n) ENCODE(0x4e21d800, d, n, 0) // SCVTF

// LOAD reads four values of a column, from the position in R5.
#define LOAD(column, register) ADD R5<<2, column, R14; VLD1 (R14), [register.S4]

// HALF adds the pushes of the next four neighbours to the sums x, y, pressure and count. Its parts are:
//
//	1. V24: set where the lane is in the block, and neither half of its filter, ANDed with V20, is zero.
//	2. V26, V27: dx and dy. V28: the distance. V29: the overlap. V24 is cleared where that is not above zero.
//	3. V29: the scale, or zero where V24 is clear.
//	4. The sums.
#define HALF(x, y, pressure, count) \
	VLD1.P 16(R15), [V24.S4];          \
	LOAD(R12, V25);                    \
	VCMTST V20.H8, V25.H8, V25.H8;     \
	VCMEQ  V31.S4, V25.S4, V25.S4;     \
	VAND   V25.B16, V24.B16, V24.B16;  \
	                                   \
	LOAD(R8, V26);                     \
	LOAD(R9, V27);                     \
	LOAD(R10, V29);                    \
	SUB4(26, 16, 26);                  \
	SUB4(27, 17, 27);                  \
	MUL4(28, 26, 26);                  \
	MUL4(25, 27, 27);                  \
	ADD4(28, 28, 25);                  \
	SQRT4(28, 28);                     \
	ADD4(29, 18, 29);                  \
	ABOVE4(25, 29, 28);                \
	VAND   V25.B16, V24.B16, V24.B16;  \
	SUB4(29, 29, 28);                  \
	                                   \
	LOAD(R11, V25);                    \
	MUL4(29, 29, 25);                  \
	ADD4(25, 19, 25);                  \
	MUL4(25, 28, 25);                  \
	DIV4(29, 29, 25);                  \
	VAND   V24.B16, V29.B16, V29.B16;  \
	                                   \
	MUL4(26, 26, 29);                  \
	MUL4(27, 27, 29);                  \
	MUL4(28, 28, 29);                  \
	ADD4(x, x, 26);                    \
	ADD4(y, y, 27);                    \
	ADD4(pressure, pressure, 28);      \
	VSUB   V24.S4, count.S4, count.S4; \
	ADD    $4, R5

// BLOCK adds the pushes of the job's block n. A lane mask takes 32 bytes.
#define BLOCK(n) \
	MOVWU (job_blocks+n*block__size+block_first)(R0), R5;  \
	MOVWU (job_blocks+n*block__size+block_lanes)(R0), R15; \
	ADD   R15<<5, R4, R15;                                 \
	HALF(0, 1, 2, V3);                                     \
	HALF(4, 5, 6, V7)

// FOLD adds the upper halves of a and b to their lower halves, and interleaves the results in a. It takes a's number too.
#define FOLD(number, a, b) \
	VZIP2 b, a, V24.S4; \
	VZIP1 b, a, a;      \
	ADD4(number, number, 24)

// JOIN finishes what two FOLDs began, and leaves a load in a.
#define JOIN(number, a, b) \
	VZIP2 b.D2, a.D2, V24.D2; \
	VZIP1 b.D2, a.D2, a.D2;   \
	ADD4(number, number, 24)

#define BROADCAST(column, register) MOVWU (column)(R3<<2), R13; VDUP R13, register.S4

// func pushVector(c *columns, b *batch, masks *[256][8]int32)
TEXT ·pushVector(SB), NOSPLIT, $0-24
	MOVD  c+0(FP), R0
	MOVD  columns_x(R0), R8
	MOVD  columns_y(R0), R9
	MOVD  columns_radius(R0), R10
	MOVD  columns_weight(R0), R11
	MOVD  columns_filter(R0), R12
	MOVD  columns_slot(R0), R6
	MOVD  columns_loads(R0), R7
	MOVD  masks+16(FP), R4
	MOVD  b+8(FP), R0
	MOVD  batch_len(R0), R1
	MOVWU batch_first(R0), R3
	ADD   $batch_loads, R0, R2
	SUB   R3<<4, R2, R2        // the size of a load
	ADD   $batch_jobs, R0
	VMOVI $255, V31.B16
	CBZ   R1, done

nextJob:
	MOVWU job_body(R0), R3
	BROADCAST(R8, V16)
	BROADCAST(R9, V17)
	BROADCAST(R10, V18)
	BROADCAST(R11, V19)
	MOVWU (R12)(R3<<2), R13
	RORW  $16, R13
	VDUP  R13, V20.S4
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16

	BLOCK(0)
	BLOCK(1)
	BLOCK(2)

	// Add up the lanes of each half, and then the halves.
	TO_FLOAT4(3, 3)
	TO_FLOAT4(7, 7)
	FOLD(0, V0.S4, V1.S4)
	FOLD(2, V2.S4, V3.S4)
	JOIN(0, V0, V2)
	FOLD(4, V4.S4, V5.S4)
	FOLD(6, V6.S4, V7.S4)
	JOIN(4, V4, V6)
	ADD4(0, 0, 4)

	ADD   R3<<4, R2, R14
	VLD1  (R14), [V1.S4]
	ADD4(0, 1, 0)
	VST1  [V0.S4], (R14)
	MOVWU (R6)(R3<<2), R13
	ADD   R13<<4, R7, R14
	VST1  [V0.S4], (R14)

	ADD  $job__size, R0
	SUB  $1, R1
	CBNZ R1, nextJob

done:
	RET
