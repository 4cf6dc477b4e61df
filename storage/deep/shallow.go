package deep

import "unsafe"

// AppendDeep appends the index of each of n values that plain assignment would not copy in full. Such a value has a
// pointer, a slice, a map or an interface that is not nil, or a transient field that is not zero.
func (p *Plan) AppendDeep(indexes []int32, values unsafe.Pointer, n int) []int32 {
	for i := 0; i < n && !p.shallow; i++ {
		if p.isDeep(unsafe.Add(values, uintptr(i)*p.size), 1) {
			indexes = append(indexes, int32(i))
		}
	}
	return indexes
}

// isDeep reports whether AppendDeep would list any of n values.
func (p *Plan) isDeep(values unsafe.Pointer, n int) bool {
	for i := 0; i < n && !p.shallow; i++ {
		for j := range p.steps {
			if s := &p.steps[j]; s.isDeep(unsafe.Add(values, uintptr(i)*p.size+s.offset)) {
				return true
			}
		}
	}
	return false
}

// isDeep reports whether assignment would not copy the part at an address in full.
func (s *step) isDeep(at unsafe.Pointer) bool {
	switch s.kind {
	case pointerStep, sliceStep, mapStep, interfaceStep:
		return *(*unsafe.Pointer)(at) != nil // each starts with a pointer, which is nil only if the whole is
	case arrayStep:
		return s.elem.isDeep(at, s.typ.Len())
	case transientStep:
		return !valueAt(s.typ, at).IsZero()
	case handleStep:
		return true
	case bytesStep, addedStep, stringStep, zoneStep, internedStep:
	}
	return false
}
