package dist

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// This file gets SDL's source on Debian and its relatives, as the distribution's own source package. It asks only the
// mirror that the machine already takes SDL from, apt checks the signatures, and it needs no privileges.

// offer matches a line of apt-cache madison, with the mirror, the suite and the component.
var offer = regexp.MustCompile(`(?m)\| +(\S+) (\S+)/(\S+) \S+ Packages$`)

// aptSettings keep apt to the folder %[1]s. The hooks are cleared because they would refresh the system's own caches.
const aptSettings = `Dir::Etc::SourceList "%[1]s/sources.list";
Dir::Etc::SourceParts "%[1]s/none";
Dir::State::Lists "%[1]s/lists";
Dir::Cache "%[1]s/cache";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
`

// fetchSDL downloads SDL's source into scratch, and returns the archive's path.
func (r runner) fetchSDL(scratch string) (string, error) {
	if _, err := exec.LookPath("apt-get"); err != nil {
		return "", errors.New("this system has no apt, from which to take it")
	}
	offers, err := r.output(r.command("apt-cache", "madison", "libsdl2-dev"))
	if err != nil {
		return "", err
	}
	mirror := offer.FindStringSubmatch(offers)
	if mirror == nil {
		return "", errors.New("apt knows of no libsdl2-dev; run apt-get update")
	}

	folder := filepath.Join(scratch, "apt")
	settings := filepath.Join(folder, "apt.conf")
	err = errors.Join(
		os.MkdirAll(filepath.Join(folder, "lists/partial"), 0o777),
		os.Mkdir(filepath.Join(folder, "none"), 0o777),
		os.Mkdir(filepath.Join(folder, "cache"), 0o777),
		os.WriteFile(settings, fmt.Appendf(nil, aptSettings, folder), 0o666),
		os.WriteFile(filepath.Join(folder, "sources.list"), fmt.Appendf(nil, "deb-src %s %s %s\n", mirror[1], mirror[2], mirror[3]), 0o666))
	if err != nil {
		return "", err
	}

	if err := r.step("listing the sources of "+mirror[1], r.command("apt-get", "-c", settings, "update")); err != nil {
		return "", err
	}
	download := r.command("apt-get", "-c", settings, "source", "--download-only", "--only-source", "libsdl2")
	download.Dir = folder
	if err := r.step("downloading SDL's source", download); err != nil {
		return "", err
	}
	for _, extension := range []string{"gz", "xz"} {
		found, _ := filepath.Glob(filepath.Join(folder, "libsdl2_*.orig.tar."+extension)) // the pattern is valid
		if found != nil {
			return found[0], nil
		}
	}
	return "", errors.New("the source package libsdl2 has no archive of SDL's own")
}
