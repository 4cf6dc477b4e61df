//go:build nosqlite && !js

package save

func openStore(path, game string) (store, error) { return openConverting(path, game) }
