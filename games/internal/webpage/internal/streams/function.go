package streams

// The opcodes that need more than copying.
const (
	opBlock     = 0x02
	opIf        = 0x04
	opEnd       = 0x0b
	opBr        = 0x0c
	opBrIf      = 0x0d
	opBrTable   = 0x0e
	opCall      = 0x10
	opCallTable = 0x11
	opLocalGet  = 0x20
	opLocalSet  = 0x21
	opLocalTee  = 0x22
	opGlobalGet = 0x23
	opGlobalSet = 0x24
	opFirstLoad = 0x28
	opLastStore = 0x3e
	opMemSize   = 0x3f
	opMemGrow   = 0x40
	opI32Const  = 0x41
	opI64Const  = 0x42
	opF32Const  = 0x43
	opF64Const  = 0x44
	opLastPlain = 0xc4
	opPrefix    = 0xfc

	subMemCopy = 10 // these follow opPrefix
	subMemFill = 11
)

// These codes are not wasm's. Each stands for a constant whose value is in another stream.
const (
	opJump    = 0xf0 // an i32.const and the local.set of Go's program counter
	opAddress = 0xf1
	opReturn  = 0xf2
)

const (
	// A Go return address is a function's number, counted from firstFunction, above a counter of 16 bits.
	firstFunction = 0x1000
	counterBits   = 16

	// Most branches leave for one of a function's outermost blocks, so those are numbered from the outside.
	outerBlocks = 3
)

// body is the state of one function.
type body struct {
	*splitter
	base    int // the function's lowest return address
	counter int // of the latest return address
	depth   int // of nested blocks
}

func (s *splitter) function(index int) {
	size := s.copyNumber(sizes)
	left := len(s.in) - size // when the body has been read
	for groups := s.copyNumber(opcodes); groups > 0 && s.err == nil; groups-- {
		s.copyNumber(opcodes) // how many locals
		s.copy(opcodes, 1)    // their type
	}
	b := body{splitter: s, base: (firstFunction + index) << counterBits}
	for len(s.in) > max(left, 0) && s.err == nil {
		b.instruction()
	}
	if len(s.in) != left {
		s.err = errUnusual
	}
}

func (b *body) emit(op byte) { b.out[opcodes] = append(b.out[opcodes], op) }

func (b *body) instruction() {
	op := b.take(1)[0]
	if op == opI32Const || op == opI64Const {
		b.constant(op)
		return
	}

	b.emit(op)
	switch {
	case op >= opBlock && op <= opIf:
		b.depth++
		b.copy(opcodes, 1)
	case op == opEnd:
		b.depth--
	case op == opBr || op == opBrIf:
		b.branch()
	case op == opBrTable:
		b.table()
	case op == opCall:
		b.copyNumber(callees)
	case op == opCallTable:
		b.copyNumber(opcodes)
		b.copyNumber(opcodes)
	case op >= opLocalGet && op <= opLocalTee:
		b.copyNumber(locals)
	case op == opGlobalGet || op == opGlobalSet || op == opMemSize || op == opMemGrow:
		b.copyNumber(opcodes)
	case op >= opFirstLoad && op <= opLastStore:
		b.copyNumber(opcodes) // the alignment
		b.copyNumber(offsets)
	case op == opF32Const:
		b.copy(constants, 4)
	case op == opF64Const:
		b.copy(constants, 8)
	case op == opPrefix:
		b.prefixed()
	case op > opLastPlain:
		b.err = errUnusual
	}
}

func (b *body) prefixed() {
	switch b.copyNumber(opcodes) {
	case subMemCopy:
		b.copy(opcodes, 2)
	case subMemFill:
		b.copy(opcodes, 1)
	}
}

func (b *body) branch() {
	label := b.label()
	if outer := b.depth - label; outer >= 0 && outer < outerBlocks {
		b.put(opcodes, outer)
	} else {
		b.put(opcodes, outerBlocks+label)
	}
}

func (b *body) table() {
	previous := 0
	for left := b.copyNumber(tables) + 1; left > 0 && b.err == nil; left-- { // the last is the default
		label := b.label()
		b.putDifference(tables, label-previous)
		previous = label
	}
}

func (b *body) constant(op byte) {
	value, length := b.peek()
	rewritable := length > 0 && length <= 5 && length == signedLength(value)
	switch {
	case op == opI32Const && rewritable && length <= 3 && b.setsCounter(length):
		b.emit(opJump)
		b.putDifference(jumps, value-b.counter)
		b.take(length + 2)
	case op == opI32Const:
		b.emit(op)
		b.copyNumber(opcodes)
	case rewritable && value>>counterBits == b.base>>counterBits:
		b.emit(opReturn)
		b.putDifference(returns, value-b.base-b.counter)
		b.counter = value - b.base
		b.take(length)
	case length >= 3:
		b.emit(opAddress)
		b.copyNumber(addresses)
	default:
		b.emit(op)
		b.copyNumber(constants)
	}
}

// setsCounter reports whether the instruction at an offset sets local 0, where Go keeps the program counter.
func (b *body) setsCounter(offset int) bool {
	return len(b.in) >= offset+2 && b.in[offset] == opLocalSet && b.in[offset+1] == 0
}

// signedLength returns the length of the shortest signed varint of a value that is not negative.
func signedLength(value int) int {
	length := 1
	for ; value >= 0x40; value >>= 7 {
		length++
	}
	return length
}
