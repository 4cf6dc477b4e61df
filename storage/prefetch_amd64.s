//go:build !purego

#include "textflag.h"

// func prefetch(addresses []unsafe.Pointer)
TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVQ  addresses_base+0(FP), SI
	MOVQ  addresses_len+8(FP), CX
	TESTQ CX, CX
	JZ    done

next:
	MOVQ  (SI), AX
	TESTQ AX, AX
	JZ    skip     // a prefetch of nil does not fault, but walks the page tables
	PREFETCHT0 (AX)

skip:
	ADDQ $8, SI
	DECQ CX
	JNZ  next

done:
	RET
