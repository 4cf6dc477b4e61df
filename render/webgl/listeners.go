//go:build js

package webgl

import "syscall/js"

// listeners holds, for each handler of the page's events, the function that removes it. A handler that outlived the
// program would throw at every event.
type listeners []func()

func (l *listeners) add(target js.Value, name string, handle func(event js.Value)) {
	handler := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", name, handler)
	*l = append(*l, func() {
		target.Call("removeEventListener", name, handler)
		handler.Release()
	})
}

func (l *listeners) remove() {
	for _, remove := range *l {
		remove()
	}
	*l = nil
}

// ignoreRefusal keeps a promise's rejection from becoming an error of the page. Function.prototype does nothing.
func ignoreRefusal(promise js.Value) {
	promise.Call("catch", js.Global().Get("Function").Get("prototype"))
}
