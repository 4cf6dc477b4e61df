package tilemap

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/engine/data"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Map is the component that puts a map in the simulation, with a unit to the pixel. The entity's [engine.Position] is
// the map's top left corner. A map cannot turn, be scaled or have a parent.
type Map struct {
	// File is a path in the game's assets. Changing it replaces the map and its objects, and drops its edits.
	File string
}

// Install adds maps to an app that has not started. Call it while the simulation is built. A second call does nothing.
//
//go:noinline
func Install(app *engine.App) {
	install(app) // inlined, this would show a game the result's type, and make it compile the generic code behind that
}

// registry is an app's maps.
type registry struct {
	view   *engine.World
	format *data.Format[mapfile.Map]
	maps   []*placed // in the order of their entities

	// enabled reports whether an entity and its Map are enabled. Those flags change only in a flush, so any system may ask.
	enabled func(archetype.Entity) bool

	classes map[string]*class // by their folded names
	assumed map[string]traits // by folded names; see Assume
	started bool              // classes and assumed no longer change

	building sync.Mutex // held while a reader fills a cache
	scratch  scratch    // guarded by building
	problems problems
}

// access is the resource that stands for the maps' edits, so that the scheduler keeps their writers and readers apart.
type access struct{}

func install(app *engine.App) *registry {
	service := engine.Service[*registry](app.Sim())
	if *service != nil {
		return *service
	}
	r := &registry{view: app.View(), format: newFormat(), classes: map[string]*class{}, assumed: map[string]traits{}}
	r.format.Install(app)
	r.problems.library = asset.Of(app)
	maps := archetype.Of[Map](app.Sim())
	r.enabled = func(e archetype.Entity) bool { return app.Sim().Enabled(e) && maps.Enabled(e) }
	*service = r
	r.attach(app)
	r.observe(app)

	// Objects are spawned at each of these points, so that they are there whichever phase has spawned their map.
	// They come just before the last systems of a phase, such as the one that gives animations their sprites.
	addSpawning(app, r, engine.Startup, engine.Last+1)
	addSpawning(app, r, engine.PreUpdate, engine.First)
	addSpawning(app, r, engine.PostUpdate, engine.Last+1)
	return r
}

// observe keeps the list of maps in step with the entities that have a Map.
func (r *registry) observe(app *engine.App) {
	add := func(e archetype.Entity, _ Map) {
		if i, found := r.search(e); !found {
			r.maps = slices.Insert(r.maps, i, &placed{entity: e})
		}
	}
	archetype.OnAdd(app.Sim(), add)
	markers := archetype.Of[spawned](app.Sim())
	archetype.OnRemove(app.Sim(), func(e archetype.Entity, _ Map) {
		if marker := markers.Get(e); marker != nil {
			*marker = spawned{} // the entity may get a Map again before its objects are despawned
		}
		if i, found := r.search(e); found {
			r.maps = slices.Delete(r.maps, i, i+1)
		}
	})
	for row := range archetype.NewQuery1[Map](app.Sim(), archetype.Read[Map](), archetype.IncludeDisabled()).Rows() {
		add(row.Entity(), Map{})
	}
	archetype.OnAdd(app.View(), func(_ archetype.Entity, m Map) {
		r.problems.addf("%s: the Map is in the presentation, where it has no effect; spawn it in the simulation", m.File)
	})
}

func (r *registry) search(e archetype.Entity) (index int, found bool) {
	return slices.BinarySearchFunc(r.maps, e, func(p *placed, e archetype.Entity) int { return p.entity.Compare(e) })
}

// configure returns the registry, for a call that must come before the app starts.
func configure(app *engine.App, operation, subject string) *registry {
	r := install(app)
	if r.started {
		panic(fmt.Sprintf("tilemap: %s %q: the app has started; call it while the simulation is built", operation, subject))
	}
	return r
}

// maxProblems bounds the memory of a game that makes a new mistake in every tick.
const maxProblems = 1000

// problems reports each mistake once. Any goroutine may add one.
type problems struct {
	library *asset.Library
	mutex   sync.Mutex
	seen    map[string]bool
	waiting []error
}

func (p *problems) addf(format string, args ...any) {
	p.addOnce("", format, args...)
}

// addOnce adds a problem, unless one of the same kind has been added. With an empty kind, the text is the kind.
func (p *problems) addOnce(kind, format string, args ...any) {
	err := fmt.Errorf("tilemap: "+format, args...)
	kind = cmp.Or(kind, err.Error())
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.seen[kind] || len(p.seen) == maxProblems {
		return
	}
	if p.seen == nil {
		p.seen = map[string]bool{}
	}
	p.seen[kind] = true
	p.waiting = append(p.waiting, err)
}

// flush must not run beside another system, since it calls the game's OnError.
func (p *problems) flush() {
	for _, err := range p.waiting {
		p.library.Report(err)
	}
	p.waiting = nil
}
