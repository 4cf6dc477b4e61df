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

// This file caches GL programs, and chooses one for each run, which is one draw call of the draw list. A run
// draws sprites, shapes or both (its kinds of record), and may have a game's shader. Each combination has its
// own program.

// variants holds one shader's programs, each linked on first use. Index 1 draws sprites, 2 shapes and 3 both.
type variants [4]*program

// get returns the program for some kinds of record. If shaded is set, shade is the source of a game's shader to include.
func (v *variants) get(kinds batch.Ref, shade string, shaded bool) (_ *program, err error) {
	slot := &v[kinds/batch.IsSprite] // kinds holds the flag IsSprite, the next higher bit IsShape, or both
	if *slot == nil {
		*slot, err = linkQuads(kinds, shade, shaded)
	}
	return *slot, err
}

// gameShader holds the programs that were built from one version of a game's shader.
type gameShader struct {
	variants
	version uint64
	failed  bool     // this version cannot be used, and the placeholder draws instead
	names   []string // the uniforms that have been checked against the source
}

// programs holds every program of a context.
type programs struct {
	plain        variants                       // for runs with no shader
	broken       variants                       // the placeholder, for runs whose shader is missing or does not compile
	brokenSource string                         // the placeholder's GLSL, read on first use
	dots         *program                       // draws small squares as GL points
	gameShaders  map[*batch.Program]*gameShader // by the shader's source, whose Version changes when its file is reloaded
}

// deleteStale deletes the programs of shaders that have changed or been released.
func (ps *programs) deleteStale() {
	for source, built := range ps.gameShaders {
		if source.Released || source.Version != built.version {
			for _, p := range built.variants {
				if p != nil {
					gl.DeleteProgram(p.id)
				}
			}
			delete(ps.gameShaders, source)
		}
	}
}

// forDots returns the program that draws dots as GL points.
func (ps *programs) forDots() (_ *program, err error) {
	if ps.dots == nil {
		ps.dots, err = linkDots()
	}
	return ps.dots, err
}

// forRun returns a run's program. If the run has a game's shader that is faulty, the fault is reported to the
// asset library and the placeholder's program is returned, with no error.
func (ps *programs) forRun(run *batch.Run) (*program, error) {
	if run.Shader == nil {
		return ps.plain.get(run.Kinds, "", false)
	}
	if p := ps.forShader(run.Shader, run.Kinds); p != nil {
		return p, nil
	}
	if ps.brokenSource == "" {
		ps.brokenSource = readGLSL("broken.frag")
	}
	return ps.broken.get(run.Kinds, ps.brokenSource, true)
}

// forShader returns the program for a game's shader, or nil if that is faulty. It reports each fault once.
func (ps *programs) forShader(shader *batch.Shader, kinds batch.Ref) *program {
	source := shader.Program
	built := ps.gameShaders[source]
	if built == nil {
		built = &gameShader{version: source.Version, failed: source.Broken}
		ps.gameShaders[source] = built
	}
	if built.failed {
		return nil
	}

	p, err := built.get(kinds, source.Source, true)
	if err != nil {
		if !mentions(source.Source, "shade") {
			err = errors.New("it must define vec4 shade(vec2 uv, vec4 color)")
		}
		built.failed = true
		source.Report(shaderError(source.Path, err))
		return nil
	}

	// A compiler drops unused uniforms, so only the source can show whether a name is misspelt.
	for i := range shader.Uniforms {
		if name := shader.Uniforms[i].Name; name != "" && !slices.Contains(built.names, name) {
			built.names = append(built.names, name)
			if !mentions(source.Source, name) {
				source.Report(fmt.Errorf("opengl: shader %s: it has no uniform %q", source.Path, name))
			}
		}
	}
	return p
}

// mentions reports whether name is a word of source.
func mentions(source, name string) bool {
	return slices.Contains(regexp.MustCompile(`\w+`).FindAllString(source, -1), name)
}
