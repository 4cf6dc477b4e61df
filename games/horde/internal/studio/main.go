// Studio makes Horde's map, pictures, font and sounds, in the folder that it is given.
// The sounds need oggenc, from vorbis-tools. The files are committed, so run this only to change them.
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: studio FOLDER")
		os.Exit(2)
	}
	if err := os.WriteFile(filepath.Join(os.Args[1], "churchyard.tmx"), churchyard(), 0o666); err != nil {
		fmt.Fprintln(os.Stderr, "studio:", err)
		os.Exit(1)
	}
}
