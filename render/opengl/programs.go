//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// variants is one shader's programs, by the kinds of record, each linked on first use.
type variants [4]*program

func (v *variants) get(kinds batch.Ref, shade string, shaded bool) (_ *program, err error) {
	slot := &v[kinds/batch.IsSprite]
	if *slot == nil {
		*slot, err = linkQuads(kinds, shade, shaded)
	}
	return *slot, err
}

// material is what has been made of one version of a game's shader.
type material struct {
	variants
	version uint64
	failed  bool
	names   []string // of the uniforms that have been looked for in the source
}

// programs holds every program of a context.
type programs struct {
	plain, broken variants
	brokenSource  string
	dots          *program
	materials     map[*batch.Program]*material
}

// forget deletes the programs of shaders that have changed or been released.
func (ps *programs) forget() {
	for source, m := range ps.materials {
		if source.Released || source.Version != m.version {
			for _, p := range m.variants {
				if p != nil {
					gl.DeleteProgram(p.id)
				}
			}
			delete(ps.materials, source)
		}
	}
}

// forDots returns the program that draws GL's points.
func (ps *programs) forDots() (_ *program, err error) {
	if ps.dots == nil {
		ps.dots, err = linkDots()
	}
	return ps.dots, err
}

// forRun returns a run's program. A game's faulty shader is reported, and is no error here.
func (ps *programs) forRun(run *batch.Run) (*program, error) {
	if run.Shader == nil {
		return ps.plain.get(run.Kinds, "", false)
	}
	if p := ps.forShader(run.Shader, run.Kinds); p != nil {
		return p, nil
	}
	if ps.brokenSource == "" {
		ps.brokenSource = source("broken.frag")
	}
	return ps.broken.get(run.Kinds, ps.brokenSource, true)
}

func (ps *programs) forShader(shader *batch.Shader, kinds batch.Ref) *program {
	source := shader.Program
	m := ps.materials[source]
	if m == nil {
		m = &material{version: source.Version, failed: source.Broken}
		ps.materials[source] = m
	}
	if m.failed {
		return nil
	}
	p, err := m.get(kinds, source.Source, true)
	if err != nil {
		if !mentions(source.Source, "shade") {
			err = errors.New("it must define vec4 shade(vec2 uv, vec4 color)")
		}
		m.failed = true
		source.Report(located(source.Path, err))
		return nil
	}
	// A compiler drops uniforms that do not matter, so only the source can tell a misspelling.
	for i := range shader.Uniforms {
		if name := shader.Uniforms[i].Name; name != "" && !slices.Contains(m.names, name) {
			m.names = append(m.names, name)
			if !mentions(source.Source, name) {
				source.Report(fmt.Errorf("opengl: shader %s: it has no uniform %q", source.Path, name))
			}
		}
	}
	return p
}

func mentions(source, name string) bool {
	return slices.Contains(regexp.MustCompile(`\w+`).FindAllString(source, -1), name)
}
