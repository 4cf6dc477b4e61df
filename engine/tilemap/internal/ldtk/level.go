package ldtk

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// world is a group of levels. A project without the option Multi-worlds has one, which has no name.
type world struct {
	name, iid string
	levels    []*level
}

// level is one of the project's levels.
type level struct {
	mapfile.Level
	json   value       // in the project, or once the level is opened, in the level's own file
	layers []value     // from back to front; empty until the level is opened
	origin image.Point // of the level in the map
}

// box returns the pixels that the level covers in the map.
func (l *level) box() image.Rectangle { return l.Bounds.Sub(l.Bounds.Min).Add(l.origin) }

// enter makes faults name the level, and a part of it.
func (l *level) enter(part string) { l.json.document.within = fmt.Sprintf("level %q%s", l.Name, part) }

// readLevels lists the project's worlds and levels.
func (r *reader) readLevels(root value) {
	r.readWorld(root, "")
	for _, w := range root.get("worlds").elements() {
		w = w.indexed()
		r.readWorld(w, w.get("identifier").text())
	}
}

// readWorld lists the levels of a world, or those in the project's root.
func (r *reader) readWorld(v value, name string) {
	w := world{name: name, iid: v.get("iid").text()}
	layout := v.get("worldLayout").text()
	var end image.Point // of the level before
	for _, element := range v.get("levels").elements() {
		if !r.take(element, source.Objects, 1) {
			return
		}
		element = element.indexed()
		l := &level{json: element}
		l.Name = element.get("identifier").text()
		l.enter("")
		l.UID = element.get("iid").text()
		l.World = name
		l.Depth = element.get("worldDepth").coordinate()

		// A linear layout stores no places.
		switch layout {
		case "LinearHorizontal":
			l.origin = image.Pt(end.X, 0)
		case "LinearVertical":
			l.origin = image.Pt(0, end.Y)
		default:
			l.origin = element.pair("worldX", "worldY")
		}
		end = l.origin.Add(image.Pt(element.get("pxWid").length(), element.get("pxHei").length()))
		if max(end.X, end.Y) > mapfile.MaxCoordinate {
			element.failf("the level's far corner is %w of %d pixels from the origin", source.ErrLimit, mapfile.MaxCoordinate)
		}
		l.Bounds = image.Rectangle{Min: l.origin, Max: end}
		w.levels = append(w.levels, l)
	}
	v.document.within = ""
	if len(w.levels) > 0 {
		r.worlds = append(r.worlds, w)
		r.levels = append(r.levels, w.levels...)
	}
}

// choose returns the levels that the part of a name after # stands for.
func (r *reader) choose(part string) ([]*level, error) {
	if len(r.levels) == 0 {
		return nil, errors.New("the project has no levels")
	}
	var named []*level
	for _, l := range r.levels {
		if part != "" && (part == l.Name || part == l.UID || part == l.fullName()) {
			named = append(named, l)
		}
	}
	if len(named) > 1 {
		return nil, fmt.Errorf("several levels are called %q; name one of %s", part, listLevels(named))
	}
	if len(named) == 1 {
		return alone(named[0]), nil
	}

	name, depth, _ := strings.Cut(part, "@")
	for _, w := range r.worlds {
		if name == "" || name == w.name || name == w.iid {
			return w.atDepth(depth)
		}
	}
	return nil, fmt.Errorf("no level or world is called %q; the levels are %s", part, listLevels(r.levels))
}

// chooseFile returns the level that is saved in a file of its own.
func (r *reader) chooseFile(file string) ([]*level, error) {
	for _, l := range r.levels {
		saved, err := source.Resolve(r.project, l.json.get("externalRelPath").text())
		if err == nil && saved == file {
			return alone(l), nil
		}
	}
	return nil, fmt.Errorf("no level is saved as %q; the levels are %s", file, listLevels(r.levels))
}

// alone makes l the whole map, with its top left corner at the origin.
func alone(l *level) []*level {
	l.origin = image.Point{}
	return []*level{l}
}

// atDepth returns the levels at one depth. The default is 0, or if no level is there, the depth of the first level.
func (w world) atDepth(written string) ([]*level, error) {
	var depths []int
	for _, l := range w.levels {
		depths = append(depths, l.Depth)
	}
	depth := depths[0]
	if slices.Contains(depths, 0) {
		depth = 0
	}
	if written != "" {
		var err error
		depth, err = strconv.Atoi(written)
		if err != nil || !slices.Contains(depths, depth) {
			slices.Sort(depths)
			return nil, fmt.Errorf("no level has the depth %q; the depths are %v", written, slices.Compact(depths))
		}
	}
	return slices.DeleteFunc(slices.Clone(w.levels), func(l *level) bool { return l.Depth != depth }), nil
}

func (l *level) fullName() string {
	if l.World == "" {
		return l.Name
	}
	return l.World + "/" + l.Name
}

// listLevels returns the names of some levels, for an error.
func listLevels(levels []*level) string {
	const most = 30
	var names []string
	for _, l := range levels[:min(len(levels), most)] {
		names = append(names, l.fullName())
	}
	if len(levels) > most {
		names = append(names, fmt.Sprintf("and %d more", len(levels)-most))
	}
	return strings.Join(names, ", ")
}

// openLevel finds a level's layers, in its own file if it has one. A level whose file is bad stays empty.
func (r *reader) openLevel(l *level) {
	l.enter("")
	layers := l.json.get("layerInstances")
	if layers.absent() {
		file := r.resolve(l.json.get("externalRelPath"))
		if file == "" {
			layers.failf("the level has no layers, and no file of its own")
			return
		}
		external, ok := r.open(file)
		if !ok {
			return
		}
		l.json = external
		l.enter("")
		layers = external.get("layerInstances")
		if layers.absent() {
			layers.expect("an array")
		}
	}
	for _, v := range layers.elements() {
		if r.take(v, source.Objects, 1) {
			l.layers = append(l.layers, v.indexed())
		}
	}
	slices.Reverse(l.layers)
}

// readLevel adds an opened level to the map.
func (r *reader) readLevel(l *level) {
	l.enter("")
	l.Background = l.json.get("__bgColor").color()
	l.Properties = r.readFields(l.json, pointGrid{origin: l.origin, side: r.defaultGrid})
	r.readBackground(l)
	for rank, v := range l.layers {
		r.readLayer(l, v, rank)
	}
}

// resolve returns the path that v holds, from the root of the assets. It is empty if there is none, or after a fault.
func (r *reader) resolve(v value) string {
	resolved, err := source.Resolve(r.project, v.text())
	v.check(err)
	return resolved
}
