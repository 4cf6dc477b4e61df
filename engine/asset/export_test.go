package asset

// Forget makes this process one that has never seen a handle's path.
func Forget(h Image) {
	paths.Lock()
	defer paths.Unlock()
	delete(paths.byHash, h.hash)
}

// Bits returns what a save holds of a handle.
func Bits(h Image) [2]uint64 { return [2]uint64{h.hash, h.hint} }

// Busy reports whether background work is waiting, running or yet to be taken in.
func (l *Library) Busy() bool {
	l.workers.mu.Lock()
	defer l.workers.mu.Unlock()
	return len(l.workers.queue)+len(l.workers.finished)+l.workers.running > 0
}
