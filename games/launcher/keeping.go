package launcher

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/settings"
)

const settingsName = "settings"

var plainName = regexp.MustCompile(`^[a-z0-9_-]+$`)

// Keep asks the launcher to write what has changed in the player's settings, and in what the game
// has asked it to [Remember]. Send it in the presentation when a menu closes or a match ends. It
// waits for the disk. The launcher does the same at exit.
//
// The settings are the presentation's resource of the game's settings type. All is kept in the
// user's configuration folder, which headless runs, replays and [Run] neither read nor write.
type Keep struct{}

// Remember makes the presentation's resource of type T last from one run to the next, as best
// scores should. T is a struct, as settings are, and its file is name.toml. Call it in Present;
// the resource is filled once that has returned.
//
// If runs at the same time change one value, the later write wins, unless *T has a method
// Merge(stored T). That is called on a copy that is about to be written, with what the file holds.
func Remember[T any](app *engine.App, name string) {
	list := &engine.Resource[remembered](app.View()).files
	taken := slices.ContainsFunc(*list, func(f keptFile) bool { return f.name == name })
	if taken || name == settingsName || !plainName.MatchString(name) || reflect.TypeFor[T]().Kind() != reflect.Struct {
		panic(fmt.Sprintf("launcher: Remember %v as %q: the name is taken or not plain, or the type is no struct; "+
			"give a struct a name of its own, in small letters and digits", reflect.TypeFor[T](), name))
	}
	value := engine.Resource[T](app.View())
	file := &settings.Kept[T]{Defaults: func() (zero T) { return zero }}
	type merger = interface{ Merge(stored T) }
	if _, ok := any(value).(merger); ok {
		file.Merge = func(ours *T, stored T) { any(ours).(merger).Merge(stored) }
	}
	*list = append(*list, keptFile{
		name:  name,
		write: func() error { return file.Write(value) },
		open: func(path string) (unread, err error) {
			file.Path = path
			*value, unread = file.Read()
			return unread, file.Track(value)
		},
	})
}

// remembered is the presentation resource in which Remember leaves word for the launcher.
type remembered struct {
	files []keptFile `colonnade:"transient"`
}

type keptFile struct {
	name   string
	open   func(path string) (unread, err error)
	write  func() error
	failed string // the latest failure, which has been reported
}

// keeping is a session's dealings with the user's configuration folder.
type keeping[S any] struct {
	folder   string // empty if nothing is kept
	settings settings.Kept[S]
	current  *S // the presentation's resource
	files    []keptFile
}

// folderOf returns the game's own folder among the user's configuration, which may not exist yet.
func folderOf(game string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "colonnade", game), err
}

func (k *keeping[S]) path(name string) string { return filepath.Join(k.folder, name+".toml") }

// recallSettings slips the kept settings in beneath the file's and the flags', which are valid without them.
func (s *session[S]) recallSettings(config configFile, args []string) {
	k := &s.keeping
	folder, err := folderOf(s.game.Name)
	if err != nil {
		s.say("warning: settings and scores will not be kept: %v", err)
		return
	}
	k.folder = folder
	k.settings = settings.Kept[S]{Path: k.path(settingsName), Defaults: s.game.defaults, Validate: func(value *S, lines settings.Lines) error {
		return s.game.validateFile(value, k.settings.Path, lines)
	}}
	kept, unread := k.settings.Read()
	if unread != nil {
		s.reportUnread(unread)
		return
	}
	without := s.settings
	if err := s.game.configure(&s.settings, kept, config, s.flags, args); err != nil {
		s.complain(fmt.Errorf("ignoring %s, which does not go with this run's settings: %w", k.settings.Path, err))
		s.settings = without
	}
}

func (s *session[S]) reportUnread(err error) {
	s.complain(fmt.Errorf("%w; the file is ignored and left as it is, so mend or remove it", err))
}

// openKept fills what the game remembers, and notes the values from which changes count.
func (s *session[S]) openKept() error {
	k := &s.keeping
	if k.folder == "" {
		return nil
	}
	k.files = slices.Clone(engine.Resource[remembered](s.app.View()).files)
	k.files = append(k.files, keptFile{
		name:  settingsName,
		open:  func(string) (unread, err error) { return nil, k.settings.Track(k.current) }, // they have been read
		write: func() error { return k.settings.Write(k.current) },
	})
	for _, file := range k.files {
		unread, err := file.open(k.path(file.name))
		if err != nil {
			return fmt.Errorf("cannot keep the %s: %w", file.name, err)
		} else if unread != nil {
			s.reportUnread(unread)
		}
	}
	return nil
}

// writeKept reports a failure once, and tries again the next time. The game goes on.
func (s *session[S]) writeKept() {
	for i := range s.keeping.files {
		file := &s.keeping.files[i]
		if err := file.write(); err == nil {
			file.failed = ""
		} else if cause(err).Error() != file.failed {
			file.failed = cause(err).Error()
			s.complain(fmt.Errorf("the %s were not kept: %w", file.name, err))
		}
	}
}

// obeyKeep is the system behind [Keep].
func (s *session[S]) obeyKeep(system *engine.System) func() {
	requests := engine.NewReader[Keep](system)
	warned := false
	return func() {
		for range requests.All() {
			if s.keeping.folder == "" && !warned {
				warned = true
				s.say("the game asked to keep its settings and scores, which this run does not do")
			}
			s.writeKept()
			s.setup = s.game.setup(*s.keeping.current) // the quick keys may have been rebound
		}
	}
}
