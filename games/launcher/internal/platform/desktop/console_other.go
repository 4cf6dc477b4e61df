//go:build !windows

package desktop

import "context"

// untilConsoleEnds is never cancelled here, where a terminal sends signals.
func untilConsoleEnds() context.Context { return context.Background() }
