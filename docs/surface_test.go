package docs_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
)

// A surface is what other modules can rely on, as one-line facts.
type surface struct {
	facts []string
	seen  map[*types.Named]bool
	homes homes
}

func newSurface(homes homes) *surface { return &surface{seen: map[*types.Named]bool{}, homes: homes} }

func (s *surface) add(pkg, format string, args ...any) {
	s.facts = append(s.facts, strings.TrimPrefix(pkg, module)+": "+fmt.Sprintf(format, args...))
}

func (s *surface) addPackage(p *types.Package) {
	pkg := p.Path()
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch o := p.Scope().Lookup(name).(type) {
		case *types.Const:
			s.add(pkg, "const %s %s = %s", name, s.spell(pkg, o.Type()), o.Val().ExactString())
		case *types.Var:
			s.add(pkg, "var %s %s", name, s.spell(pkg, o.Type()))
		case *types.Func:
			s.add(pkg, "func %s%s", name, s.signature(pkg, o.Signature()))
		case *types.TypeName:
			if named := definitionOf(o); named != nil && s.homes.of(named) == (home{pkg, name}) {
				s.addType(named)
			} else {
				s.add(pkg, "type %s = %s", name, s.spell(pkg, types.Unalias(o.Type())))
			}
		}
	}
}

func (s *surface) addType(t *types.Named) {
	at := s.homes.of(t)
	pkg := at.pkg
	name := at.name
	if s.seen[t] || !strings.HasPrefix(pkg, module) {
		return
	}
	s.seen[t] = true
	head := name + s.typeParams(pkg, t.TypeParams())
	switch under := t.Underlying().(type) {
	case *types.Struct:
		s.add(pkg, "type %s struct", head)
		if types.Comparable(t) {
			s.add(pkg, "type %s is comparable", name)
		}
		s.addFields(at, under)
	case *types.Interface:
		sealed := false
		for m := range under.Methods() {
			sealed = sealed || !m.Exported()
		}
		if sealed {
			s.add(pkg, "type %s interface, sealed", head)
		} else { // a further method would break those who implement it
			s.add(pkg, "type %s %s", head, s.spell(pkg, under))
		}
	default:
		s.add(pkg, "type %s %s", head, s.spell(pkg, under))
	}
	for m := range types.NewMethodSet(t).Methods() {
		s.addMethod(pkg, name, m)
	}
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if types.NewMethodSet(t).Lookup(m.Obj().Pkg(), m.Obj().Name()) == nil {
			s.addMethod(pkg, "*"+name, m)
		}
	}
}

// addFields includes those promoted from unexported embedded structs.
func (s *surface) addFields(at home, fields *types.Struct) {
	for f := range fields.Fields() {
		inner := f.Type()
		if p, ok := inner.(*types.Pointer); ok {
			inner = p.Elem()
		}
		if f.Exported() {
			s.add(at.pkg, "field %s.%s %s", at.name, f.Name(), s.spell(at.pkg, f.Type()))
		} else if promoted, ok := inner.Underlying().(*types.Struct); ok && f.Embedded() {
			s.addFields(at, promoted)
		}
	}
}

func (s *surface) addMethod(pkg, receiver string, m *types.Selection) {
	if f, ok := m.Obj().(*types.Func); ok && f.Exported() {
		s.add(pkg, "method (%s) %s%s", receiver, f.Name(), s.signature(pkg, f.Signature()))
	}
}

