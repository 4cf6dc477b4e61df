package engine

// Afterwards schedules fn to be called when the running phase, [Sample] or [Draw], has ended. Only a system of the
// presentation may call Afterwards. No system is running when fn is called, so fn may save, load, snapshot and restore
// the app. An error from fn ends the tick or frame.
func (s *System) Afterwards(fn func(*App) error) {
	s.checkPresenting("Afterwards")
	if !s.belongsToViewer() {
		s.app.afterwards = append(s.app.afterwards, fn)
	}
}

// runAfterwards calls the functions that [System.Afterwards] has queued, and stops at the first error. failure is the
// phase's own error; if it is not nil, the functions are dropped.
func (a *App) runAfterwards(failure error) error {
	calls := a.afterwards
	a.afterwards = nil
	for i := 0; i < len(calls) && failure == nil; i++ {
		failure = calls[i](a)
	}
	return failure
}
