//go:build !purego

#include "textflag.h"

// func prefetch(addresses []unsafe.Pointer)
TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVD addresses_base+0(FP), R0
	MOVD addresses_len+8(FP), R1
	CBZ  R1, done

next:
	MOVD.P 8(R0), R2
	CBZ    R2, skip        // a prefetch of nil does not fault, but may walk the page tables
	PRFM   (R2), PLDL1KEEP

skip:
	SUB  $1, R1
	CBNZ R1, next

done:
	RET
