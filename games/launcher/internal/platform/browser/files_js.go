package browser

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"syscall/js"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file has the files that flags name. A page can read those beside it on its host, and those that the player has
// chosen. It can write only saves, which package save keeps in the browser's storage.

// chosenFiles returns the page's Map from names to the bytes of files that the player has chosen, or undefined.
func chosenFiles() js.Value { return js.Global().Get("colonnadeFiles") }

// read returns the contents of a chosen file, or else of one beside the page.
func read(path string) ([]byte, error) {
	if chosen := chosenFiles(); chosen.Truthy() && chosen.Call("has", path).Bool() {
		return bytesOf(chosen.Call("get", path)), nil
	}

	// The name may come from a link, so it must not lead to another host or folder.
	path = strings.TrimPrefix(path, "./")
	if !fs.ValidPath(path) || strings.Contains(path, `\`) {
		return nil, errors.New("a page reads only the files in its own folder")
	}
	address := url.URL{Path: "./" + path}
	response, err := await(js.Global().Call("fetch", address.EscapedPath(), map[string]any{"mode": "same-origin"}))
	if err != nil {
		return nil, err
	}
	if !response.Get("ok").Bool() {
		return nil, fmt.Errorf("it is not beside the page: the server answered %d", response.Get("status").Int())
	}
	buffer, err := await(response.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	return bytesOf(js.Global().Get("Uint8Array").New(buffer)), nil
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// ReadSettings implements [platform.Files].
func (*Platform) ReadSettings(path string) ([]byte, error) {
	data, err := read(path)
	return data[:min(len(data), platform.MaxSettingsSize+1)], err
}

// OpenInput reads the whole file into memory.
func (*Platform) OpenInput(path string) (platform.Input, int64, error) {
	data, err := read(path)
	if err != nil {
		return nil, 0, err
	}
	return input{bytes.NewReader(data)}, int64(len(data)), nil
}

type input struct{ *bytes.Reader }

func (input) Close() error { return nil }

var errNoFiles = errors.New("a web page can write no files, apart from saves")

// OpenOutput refuses all but a save file.
func (*Platform) OpenOutput(file platform.File, _ []platform.File) (platform.Output, error) {
	if !file.Database {
		return nil, cli.Usagef("-%s: %w", file.Flag, errNoFiles)
	}
	return saveFile{}, nil
}

// saveFile is the output of -save. Package save writes that by itself, and needs no lock.
type saveFile struct{}

func (saveFile) Write([]byte) (int, error) { return 0, errNoFiles }
func (saveFile) Close() error              { return nil }
func (saveFile) Hurry()                    {}
func (saveFile) Unlock()                   {}

// CheckTogether has nothing to refuse, since no output can overwrite another file.
func (*Platform) CheckTogether([]platform.File) error { return nil }

// Folder is the root of the game's own storage.
func (*Platform) Folder(string) (string, error) { return ".", nil }
