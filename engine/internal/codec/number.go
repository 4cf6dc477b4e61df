package codec

import (
	"math"
	"math/big"
	"unsafe"
)

// This file reads a saved number into a Go variable of any numeric type, since a field's type may have changed after
// it was saved. Throughout, at points to the variable, size is the variable's size in bytes, and a [Kind] says how a
// value is encoded.

// loadInt reads an integer of the given size, and extends its sign.
func loadInt(at unsafe.Pointer, size uintptr) int64 {
	switch size {
	case 1:
		return int64(*(*int8)(at))
	case 2:
		return int64(*(*int16)(at))
	case 4:
		return int64(*(*int32)(at))
	default:
		return *(*int64)(at)
	}
}

// storeInt stores the low bytes of i as an integer of the given size.
func storeInt(at unsafe.Pointer, size uintptr, i int64) {
	switch size {
	case 1:
		*(*int8)(at) = int8(i)
	case 2:
		*(*int16)(at) = int16(i)
	case 4:
		*(*int32)(at) = int32(i)
	default:
		*(*int64)(at) = i
	}
}

// maxUnsigned returns the greatest unsigned integer of the given size.
func maxUnsigned(size uintptr) uint64 { return math.MaxUint64 >> (64 - 8*size) }

// numeric reports whether k is a real number. A bool counts as 0 or 1.
func (k Kind) numeric() bool { return k >= Bool && k <= Float64 }

func (k Kind) complex() bool { return k == Complex64 || k == Complex128 }

// numberReader returns a function that reads a number of the kind from into a variable of the kind to. That stores the
// nearest value that the variable can hold, and calls changed if it differs from the saved one.
func numberReader(from, to Kind, size uintptr, changed func()) codeFunc {
	if to == Bool {
		return boolReader(from, changed)
	}
	most := maxUnsigned(size)
	return func(w *Wire, at unsafe.Pointer) {
		var x big.Float // the exact value of an integer that needs converting or clamping
		switch from {
		case Int:
			var i int64
			w.Int(&i)
			fits := uint64(max(i, ^i)) <= most/2 // ^i is -i-1, so the most negative value fits too
			if to == Int && fits {
				storeInt(at, size, i)
				return
			}
			x.SetInt64(i)
		case Bool, Uint:
			var u uint64
			w.Uint(&u)
			if to == Uint && u <= most {
				storeInt(at, size, int64(u))
				return
			}
			x.SetUint64(u)
		default:
			if !storeFloat(readFloat(w, from), to, at, size) {
				changed()
			}
			return
		}
		if !storeNearest(&x, to, at, size) {
			changed()
		}
	}
}

// boolReader reads any number but zero as true.
func boolReader(from Kind, changed func()) codeFunc {
	read := numberReader(from, Float64, 8, changed)
	return func(w *Wire, at unsafe.Pointer) {
		var f float64
		read(w, unsafe.Pointer(&f))
		*(*bool)(at) = f != 0
		if f != 0 && f != 1 {
			changed()
		}
	}
}

// complexReader reads a Complex64 into a Complex128, or the reverse, as two floats.
func complexReader(to Kind, changed func()) codeFunc {
	from := Float64
	part := Float32
	size := uintptr(4)
	if to == Complex128 {
		from = Float32
		part = Float64
		size = 8
	}
	read := numberReader(from, part, size, changed)
	return func(w *Wire, at unsafe.Pointer) {
		read(w, at)
		read(w, unsafe.Add(at, size))
	}
}

func readFloat(w *Wire, kind Kind) float64 {
	if kind == Float32 {
		var bits uint32
		w.Fixed32(&bits)
		return float64(math.Float32frombits(bits))
	}
	var bits uint64
	w.Fixed64(&bits)
	return math.Float64frombits(bits)
}

// storeFloat stores the number of the given kind and size that is nearest to f, and reports whether it equals f.
func storeFloat(f float64, to Kind, at unsafe.Pointer, size uintptr) (exact bool) {
	switch {
	case to == Float64:
		*(*float64)(at) = f
		return true
	case to == Float32:
		if math.Abs(f) > math.MaxFloat32 && !math.IsInf(f, 0) {
			*(*float32)(at) = float32(math.Copysign(math.MaxFloat32, f))
			return false
		}
		*(*float32)(at) = float32(f)
		return float64(float32(f)) == f || math.IsNaN(f)
	case math.IsNaN(f):
		storeInt(at, size, 0)
		return false
	default:
		whole := math.Round(f)
		fits := storeNearest(big.NewFloat(whole), to, at, size)
		return fits && whole == f
	}
}

// storeNearest is storeFloat for a whole number of any size.
func storeNearest(x *big.Float, to Kind, at unsafe.Pointer, size uintptr) (exact bool) {
	var accuracy big.Accuracy
	switch most := maxUnsigned(size); to {
	case Int:
		i, accuracy := x.Int64()
		nearest := min(max(i, -int64(most/2)-1), int64(most/2))
		storeInt(at, size, nearest)
		return accuracy == big.Exact && nearest == i
	case Uint:
		u, accuracy := x.Uint64()
		storeInt(at, size, int64(min(u, most)))
		return accuracy == big.Exact && u <= most
	case Float32:
		*(*float32)(at), accuracy = x.Float32()
	default:
		*(*float64)(at), accuracy = x.Float64()
	}
	return accuracy == big.Exact
}
