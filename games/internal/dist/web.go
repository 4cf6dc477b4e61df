package dist

import (
	"os"
	"path/filepath"

	"github.com/colonnade-engine/colonnade/games/internal/webpage"
)

// webFiles returns the files of the page that plays a program. It works in scratch.
func webFiles(g game, program, scratch string) (files []file, err error) {
	folder := filepath.Join(scratch, "page")
	if err := webpage.Write(folder, webpage.Page{Title: g.name, Program: program}); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: entry.Name(), mode: 0o644, content: content})
	}
	return files, nil
}
