package indexeddb

import (
	"errors"
	"fmt"
	"sync"
	"syscall/js"
)

const (
	databaseName    = "colonnade"
	databaseVersion = 1

	heads  = "heads"
	states = "states"
)

var bothStores = []any{heads, states}

// connection is the page's one connection, which stays open so that a write at exit need not wait for it.
var connection struct {
	sync.Mutex
	database js.Value // undefined until it is open, and after the browser has closed it
}

// pageLeft is closed when the page is left. No event can be waited for after that, unless the Back button revives the page.
var pageLeft = make(chan struct{})

var watchPage = sync.OnceFunc(func() {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		shown := args[0].Get("type").String() == "pageshow"
		select {
		case <-pageLeft:
			if shown {
				pageLeft = make(chan struct{})
			}
		default:
			if !shown {
				close(pageLeft)
			}
		}
		return nil
	})
	js.Global().Call("addEventListener", "pagehide", listener)
	js.Global().Call("addEventListener", "pageshow", listener)
})

// Connect opens the database, unless it is open.
func Connect() error {
	_, err := connect()
	return err
}

func connect() (database js.Value, err error) {
	connection.Lock()
	defer connection.Unlock()
	defer catch(&err)
	if connection.database.Truthy() {
		return connection.database, nil
	}
	watchPage()

	// Reflect.get turns an exception of the property into one that catch can recover.
	factory := js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB")
	if !factory.Truthy() {
		return js.Value{}, errors.New("the browser forbids this page to store anything; allow it to keep site data")
	}
	request := factory.Call("open", databaseName, databaseVersion)
	create := js.FuncOf(func(js.Value, []js.Value) any {
		request.Get("result").Call("createObjectStore", heads)
		request.Get("result").Call("createObjectStore", states)
		return nil
	})
	defer create.Release()
	request.Set("onupgradeneeded", create)
	if err := <-outcome(request, "onsuccess", "onerror"); err != nil {
		return js.Value{}, err
	}

	database = request.Get("result")
	// The browser closes the connection when the player clears the site's data, and asks for it when a newer game upgrades
	// the database. The next call connects again.
	forget := js.FuncOf(func(js.Value, []js.Value) any {
		database.Call("close")
		connection.database = js.Undefined()
		return nil
	})
	database.Set("onclose", forget)
	database.Set("onversionchange", forget)
	connection.database = database
	return database, nil
}

// outcome returns a channel that receives the result of a request or a transaction, given the names of its two last events.
func outcome(target js.Value, success, failure string) <-chan error {
	result := make(chan error, 1)
	var listener js.Func
	listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		listener.Release()
		if "on"+args[0].Get("type").String() == success {
			result <- nil
		} else {
			result <- explain(target.Get("error"))
		}
		return nil
	})
	target.Set(success, listener)
	target.Set(failure, listener)
	return result
}

// catch is deferred to turn a JavaScript exception into an error.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case js.Error:
		*err = explain(thrown.Value)
	default:
		panic(thrown)
	}
}

// explain turns a DOMException into a message for the player.
func explain(exception js.Value) error {
	if exception.Type() != js.TypeObject {
		return errors.New("the browser's storage has failed")
	}
	switch name := exception.Get("name").String(); name {
	case "QuotaExceededError":
		return errors.New("the browser's storage is full; delete a save, or free some space")
	case "SecurityError", "InvalidStateError", "UnknownError": // browsers differ in which of these means a refusal
		return fmt.Errorf("the browser forbids this page to store anything, or its storage has failed; allow it to keep site data (%s)", name)
	default:
		return fmt.Errorf("the browser's storage has failed: %s", exception.Call("toString").String())
	}
}

// File names one game's group of saves.
type File struct{ Game, Name string }

func (f File) key(slot string) []any { return []any{f.Game, f.Name, slot} }

// allKeys returns the range of the file's keys. An array sorts after every string.
func (f File) allKeys() js.Value {
	return js.Global().Get("IDBKeyRange").Call("bound", f.key(""), []any{f.Game, f.Name, []any{}})
}

// Read returns the heads of all the file's saves by slot, and the state of one slot, which is nil if there is no such
// save. No slot is named "".
func (f File) Read(slot string) (allHeads map[string][]byte, state []byte, err error) {
	database, err := connect()
	if err != nil {
		return nil, nil, err
	}
	defer catch(&err)
	transaction := database.Call("transaction", bothStores)
	keysRequest := transaction.Call("objectStore", heads).Call("getAllKeys", f.allKeys())
	headsRequest := transaction.Call("objectStore", heads).Call("getAll", f.allKeys())
	stateRequest := transaction.Call("objectStore", states).Call("get", f.key(slot))
	select {
	case err = <-outcome(transaction, "oncomplete", "onabort"):
	case <-pageLeft: // waiting would hold up the saves that come next
		err = errors.New("the page is closing, and can read no more")
	}
	if err != nil {
		return nil, nil, err
	}

	keys := keysRequest.Get("result")
	found := headsRequest.Get("result")
	allHeads = map[string][]byte{}
	for i := range keys.Length() {
		allHeads[keys.Index(i).Index(2).String()] = bytesOf(found.Index(i))
	}
	return allHeads, bytesOf(stateRequest.Get("result")), nil
}

// Put replaces a save. After an error, the old one is still there.
func (f File) Put(slot string, head, state []byte) error {
	return write(func(transaction js.Value) {
		transaction.Call("objectStore", states).Call("put", arrayOf(state), f.key(slot))
		transaction.Call("objectStore", heads).Call("put", arrayOf(head), f.key(slot))
	})
}

// Delete removes a save.
func (f File) Delete(slot string) error {
	return write(func(transaction js.Value) {
		transaction.Call("objectStore", states).Call("delete", f.key(slot))
		transaction.Call("objectStore", heads).Call("delete", f.key(slot))
	})
}

// write makes a change in one transaction, and waits until it is on the disk or the page is closing.
func write(change func(transaction js.Value)) (err error) {
	database, err := connect()
	if err != nil {
		return err
	}
	defer catch(&err)
	transaction := database.Call("transaction", bothStores, "readwrite", map[string]any{"durability": "strict"})
	committed := false
	defer func() {
		if !committed { // change has thrown, and the browser would commit the half that it had asked for
			transaction.Call("abort")
		}
	}()
	change(transaction)
	committed = true
	transaction.Call("commit") // otherwise the browser waits for this page to see each request succeed

	select {
	case err := <-outcome(transaction, "oncomplete", "onabort"):
		return err
	case <-pageLeft:
		return nil
	}
}

func arrayOf(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// bytesOf returns nil for anything but a Uint8Array.
func bytesOf(array js.Value) []byte {
	if !array.InstanceOf(js.Global().Get("Uint8Array")) {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
