// Package words helps messages to agree with their numbers.
package words

import "strconv"

// Count returns a number with the form of a noun that suits it: "1 entity", or "2 entities".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
