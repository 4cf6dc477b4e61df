package crew

import (
	"errors"
	"fmt"
	"runtime/debug"
)

var errGoexit = errors.New("it called runtime.Goexit, as a test's Fatal does")

// Cause returns why a function did not finish, given what its deferred function recovered. If nothing was
// recovered, the cause is [runtime.Goexit].
func Cause(recovered any) any {
	if recovered == nil {
		return errGoexit
	}
	return recovered
}

// Caught wraps a recovered value with the stack that panicked, so that it can be
// raised again later or on another goroutine. Call it from the deferred function.
func Caught(value any, where string) error {
	if err, ok := value.(error); ok {
		return fmt.Errorf("%w\n\nin %s, on %s", err, where, debug.Stack())
	}
	return fmt.Errorf("%v\n\nin %s, on %s", value, where, debug.Stack())
}
