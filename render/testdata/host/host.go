//go:build js

// Package host lets a test that runs in a browser call the test that opened that browser.
package host

import (
	"encoding/json"
	"fmt"
	"syscall/js"
)

// Call runs a function that the host has exposed to the page. Its argument and its result travel as JSON.
func Call(function string, argument, result any) error {
	text, err := json.Marshal(argument)
	if err != nil {
		return err
	}
	codec := js.Global().Get("JSON")
	value, err := Await(js.Global().Call(function, codec.Call("parse", string(text))))
	if err != nil {
		return fmt.Errorf("%s: %w", function, err)
	}
	return json.Unmarshal([]byte(codec.Call("stringify", value).String()), result)
}

// Await waits for a promise.
func Await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	fulfil := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer fulfil.Release()
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = js.Error{Value: args[0]}
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", fulfil, reject)
	<-settled
	return value, err
}
