// Command generate writes the typed queries, spawners and bundles, for one to eight
// components, into the current folder, which go generate makes that of package archetype.
// Each template is expanded for every number of components, as in Query1 to Query8.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"strings"
	"text/template"
)

//go:embed *.tmpl
var templates embed.FS

// column is one type parameter: the type A, whose values are called a, is number 0.
type column struct {
	Type, Name string
	Number     int
}

// arity is the data for a template: a number of type parameters, and a column for each.
type arity struct {
	N       int
	Columns []column
}

// List joins the pattern's expansion for each column: $T is its type, $v its
// name and $i its number.
func (a arity) List(pattern string) string {
	parts := make([]string, len(a.Columns))
	for i, c := range a.Columns {
		parts[i] = strings.NewReplacer("$T", c.Type, "$v", c.Name, "$i", fmt.Sprint(c.Number)).Replace(pattern)
	}
	return strings.Join(parts, ", ")
}

// From leaves out the columns before number i.
func (a arity) From(i int) arity { return arity{a.N, a.Columns[i:]} }

// Wide reports whether a query's row is too large for the compiler to keep in registers, which it does for
// structs of up to four fields. The plain form of a row has one pointer for the entity and N for the components.
func (a arity) Wide() bool { return 1+a.N > 4 }

// arities returns the arities from one to eight.
func arities() []arity {
	var all []arity
	var columns []column
	for i, letter := range "ABCDEFGH" {
		columns = append(columns, column{Type: string(letter), Name: strings.ToLower(string(letter)), Number: i})
		all = append(all, arity{i + 1, columns})
	}
	return all
}

// render returns each file's source by its name.
func render() (map[string][]byte, error) {
	parsed, err := template.ParseFS(templates, "*.tmpl")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, kind := range []string{"query", "spawner", "bundle"} {
		var source bytes.Buffer
		if err := parsed.ExecuteTemplate(&source, kind+".tmpl", arities()); err != nil {
			return nil, err
		}
		name := kind + "_gen.go"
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
