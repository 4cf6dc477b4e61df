package crew

import (
	"fmt"
	"runtime/debug"
)

// Caught wraps a recovered value with the stack that panicked, so that it can be
// raised again later or on another goroutine. Call it from the deferred function.
func Caught(value any, where string) error {
	if err, ok := value.(error); ok {
		return fmt.Errorf("%w\n\nin %s, on %s", err, where, debug.Stack())
	}
	return fmt.Errorf("%v\n\nin %s, on %s", value, where, debug.Stack())
}
