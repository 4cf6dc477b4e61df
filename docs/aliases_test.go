package docs_test

import (
	"go/types"
	"path"
	"regexp"
)

// A home is the package path and the name under which the record knows a type.
type home struct{ pkg, name string }

// from names the type as a given package would.
func (h home) from(pkg string) string {
	if h.pkg == "" || h.pkg == pkg {
		return h.name
	}
	return path.Base(majorVersion.ReplaceAllString(h.pkg, "")) + "." + h.name
}

// homes lets a type keep its facts when it moves or is renamed, and leaves an alias behind.
type homes map[*types.Named]home

func (h homes) of(t *types.Named) home {
	if recorded, ok := h[t]; ok {
		return recorded
	}
	if t.Obj().Pkg() == nil { // such as error
		return home{name: t.Obj().Name()}
	}
	return home{t.Obj().Pkg().Path(), t.Obj().Name()}
}

var (
	majorVersion   = regexp.MustCompile(`/v\d+$`) // which is no part of a package's name
	definitionFact = regexp.MustCompile(`^(\S+): type (\w+)(?:\[| [^=])`)
	aliasFact      = regexp.MustCompile(`^(\S+): type (\w+) = (\w+\.\w+)$`)
)

// recordedHomes follows each recorded name to the type that it stands for now.
func recordedHomes(recorded []string, packages types.Importer) homes {
	found := homes{}
	settle := func(name, at home) {
		pkg, err := packages.Import(name.pkg)
		if err != nil {
			return // the facts of a lost package are reported as lost
		}
		if o, ok := pkg.Scope().Lookup(name.name).(*types.TypeName); ok && definitionOf(o) != nil {
			found[definitionOf(o)] = at
		}
	}

	bySpelling := map[string]home{}
	for _, fact := range recorded {
		if match := definitionFact.FindStringSubmatch(fact); match != nil {
			at := home{module + match[1], match[2]}
			bySpelling[at.from("")] = at
			settle(at, at)
		}
	}
	// An internal type is promised only by its public alias, so its own name is free to go.
	for _, fact := range recorded {
		if match := aliasFact.FindStringSubmatch(fact); match != nil && internal(bySpelling[match[3]].pkg) {
			settle(home{module + match[1], match[2]}, bySpelling[match[3]])
		}
	}
	return found
}

// definitionOf returns the defined type that a name stands for, or nil if it stands for
// a type literal, or for only some instances of a generic type.
func definitionOf(name *types.TypeName) *types.Named {
	named, ok := types.Unalias(name.Type()).(*types.Named)
	if !ok {
		return nil
	}
	for argument := range named.TypeArgs().Types() {
		if _, open := argument.(*types.TypeParam); !open {
			return nil
		}
	}
	return named.Origin()
}
