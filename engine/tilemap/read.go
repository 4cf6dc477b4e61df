package tilemap

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/ldtk"
	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/tiled"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// newFormat returns the kind of data file that maps are. Saves and replays hold its name. It is no package variable, so
// that the linker can leave the readers out of a game without maps.
func newFormat() *data.Format[mapfile.Map] { return data.NewFormat("map", read) }

// read chooses the reader by the file's extension.
func read(files fs.FS, name string) (*mapfile.Map, error) {
	if ldtk.Accepts(name) {
		return ldtk.Read(files, name)
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".tmx", ".tmj", ".json", ".xml":
		return tiled.Read(files, name)
	}
	return nil, fmt.Errorf("%s: it is no kind of map that is known; name a .tmx, .tmj, .json or .ldtk file", name)
}
