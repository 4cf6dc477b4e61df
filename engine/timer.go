package engine

// Timer counts ticks, so it is exact. It is plain data, for a component or a
// resource. [System.Timer] makes one from seconds. The zero value has run out.
type Timer struct {
	Length, Elapsed int32

	// Repeat starts the timer again whenever it runs out.
	Repeat bool
}

// Tick advances the timer, and reports whether that made it run out. A timer of
// no length has always run out, so Tick reports it only if it repeats.
func (t *Timer) Tick() bool {
	if t.Done() && !t.Repeat {
		return false
	}
	t.Elapsed++
	if !t.Done() {
		return false
	}
	if t.Repeat {
		t.Reset()
	}
	return true
}

// Done reports whether the timer has run out.
func (t Timer) Done() bool { return t.Elapsed >= t.Length }

// Left returns the number of ticks until it runs out.
func (t Timer) Left() int { return int(max(t.Length-t.Elapsed, 0)) }

// Fraction returns how much has elapsed, from 0 to 1.
func (t Timer) Fraction() float32 {
	if t.Done() {
		return 1
	}
	return float32(t.Elapsed) / float32(t.Length)
}

// Reset starts the timer again.
func (t *Timer) Reset() { t.Elapsed = 0 }
