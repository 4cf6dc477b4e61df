package render

import (
	"fmt"
	"path"
	"reflect"
	"runtime"

	"github.com/colonnade-engine/colonnade/engine"
)

// namedAfterCall names a system after the game's call of a generic function, such as BurstOn[T], because all the systems
// of that function share a set-up function. Only that function itself may call namedAfterCall.
func namedAfterCall[T any](function string) engine.Option {
	_, file, line, _ := runtime.Caller(2)
	return engine.Named(fmt.Sprintf("render.%s[%v] at %s:%d", function, reflect.TypeFor[T](), path.Base(file), line))
}
