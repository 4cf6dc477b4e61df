package codec

import (
	"math"
	"math/big"
	"reflect"
	"unsafe"
)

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

func mask(size uintptr) uint64 { return math.MaxUint64 >> (64 - 8*size) }

func (k Kind) numeric() bool { return k >= Int && k <= Float64 }

// readNumber reads a number of any kind into any other. It stores the nearest
// value that there is, and reports whether that is the same.
func readNumber(w *Wire, from Kind, to reflect.Value) (exact bool) {
	var x big.Float
	switch from {
	case Int:
		var i int64
		if w.Int(&i); to.CanInt() && !to.OverflowInt(i) {
			to.SetInt(i)
			return true
		}
		x.SetInt64(i)
	case Uint:
		var u uint64
		if w.Uint(&u); to.CanUint() && !to.OverflowUint(u) {
			to.SetUint(u)
			return true
		}
		x.SetUint64(u)
	default:
		f := readFloat(w, from)
		if math.IsNaN(f) {
			if to.SetZero(); to.CanFloat() {
				to.SetFloat(f)
			}
			return to.CanFloat()
		}
		x.SetFloat64(f)
	}
	return storeNearest(&x, to)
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

func storeNearest(x *big.Float, to reflect.Value) (exact bool) {
	var stored big.Float
	switch most := mask(to.Type().Size()); {
	case to.CanInt():
		i, _ := x.Int64()
		to.SetInt(min(max(i, -int64(most/2)-1), int64(most/2)))
		stored.SetInt64(to.Int())
	case to.CanUint():
		u, _ := x.Uint64()
		to.SetUint(min(u, most))
		stored.SetUint64(to.Uint())
	default:
		f, _ := x.Float64()
		to.SetFloat(f)
		stored.SetFloat64(to.Float())
	}
	return stored.Cmp(x) == 0
}
