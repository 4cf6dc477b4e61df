package rollback

import (
	"fmt"
	"strings"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

func TestAMismatchNamesTheSetting(t *testing.T) {
	const settings, versions, same = "the settings differ: ", "the versions of the game differ: ", "<nil>"
	for _, c := range []struct{ host, guest, want string }{
		{"# Skip the title\nskip = true\nvolume = 0.8", "volume = 0.8", versions + "only the host has the setting skip"},
		{"volume = 0.8", "# Skip the title\nskip = true\nvolume = 0.8", versions + "only the guest has the setting skip"},
		{"[a]\nx = 1\n[b]\ny = 1", "[a]\nx = 2\n[b]", versions + "only the host has the setting b.y"},
		{"# headless\nskip = true", "# headless\n", versions + "only the host has the setting skip"},
		{"# Loud\n[sound]\nvolume = 0.8", "[sound]\n# Soft\nvolume = 0.5", settings + "sound.volume is 0.8 on the host and 0.5 on the guest"},
		{"[a]\nx = 1\n[b]\nx = 1", "[b]\nx = 2\n[a]\nx = 1", settings + "b.x is 1 on the host and 2 on the guest"},
		{"[[wave]]\nn = 1\n[[wave]]\nn = 2", "[[wave]]\nn = 1\n[[wave]]\nn = 3", settings + "wave[1].n is 2 on the host and 3 on the guest"},
		{"names = ['a b']", "names = ['a', 'b']", settings + "names is ['a b'] on the host and ['a', 'b'] on the guest"},
		{"tag = '#1'", "tag = '#2'", settings + "tag is '#1' on the host and '#2' on the guest"},
		{"n = 1", "n = 1.0", settings + "n is 1 on the host and 1.0 on the guest"},
		{"n = 1", "[n]\nx = 1", settings + "n is 1 on the host and {x = 1} on the guest"},
		{"# One\na = 1\nb = nan\n[c]\nd = 'x'", "c.d = \"x\" # Two\nb = nan\n\na = 1", same},

		// A game may use a form of its own, in which nothing is known to be a comment.
		{"map: cave\nlives: 3", "map: cave\nlives: 5", settings + `the host has "lives: 3" where the guest has "lives: 5"`},
		{"hard\nloud", "loud", settings + `the host has "hard" where the guest has nothing`},
		{"#ff0000", "#00ff00", settings + `the host has "#ff0000" where the guest has "#00ff00"`},
		{"loud", "loud", same},
	} {
		err := mismatch(&wire.Ready{Settings: c.host}, &wire.Ready{Settings: c.guest})
		if got := fmt.Sprint(err); got != c.want {
			t.Errorf("%q and %q:\ngot  %s\nwant %s", c.host, c.guest, got, c.want)
		}
	}
}

func TestAMismatchOfLongValuesShowsBoth(t *testing.T) {
	long := "title = '" + strings.Repeat("é", 1000)
	err := mismatch(&wire.Ready{Settings: long + "'"}, &wire.Ready{Settings: "title = 'short'"})
	mentions(t, wire.Plain(err.Error()), "title is 'éé", "'short' on the guest")
}

func TestAMismatchNamesTheSystemThatOneSideLacks(t *testing.T) {
	for _, c := range []struct{ host, guest, want string }{
		{"move dash aim", "move aim", `the host runs "dash" where the guest runs nothing`},
		{"move aim", "move dash aim", `the host runs nothing where the guest runs "dash"`},
		{"move dash aim", "move roll aim", `the host runs "dash" where the guest runs "roll"`},
		{"move aim", "aim move", `the host runs "move" where the guest runs "aim"`},
	} {
		err := mismatch(&wire.Ready{Systems: strings.Fields(c.host)}, &wire.Ready{Systems: strings.Fields(c.guest)})
		mentions(t, err, "the versions of the game differ", c.want)
	}
}
