package archetype

import "slices"

// mergeSorted sorts added, and inserts its elements into sorted. The two must not share memory. Each element of sorted
// moves at most once, so a batch costs far less than inserting one element at a time.
func mergeSorted[T any](sorted, added []T, compare func(a, b T) int) []T {
	slices.SortFunc(added, compare)
	end := len(sorted) // sorted[:end] has not moved yet
	sorted = append(sorted, added...)
	for i := len(added) - 1; i >= 0; i-- {
		at, _ := slices.BinarySearchFunc(sorted[:end], added[i], compare)
		copy(sorted[at+i+1:], sorted[at:end])
		sorted[at+i] = added[i]
		end = at
	}
	return sorted
}
