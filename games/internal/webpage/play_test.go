package webpage_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/colonnade-engine/colonnade/engine/testdata/program"
	"github.com/colonnade-engine/colonnade/games/internal/webpage"
)

// playUntil saves again and again, since that prints the tick.
func (b *tab) playUntil(tick int) {
	b.t.Helper()
	b.until(fmt.Sprint("tick ", tick), func() bool { return b.quickSave() >= tick })
}

func (b *tab) quickLoad(want int) {
	b.t.Helper()
	b.press("F4")
	if got := b.printedTick("loaded"); got != want {
		b.t.Fatalf("loaded tick %d, want %d", got, want)
	}
}

// This test alone has a compressed page. Its program is larger than a release's, whose paths are trimmed.
func TestBountyHunterIsSmallAndIsPlayedSavedAndContinued(t *testing.T) {
	s := servePage(t, webpage.Page{Title: "BountyHunter", Program: program.ForBrowser(t, "bountyhunter")})
	files, err := os.ReadDir(s.folder)
	must(t, err)
	var download int64
	for _, file := range files {
		info, err := file.Info()
		must(t, err)
		download += info.Size()
	}
	t.Logf("the download is %d bytes", download)
	if download >= 5_000_000 {
		t.Errorf("the download is %d bytes, over the limit of 5 MB", download)
	}

	b := openTab(t)
	b.keep("bountyhunter", "settings.toml", "effects = false\nbounty.count = 60\ncollector.speed = 100\nmatch = {countdown = 0.1, time = 3600, stash = 10000}")
	b.open(s.url + "?json&seed=1&players=1")
	b.frames(2)
	b.key("KeyW", true) // straight ahead lie bounties
	b.playUntil(b.quickSave() + 90)
	b.screenshot("bountyhunter")
	b.key("KeyW", false)
	b.press("KeyP")
	saved := b.quickSave()
	b.press("KeyQ")
	pickups := b.ended().Result.Players[0].Pickups
	if pickups == 0 {
		t.Fatal("the player has picked up nothing")
	}

	b.do(chromedp.Reload())
	b.frames(2)
	b.quickLoad(saved)
	b.screenshot("bountyhunter-loaded")
	b.press("Digit1") // resume
	b.playUntil(saved + 20)
	b.press("KeyP")
	b.press("KeyQ")
	if after := b.ended(); after.Ticks < saved+20 || after.Result.Players[0].Pickups < pickups {
		t.Errorf("the game ended as %+v, after a save at tick %d with %d pickups", after, saved, pickups)
	}
}

func TestShapeWarIsPlayedSavedAndContinuedInAnIframe(t *testing.T) {
	s := serve(t, "shapewar")
	// The frame has itch.io's attributes. It is of the same origin, so that the test can see into it.
	s.write(t, "outer.html", `<body style="margin:0"><iframe src="./?json&seed=1" style="border:0;width:100vw;height:98vh"
		allow="autoplay; fullscreen *; gamepad" allowfullscreen scrolling="no"></iframe>
		<script>for (const id of ["cover", "game", "output"]) Object.defineProperty(window, id, {get: () => frames[0][id]})</script>`)
	b := openTab(t)
	b.keep("shapewar", "settings.toml", "volume.music = 0.0")
	b.beforeEachPage(tapSound)
	enter := func() {
		b.open(s.url + "outer.html")
		b.frames(2)
		b.do(chromedp.MouseClickXY(5, 5)) // gives the frame the keyboard
	}
	fire := func() {
		b.key("Space", true)
		b.wait(`frames[0].blocks.splice(0).some(block => block.samples.some(Boolean))`)
		b.key("Space", false)
	}

	enter()
	b.press("Enter") // Play
	b.key("ArrowLeft", true)
	fire()
	b.playUntil(b.quickSave() + 30)
	b.screenshot("shapewar")
	b.press("KeyP")
	saved := b.quickSave()

	enter()
	b.quickLoad(saved)
	b.screenshot("shapewar-loaded")
	b.press("KeyP")
	fire()
	b.playUntil(saved + 20)
	b.wait(`frames[0].dispatchEvent(new Event('colonnadequit'))`)
	if after := b.ended(); after.Ticks < saved+20 || after.Result.Lives == 0 {
		t.Errorf("the game ended as %+v, after a save at tick %d", after, saved)
	}
}

func natively(t testing.TB, args ...string) summary {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program.WithoutCgo(t, "bountyhunter"), append(args, "-headless", "-json")...).Output()
	must(t, err)
	return parseSummary(t, string(out))
}

func TestANativeReplayPlaysToItsHash(t *testing.T) {
	s := serve(t, "bountyhunter")
	recording := filepath.Join(s.folder, "a match #1.replay")
	config := s.write(t, "quick.toml", "effects = false\nmatch.countdown = 0.1")
	want := natively(t, "-seed", "3", "-ticks", "120", "-config", config, "-record", recording)

	b := openTab(t)
	b.open(s.url + "?json&replay=a+match+%231.replay")
	if got := b.ended(); got.Hash != want.Hash || got.Ticks != want.Ticks {
		t.Errorf("the replay ends as %+v, want %+v", got, want)
	}

	// A chosen file plays too, and what is no replay is refused. The replay's own hashes are checked as it plays.
	b.open(s.url + "?replay")
	b.says("Choose a replay")
	b.screenshot("choose")
	b.do(chromedp.SetUploadFiles("#file", []string{config}))
	b.says("not a Colonnade replay")
	for _, kind := range []string{"dragEnter", "dragOver", "drop"} {
		data := object{"items": []any{}, "files": []string{recording}, "dragOperationsMask": 1}
		b.call("Input.dispatchDragEvent", object{"type": kind, "x": 50, "y": 50, "data": data})
	}
	b.frames(2)
	b.playUntil(want.Ticks)
	b.screenshot("replay")
}
