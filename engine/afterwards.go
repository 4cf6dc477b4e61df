package engine

// Afterwards calls fn once the running phase of the presentation has ended. No system is running
// then, so fn may save, load, snapshot and restore the app. Its error ends the tick or frame.
func (s *System) Afterwards(fn func(*App) error) {
	s.checkPresenting("Afterwards")
	s.app.afterwards = append(s.app.afterwards, fn)
}

// runAfterwards makes the calls that a phase has left with [System.Afterwards], unless the phase failed.
func (a *App) runAfterwards(failure error) error {
	calls := a.afterwards
	a.afterwards = nil
	for i := 0; i < len(calls) && failure == nil; i++ {
		failure = calls[i](a)
	}
	return failure
}
