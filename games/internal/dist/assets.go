package dist

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// This file looks for the commonest mistake in shipping: a game that reads its files from the disk. Such a game
// works in its author's folder, and nowhere else. The search reads the source, so it misses a path that is computed.

// readers are the functions of package os whose first argument is a file or a folder to read.
var readers = []string{"DirFS", "Open", "OpenRoot", "ReadDir", "ReadFile"}

// shipped holds the absolute paths of the files and folders that a player will have.
type shipped struct{ embedded, beside []string }

// checkAssets fails if the game seems to need a file that is neither embedded nor in with.
func checkAssets(g game, with []string) error {
	var own []pkg
	var files shipped
	for _, p := range g.linked {
		if !p.Module.Main || p.Module.Path == engineModule && p.ImportPath != g.ImportPath {
			continue
		}
		own = append(own, p)
		for _, name := range p.EmbedFiles {
			files.embedded = append(files.embedded, filepath.Join(p.Dir, name))
		}
	}
	for _, name := range with {
		path, err := filepath.Abs(name)
		if err != nil {
			return err
		}
		files.beside = append(files.beside, path)
	}

	for _, p := range own {
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			if err := files.checkSource(filepath.Join(p.Dir, name), g.Dir); err != nil {
				return err
			}
		}
	}
	if folder := filepath.Join(g.Dir, "assets"); files.lack(folder, folder) && !isPackage(folder, own) {
		return fmt.Errorf("nothing in %s is embedded, so players would not have it; %s", folder, cure("assets"))
	}
	return nil
}

func cure(name string) string {
	return fmt.Sprintf("write //go:embed %s above a variable of type embed.FS and read from that, or for a desktop pack it beside the program: -with %[1]s, run in the folder that has it", name)
}

func isPackage(folder string, packages []pkg) bool {
	return slices.ContainsFunc(packages, func(p pkg) bool { return p.Dir == folder })
}

// checkSource fails if a Go file reads a path that is there for the author, and would not be for a player.
// The author runs the game in gameFolder or in the working folder.
func (s shipped) checkSource(path, gameFolder string) (err error) {
	positions := token.NewFileSet()
	source, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	working, err := os.Getwd()
	if err != nil {
		return err
	}

	for node := range ast.Preorder(source) {
		if field, ok := node.(*ast.KeyValueExpr); ok && isName(field.Key, "Assets") && len(s.beside) == 0 {
			if name, reads := pathRead(field.Value); reads {
				return fmt.Errorf("%v: Assets is read from the disk, so players would not have it; %s", positions.Position(node.Pos()), cure(orAssets(name)))
			}
		}
		name, _ := pathRead(node)
		place := filepath.Join(working, name) // -with keeps paths from the working folder, so no other is packed under this name
		if filepath.IsLocal(name) && (s.lack(filepath.Join(gameFolder, name), place) || s.lack(place, place)) {
			const format = "%v: %s is read from the disk, so players would not have it; %s; if the game itself writes it, move your copy away"
			return fmt.Errorf(format, positions.Position(node.Pos()), name, cure(name))
		}
	}
	return nil
}

func orAssets(name string) string {
	if name == "" || name == "." {
		return "assets"
	}
	return name
}

func isName(e ast.Expr, name string) bool {
	identifier, ok := e.(*ast.Ident)
	return ok && identifier.Name == name
}

// pathRead reports whether a node calls one of the readers. The path is empty unless it is a literal.
func pathRead(node ast.Node) (path string, reads bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return "", false
	}
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || !isName(function.X, "os") || !slices.Contains(readers, function.Sel.Name) {
		return "", false
	}
	if literal, ok := call.Args[0].(*ast.BasicLit); ok {
		path, _ = strconv.Unquote(literal.Value) // a number gives no path
	}
	return path, true
}

// lack reports whether a file or a folder exists at path, nothing of it is embedded, and nothing at place is packed beside the program.
func (s shipped) lack(path, place string) bool {
	if _, err := os.Stat(path); err != nil {
		return false
	}
	return !overlaps(s.embedded, path) && !overlaps(s.beside, place)
}

// overlaps reports whether one of some paths is a given path, or lies above or under it.
func overlaps(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return within(other, path) || within(path, other) })
}

// within reports whether a path is a folder's own, or lies under it.
func within(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, folder+string(filepath.Separator))
}

// readExtras reads the files of -with, and all the files in its folders.
func readExtras(names []string) (files []file, err error) {
	working := os.DirFS(".")
	add := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.ContainsFunc(files, func(f file) bool { return f.name == name }) {
			return err
		}
		info, err := fs.Stat(working, name)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not an ordinary file", name)
		}
		content, err := fs.ReadFile(working, name)
		files = append(files, file{name: name, mode: 0o644 | info.Mode()&0o111, content: content})
		return err
	}

	for _, name := range names {
		clean := filepath.Clean(name)
		if !filepath.IsLocal(clean) || clean == "." {
			return nil, fmt.Errorf("-with %s: give a path inside the working folder, such as assets; it is also the path in the archive", name)
		}
		if err := fs.WalkDir(working, filepath.ToSlash(clean), add); err != nil {
			return nil, fmt.Errorf("-with: %w", err)
		}
		if !slices.ContainsFunc(files, func(f file) bool { return within(filepath.FromSlash(f.name), clean) }) {
			return nil, fmt.Errorf("-with %s: the folder has no files, so the archive would not have it; put one in it", name)
		}
	}
	return files, nil
}
