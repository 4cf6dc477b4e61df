// Studio makes Horde's map, pictures, font and sounds, in the folder that it is given.
// The sounds need oggenc, from vorbis-tools. The files are committed, so run this only to change them.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/colonnade-engine/colonnade/games/internal/pixelfont"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: studio FOLDER")
	}
	write := func(name string, data []byte, err error) {
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[1], name), data, 0o666)
		}
		if err != nil {
			log.Fatalf("studio: %s: %v", name, err)
		}
	}
	write("churchyard.tmx", churchyard(), nil)
	write("font.ttf", pixelfont.TrueType(glyphs), nil)
	for name, c := range map[string]canvas{
		"tiles": tileset(), "creatures": creatures(), "items": items(), "skin": skin(), "logo": logo(),
	} {
		data, err := c.png()
		write(name+".png", data, err)
	}
	for name, t := range sounds() {
		data, err := t.ogg()
		write(name+".ogg", data, err)
	}
}
