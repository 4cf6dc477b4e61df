package webpage_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// tapSound lists the page's audio contexts, and each block of sound with the sample at which it is to start.
const tapSound = `{
	window.contexts = []
	window.blocks = []
	window.AudioContext = class extends AudioContext {
		constructor(options) { super(options); contexts.push(this) }
	}
	const start = AudioBufferSourceNode.prototype.start
	AudioBufferSourceNode.prototype.start = function (when) {
		const dry = this.context.currentTime * this.context.sampleRate >= (window.end ?? 0)
		blocks.push({at: Math.round(when * this.context.sampleRate), dry, samples: this.buffer.getChannelData(0).slice()})
		window.end = blocks.at(-1).at + this.buffer.length
		window.meter ??= this.context.createAnalyser()
		this.connect(meter)
		start.call(this, when)
	}
}`

func TestSoundStartsAtAGestureAndHasNoGaps(t *testing.T) {
	b := openTab(t)
	b.beforeEachPage(tapSound)
	b.open(serve(t, probe).url)
	b.wait(`probe.ticks > 20`)
	if made := b.number(`contexts.length + blocks.length`); made != 0 {
		t.Fatal("sound has started without a gesture")
	}

	b.do(chromedp.MouseClickXY(50, 50))
	b.wait(`(wave => (meter.getFloatTimeDomainData(wave), wave.some(x => x > 0.3)))(new Float32Array(2048))`)
	b.wait(`blocks.filter(block => !block.dry).length > 40`)
	// A busy machine may let the queue run dry. Every other block must begin where the last ended, and the tone must go on
	// without a step.
	gaps := b.number(`blocks.filter((block, i) => i > 0 && (!block.dry && block.at !== blocks[i-1].at + block.samples.length ||
		Math.abs(block.samples[0] - blocks[i-1].samples.at(-1)) > 0.05)).length`)
	if gaps > b.number(`blocks.filter(block => block.dry).length`) {
		t.Errorf("%v blocks do not follow the one before", gaps)
	}
	t.Log("blocks:", b.wait(`blocks.length + ', of which dry ' + blocks.filter(block => block.dry).length`))

	b.another()
	b.wait(`contexts[0].state === 'suspended'`)
	b.show()
	b.wait(`contexts.length === 1 && contexts[0].state === 'running'`)
}

func TestAHiddenTabSavesAndStandsStill(t *testing.T) {
	s := serve(t, probe, "-save", "saves.db", "-load", "saves.db")
	b := openTab(t)
	b.open(s.url)
	b.frames(2)
	b.press("KeyA")
	b.wait(`probe.scores[0] === 1`)

	// The second tab shares the storage, as the next visit would after the first tab had been killed.
	other := b.another()
	hiddenAt := b.printedTick("saved")
	other.open(s.url)
	other.wait(`probe.scores[0] === 1`)
	if got := other.number(`probe.began`); got != float64(hiddenAt) {
		t.Errorf("the second tab began at tick %v, want %d", got, hiddenAt)
	}
	other.wait(`probe.ticks > %d`, hiddenAt+20)

	// This callback comes after the game's own, in the first frame.
	b.wait(`requestAnimationFrame(() => window.firstFrame = probe.ticks)`)
	b.show()
	if got := b.number(`firstFrame`); got != float64(hiddenAt) {
		t.Errorf("the first frame has gone from tick %d to %v", hiddenAt, got)
	}
	b.wait(`probe.ticks > %d`, hiddenAt)
}

func TestAForgottenTabLeavesALaterSaveAlone(t *testing.T) {
	s := serve(t, probe, "-save", "saves.db", "-load", "saves.db")
	forgotten := openTab(t)
	forgotten.open(s.url)
	forgotten.wait(`probe.ticks > 0`)
	forgotten.another()
	forgotten.printedTick("saved")

	forgotten.wait(`dispatchEvent(new Event('colonnadequit'))`)
	forgotten.printed("nothing was played, so saves.db is left as it was")

	forgotten.show()
	forgotten.open(s.url + "?load=other.db")
	forgotten.says("its address may not load another file")
}

// damageSlot gives the probe a slot "exit" whose description is noise.
const damageSlot = `new Promise(done => {
	indexedDB.open('colonnade').onsuccess = event => {
		const transaction = event.target.result.transaction('heads', 'readwrite')
		transaction.objectStore('heads').put(new Uint8Array(40), ['probe', 'saves.db', 'exit'])
		transaction.oncomplete = () => done(true)
	}
})`

func TestADamagedSlotLeavesTheOthersUsable(t *testing.T) {
	b := openTab(t)
	b.open(serve(t, probe).url)
	b.frames(2)
	saved := b.quickSave()
	b.wait(damageSlot)
	b.press("KeyE")
	b.printed(`cannot load "exit".*damaged`)
	b.quickLoad(saved)
}

// closeInPlaceOfAnswering makes the page seem to close during each later transaction, which then never completes.
const closeInPlaceOfAnswering = `Object.defineProperty(IDBTransaction.prototype, 'oncomplete', {
	set: () => setTimeout(() => dispatchEvent(new Event('pagehide')))
}) && true`

func TestAReadDoesNotHoldUpTheLastSave(t *testing.T) {
	b := openTab(t)
	b.open(serve(t, probe).url)
	b.frames(2)
	b.wait(closeInPlaceOfAnswering)
	b.key("F4", true)
	b.printed("the page is closing")
	b.printed(`saved tick \d+ as "exit"`)
}

