package main

// memo remembers format's last answer, so that a frame in which nothing has changed makes no garbage.
func memo[K comparable, V any](format func(K) V) func(K) V {
	var (
		key   K
		value V
		known bool
	)
	return func(k K) V {
		if !known || k != key {
			key = k
			value = format(k)
			known = true
		}
		return value
	}
}
