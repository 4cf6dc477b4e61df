// Command generate writes the typed queries, groups and spawners, for up to eight
// components, and their tests, into the current folder.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"strconv"
	"strings"
	"text/template"
)

//go:embed *.tmpl
var templates embed.FS

// outputs gives the file that each template makes.
var outputs = map[string]string{
	"query":   "query_gen.go",
	"group":   "group_gen.go",
	"spawner": "spawner_gen.go",
	"arity":   "arity_gen_test.go",
}

// arity is a number of components.
type arity int

// Each returns the pattern's expansion for each component: $T is its type, $v its
// name and $i its number.
func (n arity) Each(pattern string) []string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("$T", "ABCDEFGH"[i:i+1], "$v", "abcdefgh"[i:i+1], "$i", strconv.Itoa(i)).Replace(pattern)
	}
	return parts
}

// List is Each, with commas.
func (n arity) List(pattern string) string { return strings.Join(n.Each(pattern), ", ") }

// Lines is Each, with line breaks.
func (n arity) Lines(pattern string) string { return strings.Join(n.Each(pattern), "\n") }

// Wide reports whether a row, the struct that a generated loop yields for each entity, is too large for the compiler to
// keep in registers, which it does for structs of up to four fields. A row has a field for its entity, and one for each component.
func (n arity) Wide() bool { return 1+n > 4 }

// render returns each file's source by its name.
func render() (map[string][]byte, error) {
	parsed, err := template.ParseFS(templates, "*.tmpl")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for kind, name := range outputs {
		var source bytes.Buffer
		if err := parsed.ExecuteTemplate(&source, kind+".tmpl", []arity{1, 2, 3, 4, 5, 6, 7, 8}); err != nil {
			return nil, err
		}
		if files[name], err = format.Source(source.Bytes()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

func main() {
	files, err := render()
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o600); err != nil {
			log.Fatal(err)
		}
	}
}