func TestLeavingThePageEndsTheRun(t *testing.T) {
	s := serve(t, probe)
	b := openTab(t)
	b.open(s.url)
	b.frames(2)
	b.press("KeyA")
	b.wait(`probe.scores[0] === 1`)
	played := b.number(`probe.ticks`)

	b.do(chromedp.Reload())
	b.wait(`probe.scores[0] === 1`)
	b.press("KeyE") // loads what the game saved on Exiting
	if got := b.printedTick("loaded"); float64(got) < played {
		t.Errorf("the save is of tick %d, from before tick %v", got, played)
	}

	// Closing a tab does the same.
	closing := b.another()
	closing.open(s.url)
	closing.frames(2)
	closing.press("KeyB")
	closing.wait(`probe.scores[1] === 1`)
	closing.call("Page.close", object{})
	b.wait(`localStorage['colonnade/"probe"/scores.toml'].includes('b = 1')`)
}

func TestTabsAndGamesKeepEachOthersData(t *testing.T) {
	s := serve(t, probe)
	first := openTab(t)
	first.open(s.url)
	first.frames(2)

	second := first.another()
	second.open(s.url)
	second.frames(2)
	second.press("KeyB")
	second.press("KeyK")
	saved := second.quickSave()

	first.show()
	first.press("KeyA")
	first.press("KeyK")
	first.wait(`localStorage['colonnade/"probe"/scores.toml'].endsWith('a = 1\nb = 1\n')`)

	second.show()
	second.beforeEachPage(`window.gameName = 'other'`)
	second.open(s.url)
	second.wait(`probe.scores.join() === '0,0'`)
	second.press("F4")
	second.printed(`other: nothing has been saved as "quick"`)
	second.quickSave()
	second.press("KeyD")
	second.printed(`other: deleted "quick"`)
	second.press("F4")
	second.printed(`other: nothing has been saved as "quick"`)

	first.show()
	first.quickLoad(saved)
}

// fillDatabase takes up all of the origin's quota, as another game on the same host might.
const fillDatabase = `new Promise(done => {
	const opening = indexedDB.open('filler')
	opening.onupgradeneeded = () => opening.result.createObjectStore('noise', {autoIncrement: true})
	const add = size => {
		if (size < 64) return done(true)
		const transaction = opening.result.transaction('noise', 'readwrite')
		transaction.objectStore('noise').add(crypto.getRandomValues(new Uint8Array(size)))
		transaction.oncomplete = () => add(size)
		transaction.onabort = () => add(size / 2)
	}
	opening.onsuccess = () => add(1 << 15)
})`

func TestAFullStoreLosesNothing(t *testing.T) {
	s := serve(t, probe)
	b := openTab(t)
	b.open(s.url)
	b.frames(2)
	origin := b.wait(`location.origin`)
	b.call("Storage.overrideQuotaForOrigin", object{"origin": origin, "quotaSize": 1 << 20})
	saved := b.quickSave()
	b.wait(fillDatabase)
	b.press("F3")
	b.printed(`cannot save "quick" to saves.db: the browser's storage is full`)
	b.wait(`probe.message.includes('storage is full')`)
	b.screenshot("full")
	b.quickLoad(saved)

	b.wait(`(() => {
		localStorage.filler = ''
		for (let size = 1 << 23; size >= 1; size /= 2) try { localStorage.filler += 'x'.repeat(size) } catch {}
		return true
	})()`)
	b.press("KeyA")
	b.press("KeyK")
	b.wait(`probe.message.includes("the scores were not kept: the browser's storage is full")`)

	// Once there is room, what was refused is written.
	b.call("Storage.overrideQuotaForOrigin", object{"origin": origin})
	b.wait(`delete localStorage.filler`)
	b.press("KeyK")
	b.wait(`localStorage['colonnade/"probe"/scores.toml'].includes('a = 1')`)
	b.quickSave()
}

func TestAForbiddenStoreIsExplainedAndTheGameGoesOn(t *testing.T) {
	s := serve(t, probe, "-save", "saves.db", "-load", "saves.db")
	profile := t.TempDir()
	must(t, os.Mkdir(filepath.Join(profile, "Default"), 0o777))
	const blockSiteData = `{"profile": {"default_content_setting_values": {"cookies": 2}}}`
	must(t, os.WriteFile(filepath.Join(profile, "Default", "Preferences"), []byte(blockSiteData), 0o666))

	b := openBrowser(t, chromedp.UserDataDir(profile))
	b.open(s.url)
	b.printed(`settings, scores and saves will not be kept: the browser forbids`)
	b.wait(`probe.message.startsWith('cannot open saves.db: the browser forbids this page to store anything')`)
	b.screenshot("forbidden")
	b.press("KeyA")
	b.press("KeyK")
	b.printed(`the scores were not kept: the browser forbids`)
	b.wait(`cover.hidden && probe.scores[0] === 1`)
}

func TestALinkGivesOnlyHarmlessFlags(t *testing.T) {
	s := serve(t, probe)
	b := openTab(t)
	b.open(s.url + "?level=010&v=123&utm_source=%zz")
	b.wait(`probe.level === 10`)
	b.press("KeyH")
	b.wait(`probe.message.startsWith('network play is left out')`)

	for query, want := range map[string]string{
		"save=saves.db": "the page's address may not give -save",
		"replay=../x":   "a page reads only the files in its own folder",
	} {
		b.open(s.url + "?" + query)
		b.says(want)
	}
	if kept := b.wait(`JSON.stringify(localStorage)`); strings.Contains(kept, "level") {
		t.Errorf("a link has changed the kept settings: %s", kept)
	}
}
