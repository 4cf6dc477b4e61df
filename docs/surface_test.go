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
}

func newSurface() *surface { return &surface{seen: map[*types.Named]bool{}} }

func (s *surface) add(pkg *types.Package, format string, args ...any) {
	s.facts = append(s.facts, strings.TrimPrefix(pkg.Path(), module)+": "+fmt.Sprintf(format, args...))
}

func (s *surface) addPackage(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch o := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			s.add(pkg, "const %s %s = %s", name, s.spell(pkg, o.Type()), o.Val().ExactString())
		case *types.Var:
			s.add(pkg, "var %s %s", name, s.spell(pkg, o.Type()))
		case *types.Func:
			s.add(pkg, "func %s%s", name, s.signature(pkg, o.Signature()))
		case *types.TypeName:
			if o.IsAlias() {
				s.add(pkg, "type %s = %s", name, s.spell(pkg, types.Unalias(o.Type())))
			} else if named, ok := o.Type().(*types.Named); ok {
				s.addType(named)
			}
		}
	}
}

func (s *surface) addType(t *types.Named) {
	pkg, name := t.Obj().Pkg(), t.Obj().Name()
	if s.seen[t] || pkg == nil || !strings.HasPrefix(pkg.Path(), module) {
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
		s.addFields(t, under)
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
func (s *surface) addFields(t *types.Named, fields *types.Struct) {
	pkg := t.Obj().Pkg()
	for f := range fields.Fields() {
		inner := f.Type()
		if p, ok := inner.(*types.Pointer); ok {
			inner = p.Elem()
		}
		if f.Exported() {
			s.add(pkg, "field %s.%s %s", t.Obj().Name(), f.Name(), s.spell(pkg, f.Type()))
		} else if promoted, ok := inner.Underlying().(*types.Struct); ok && f.Embedded() {
			s.addFields(t, promoted)
		}
	}
}

func (s *surface) addMethod(pkg *types.Package, receiver string, m *types.Selection) {
	if f, ok := m.Obj().(*types.Func); ok && f.Exported() {
		s.add(pkg, "method (%s) %s%s", receiver, f.Name(), s.signature(pkg, f.Signature()))
	}
}

// spell writes a type without the names of parameters, which may change. It adds the
// types that it meets, since a program can use even those that it cannot name.
func (s *surface) spell(pkg *types.Package, t types.Type) string {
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
		name := t.Obj().Name()
		if from := t.Obj().Pkg(); from != nil && from != pkg {
			name = from.Name() + "." + name
		}
		var args []string
		for arg := range t.TypeArgs().Types() {
			args = append(args, s.spell(pkg, arg))
		}
		return name + bracketed(args)
	}
	return types.TypeString(t, (*types.Package).Name)
}

func (s *surface) signature(pkg *types.Package, f *types.Signature) string {
	list := func(vars *types.Tuple) (spelt []string) {
		for v := range vars.Variables() {
			spelt = append(spelt, s.spell(pkg, v.Type()))
		}
		return spelt
	}
	params, results := list(f.Params()), strings.Join(list(f.Results()), ", ")
	if last := len(params) - 1; f.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	if f.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(s.typeParams(pkg, f.TypeParams()) + "(" + strings.Join(params, ", ") + ") " + results)
}

func (s *surface) typeParams(pkg *types.Package, params *types.TypeParamList) string {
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

func TestOnlyIncompatibleChangesLoseAFact(t *testing.T) {
	facts := func(source string) []string {
		files, api := token.NewFileSet(), newSurface()
		file, err := parser.ParseFile(files, "", "package p;"+source, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := new(types.Config).Check(module+"p", files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		api.addPackage(pkg)
		return api.facts
	}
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
	} {
		if lost := missing(facts(c.before), facts(c.after)); (len(lost) > 0) != c.breaks {
			t.Errorf("from %q to %q: lost %q", c.before, c.after, lost)
		}
	}
}
