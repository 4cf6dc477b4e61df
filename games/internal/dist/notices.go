package dist

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This file collects the text of NOTICES.txt, which goes in each game's archive: the licences of everything that is
// linked into the game.

var licenceName = regexp.MustCompile(`(?i)^((MIT-|UN)?LICEN[CS]E|COPYING|NOTICE|PATENTS|OFL)([-._].*)?$`)

// isLicence judges a file by its name. It must not take a sound such as notice.flac, or publish a secret such as license.key.
// Only after capitals may an extension name the terms or their subject, as in COPYING.LESSER.
func isLicence(name string) bool {
	match := licenceName.FindStringSubmatch(name)
	if match == nil {
		return false
	}
	extension := strings.ToLower(path.Ext(name))
	if word := match[1]; word != strings.ToUpper(word) {
		return slices.Contains([]string{"", ".txt", ".md", ".markdown", ".rst"}, extension)
	}
	return !slices.Contains([]string{".go", ".png", ".jpg", ".webp", ".wav", ".ogg", ".mp3", ".flac", ".json", ".pdf", ".key", ".pem"}, extension)
}

// notices holds licences by their titles.
type notices map[string]string

func (n notices) text() (all []byte) {
	for _, title := range slices.Sorted(maps.Keys(n)) {
		all = fmt.Appendf(all, "==== %s ====\n\n%s\n\n", title, strings.TrimSpace(n[title]))
	}
	return all
}

// add reads a licence from a file.
func (n notices) add(title, file string) error {
	text, err := os.ReadFile(file)
	n[title] = string(text)
	return err
}

// noticesOf returns the licences of a game's Go packages, and of what those embed.
func noticesOf(g game) (notices, error) {
	n := notices{}
	for _, p := range g.linked {
		if err := n.addPackage(p); err != nil {
			return nil, err
		}
		if err := n.addBundled(p); err != nil {
			return nil, err
		}
	}
	return n, nil
}

// addPackage adds the licence files that a package embeds, and those in its folder and in each folder above it up to
// the top of its module. It fails if the folders have none, unless the package is the user's own or the engine's.
func (n notices) addPackage(p pkg) error {
	owner := strings.TrimSpace(p.Module.Path + " " + p.Module.Version)
	inModule := path.Join(".", strings.TrimPrefix(p.ImportPath, p.Module.Path)) // the package's folder, from the module's top
	if p.Standard {
		owner = "Go"
		inModule = path.Join("src", p.ImportPath)
	}
	for _, name := range p.EmbedFiles {
		if !isLicence(path.Base(name)) {
			continue
		}
		if err := n.add(owner+": "+path.Join(inModule, name), filepath.Join(p.Dir, name)); err != nil {
			return err
		}
	}

	found := p.Module.Main || p.Module.Path == engineModule
	folder := p.Dir
	for {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.IsDir() || !isLicence(entry.Name()) {
				continue
			}
			found = true
			if err := n.add(owner+": "+path.Join(inModule, entry.Name()), filepath.Join(folder, entry.Name())); err != nil {
				return err
			}
		}
		if inModule == "." {
			break
		}
		inModule = path.Dir(inModule)
		folder = filepath.Dir(folder)
	}

	switch {
	case found:
		return nil
	case p.Standard:
		return fmt.Errorf("found no licence for Go in %s; use Go as it comes from https://go.dev/dl/", folder)
	}
	return fmt.Errorf("found no licence for %s, so it may not be yours to ship; if it is, put a file LICENSE in %s, and if not, ask its author for one or do without it", p.ImportPath, folder)
}

// addBundled adds the licences of what a package carries from other authors, where no file's name shows them.
func (n notices) addBundled(p pkg) error {
	if !strings.HasPrefix(p.ImportPath, "golang.org/x/image/font/gofont/") {
		return nil
	}
	if err := n.add("The Go fonts", filepath.Join(p.Dir, "../ttfs/README")); err != nil {
		return fmt.Errorf("found no licence for the Go fonts: %w; go mod vendor leaves it out, so run this with GOFLAGS=-mod=readonly", err)
	}
	return nil
}

// addSDL adds the licences of SDL, and of the libraries in its source.
func (n notices) addSDL(sdl sdlBuild) error {
	folder := filepath.Join(string(sdl), licenceFolder)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := n.add(entry.Name(), filepath.Join(folder, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// mingwLicence is the name that the mingw-w64 project gives to the notice for programs that link its runtime.
const mingwLicence = "COPYING.MinGW-w64-runtime.txt"

// addCRuntime adds the licence of the C library, if that is linked in. A Linux game uses the player's.
func (n notices) addCRuntime(t target) error {
	if t.goos != "windows" {
		return nil
	}
	compiler, err := exec.LookPath(t.compiler)
	if err != nil {
		return err
	}
	root := filepath.Join(compiler, "../..")
	for _, place := range []string{
		"share/doc/mingw-w64-common/copyright", // Debian
		"share/licenses/mingw64-crt/COPYING",   // Fedora
		"share/licenses/mingw-w64-crt/" + mingwLicence,
		"share/licenses/crt/" + mingwLicence,
		mingwLicence,
	} {
		for _, file := range []string{filepath.Join(root, place), filepath.Join("/usr", place)} {
			if _, err := os.Stat(file); err == nil {
				return n.add("The mingw-w64 runtime", file)
			}
		}
	}
	for title := range n {
		if strings.HasSuffix(title, mingwLicence) { // the user has followed the advice below
			return nil
		}
	}
	return fmt.Errorf("found no licence for the runtime of mingw-w64 under %s; copy %s from mingw-w64's source into the game's folder", root, mingwLicence)
}
