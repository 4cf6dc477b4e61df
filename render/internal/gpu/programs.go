package gpu

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/render/internal/batch"
)

// This file caches programs, which are linked on first use, and reports the faults of games' shaders. A game's shader
// is a GLSL function, shade, that is appended to a fragment shader.

// variants holds programs by what they are made of.
type variants map[source]*program

// programs holds every program of a painter.
type programs struct {
	builtIn variants
	games   map[*batch.Program]*gameShader // a Program's Version changes when its file is reloaded
	quads   map[quadVariant]source
}

func newPrograms() programs {
	return programs{builtIn: variants{}, games: map[*batch.Program]*gameShader{}, quads: map[quadVariant]source{}}
}

// gameShader holds the programs that were built from one version of a game's shader.
type gameShader struct {
	variants
	version uint64
	failed  bool      // this version cannot be used
	checked []setting // what games have set, and has been checked against the source
}

// setting is the name of a uniform, and what kind of value a game has given it.
type setting struct {
	name    string
	isImage bool
}

// use makes one of the renderer's own programs current.
func (p *Painter) use(from source) *program {
	g := p.programs.builtIn[from]
	if g == nil {
		var err error
		g, err = link(p.device, from, "")
		if err != nil {
			p.fail(shaderError("of the renderer", err))
			return &program{}
		}
		p.programs.builtIn[from] = g
	}
	p.device.Use(g.id)
	return g
}

// useShader makes a program with a game's shader current, and sets the game's uniforms. It returns nil if the shader
// is faulty, and reports each fault once.
func (p *Painter) useShader(from source, shader *batch.Shader) *program {
	code := shader.Program
	built := p.programs.games[code]
	if built == nil {
		built = &gameShader{variants: variants{}, version: code.Version, failed: code.Broken}
		p.programs.games[code] = built
	}
	if built.failed {
		return nil
	}

	g := built.variants[from]
	if g == nil {
		var err error
		g, err = p.linkShader(from, code.Source)
		if errors.Is(err, ErrLost) { // that is no fault of the shader's
			p.fail(err)
			return nil
		}
		if err != nil {
			built.failed = true
			code.Report(fmt.Errorf("render: %w", shaderError(code.Path, err)))
			return nil
		}
		built.variants[from] = g
	}
	built.checkSettings(g, shader)

	p.device.Use(g.id)
	g.setFloat("time", float32(p.list.Time))
	for _, u := range g.ofGame {
		var value [4]float32 // a uniform that is not set is zero
		texture := p.empty
		for i := range shader.Uniforms {
			if shader.Uniforms[i].Name == u.Name {
				value = shader.Uniforms[i].Value
				texture = p.textureOf(shader.Images[i])
			}
		}
		g.setOfGame(u, value, texture)
	}
	return g
}

// setOfGame gives a game's uniform the value or the texture, whichever its type takes.
func (g *program) setOfGame(u uniform, value [4]float32, texture Texture) {
	switch u.Type { //nolint:exhaustive // linkShader has refused the other types
	case Sampler2D:
		g.bind(u.Name, texture)
	case Int:
		g.device.SetInt(u.Uniform, int32(value[0]))
	case Bool:
		var truth int32
		if value[0] != 0 {
			truth = 1
		}
		g.device.SetInt(u.Uniform, truth)
	default:
		g.device.SetFloats(u.Uniform, value)
	}
}

// linkShader links a program with a game's shader, and checks that its uniforms can be set.
func (p *Painter) linkShader(from source, shade string) (*program, error) {
	if !mentions(shade, "shade") {
		return nil, errors.New("it must define vec4 shade(vec2 uv, vec4 color)")
	}
	g, err := link(p.device, from, shade)
	if err != nil {
		return nil, err
	}
	for _, u := range g.ofGame {
		if u.Type == OtherType || u.Type == OtherSampler || u.Type == Mat3 {
			p.device.DeleteProgram(g.id)
			return nil, fmt.Errorf("the uniform %s cannot be set; use a float, a vec2, a vec3, a vec4, an int, a bool or a sampler2D", u.Name)
		}
	}
	return g, nil
}

// checkSettings reports the uniforms that a game sets in vain.
func (s *gameShader) checkSettings(g *program, shader *batch.Shader) {
	code := shader.Program
	for i := range shader.Uniforms {
		given := setting{name: shader.Uniforms[i].Name, isImage: shader.Images[i] != nil}
		if given.name == "" || slices.Contains(s.checked, given) {
			continue
		}
		s.checked = append(s.checked, given)

		u, used := g.uniforms[given.name]
		switch {
		case !mentions(code.Source, given.name): // a compiler drops unused uniforms, so only the source shows a misspelling
			code.Report(fmt.Errorf("render: shader %s: it has no uniform %q", code.Path, given.name))
		case used && given.isImage && u.Type != Sampler2D:
			code.Report(fmt.Errorf("render: shader %s: the uniform %q is not a sampler2D, so it takes no image; use Set", code.Path, given.name))
		case used && !given.isImage && u.Type == Sampler2D:
			code.Report(fmt.Errorf("render: shader %s: the uniform %q is a sampler2D, so it takes no numbers; use SetImage", code.Path, given.name))
		}
	}
}

// deleteStalePrograms deletes the programs of shaders that have changed or been released.
func (p *Painter) deleteStalePrograms() {
	for code, built := range p.programs.games {
		if code.Released || code.Version != built.version {
			for _, g := range built.variants {
				p.device.DeleteProgram(g.id)
			}
			delete(p.programs.games, code)
		}
	}
}

// mentions reports whether name is a word of source.
func mentions(source, name string) bool {
	return slices.Contains(regexp.MustCompile(`\w+`).FindAllString(source, -1), name)
}

// shaderError rewrites the first error of a driver's log as path:line: reason. Mesa begins a line with
// "0:12(5):", NVIDIA with "0(12) :", and other drivers with "ERROR: 0:12:".
func shaderError(path string, log error) error {
	place := regexp.MustCompile(`^(?:ERROR: *)?\d+[:(](\d+)(?:\(\d+)?\)? *: *(?:error:? *)?(.*)`)
	for line := range strings.Lines(log.Error()) {
		if m := place.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[2], "warning") {
			return fmt.Errorf("shader %s:%s: %s", path, m[1], strings.TrimSpace(m[2]))
		}
	}
	return fmt.Errorf("shader %s: %s", path, strings.Join(strings.Fields(log.Error()), " "))
}