// spell writes a type without the names of parameters, which may change. It adds the
// types that it meets, since a program can use even those that it cannot name.
func (s *surface) spell(pkg string, t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + s.spell(pkg, t.Elem())
	case *types.Slice:
		return "[]" + s.spell(pkg, t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), s.spell(pkg, t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", s.spell(pkg, t.Key()), s.spell(pkg, t.Elem()))
	case *types.Signature:
		return "func" + s.signature(pkg, t)
	case *types.Interface:
		if t.Empty() {
			return "any"
		} else if t.IsMethodSet() {
			var methods []string
			for m := range t.Methods() {
				methods = append(methods, m.Name()+s.signature(pkg, m.Signature()))
			}
			return "interface{ " + strings.Join(methods, "; ") + " }"
		}
	case *types.Named:
		s.addType(t.Origin())
		name := s.homes.of(t.Origin()).from(pkg)
		var args []string
		for arg := range t.TypeArgs().Types() {
			args = append(args, s.spell(pkg, arg))
		}
		return name + bracketed(args)
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (s *surface) signature(pkg string, f *types.Signature) string {
	list := func(vars *types.Tuple) (spelt []string) {
		for v := range vars.Variables() {
			spelt = append(spelt, s.spell(pkg, v.Type()))
		}
		return spelt
	}
	params := list(f.Params())
	results := strings.Join(list(f.Results()), ", ")
	if last := len(params) - 1; f.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	if f.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(s.typeParams(pkg, f.TypeParams()) + "(" + strings.Join(params, ", ") + ") " + results)
}

func (s *surface) typeParams(pkg string, params *types.TypeParamList) string {
	var spelt []string
	for p := range params.TypeParams() {
		spelt = append(spelt, p.Obj().Name()+" "+s.spell(pkg, p.Constraint()))
	}
	return bracketed(spelt)
}

func bracketed(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return "[" + strings.Join(list, ", ") + "]"
}

// library is the packages of one version of a made-up module, by path.
type library map[string]*types.Package

func (l library) Import(path string) (*types.Package, error) {
	if l[path] == nil {
		return nil, fmt.Errorf("there is no package %s", path)
	}
	return l[path], nil
}

// factsOf describes a public package p. Source before a "||" is that of an internal package, which p imports.
func factsOf(t *testing.T, source string, recorded []string) []string {
	t.Helper()
	files := token.NewFileSet()
	packages := library{}
	check := func(path, source string) *types.Package {
		file, err := parser.ParseFile(files, "", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		packages[path], err = (&types.Config{Importer: packages}).Check(path, files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return packages[path]
	}
	if inner, outer, ok := strings.Cut(source, " || "); ok {
		path := module + "internal/" + strings.Trim(strings.Fields(inner)[1], ";")
		check(path, inner)
		source = fmt.Sprintf("import %q; %s", path, outer)
	}
	public := check(module+"p", "package p;"+source)
	api := newSurface(recordedHomes(recorded, packages))
	api.addPackage(public)
	return api.facts
}

func TestOnlyIncompatibleChangesLoseAFact(t *testing.T) {
	for _, c := range []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a int) {}", "func F(b int) {}; func G() {}", false},
		{"func F(func(a int)) {}", "func F(func(b int)) {}", false},
		{"type T struct{ A, b int }", "type T struct{ A, C int }; func (T) M() {}", false},
		{"type I interface{ m() }", "type I interface{ m(); N() }", false},
		{"func F() {}", "func f() {}", true},
		{"func F([]int) {}", "func F(...int) {}", true},
		{"func F[T any]() {}", "func F[T comparable]() {}", true},
		{"func F[T ~int | ~uint]() {}", "func F[T ~int]() {}", true},
		{"const C = 1", "const C = 2", true},
		{"var V int", "var V uint", true},
		{"type T struct{ A int }", "type T struct{ A int64 }", true},
		{"type T struct{}", "type T struct{ f func() }", true},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
		{"type T struct{ *t }; type t struct{ A int }", "type T struct{ *t }; type t struct{}", true},
		{"func F() (r t) { return }; type t int; func (t) M() {}", "func F() (r t) { return }; type t int", true},

		// A type may move, or take a new name, if an alias stays behind.
		{"type T struct{ A int }; func (T) M() {}; func F(T) {}", "type U struct{ A int }; func (U) M() {}; type T = U; func F(U) {}", false},
		{"type T struct{ A int }; func F(T) {}", "package q; type U struct{ A int } || type T = q.U; func F(q.U) {}", false},
		{"type T[X any] struct{ A X }; func F(T[int]) {}", "package q; type T[X any] struct{ A X } || type T[X any] = q.T[X]; func F(T[int]) {}", false},
		{"package q; type T struct{ A int } || type T = q.T", "package r; type U struct{ A int } || type T = r.U", false},
		{"package q; type T struct{ A int } || type T = q.T", "type T struct{ A int }", false},
		{"type T struct{ A int }", "package q; type T struct{ B int } || type T = q.T", true},
		{"type T int; type U = T", "type T int; type U int", true},
		{"type T int; type U int", "type T int; type U = T", true},
		{"type T[X any] struct{}", "type U[X any] struct{}; type T = U[int]", true},
	} {
		before := factsOf(t, c.before, nil)
		if lost := missing(before, factsOf(t, c.after, before)); (len(lost) > 0) != c.breaks {
			t.Errorf("from %q to %q: lost %q", c.before, c.after, lost)
		}
	}
}
