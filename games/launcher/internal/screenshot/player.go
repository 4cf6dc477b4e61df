package screenshot

import (
	"fmt"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
	"github.com/colonnade-engine/colonnade/games/launcher/internal/core"
	"github.com/colonnade-engine/colonnade/input"
)

// This file plays the script of -input-script. The script moves on by one tick after each frame that has sampled the
// devices. So it goes on while a pause menu has stopped the tick counter, and a slow frame cannot run two steps
// together. When a menu starts another run, as by hosting a match, the script goes on in that one.

const (
	scriptFlag = "input-script"

	// settleTicks is how long a run goes on after its script, so that the picture shows what the last step led to.
	settleTicks = 3
)

// player plays a script.
type player struct {
	script  *script // nil without the flag
	text    *string // the flag's value; nil without the flag
	step    int     // the index of the running step, or the number of steps once they are done
	tick    int     // how many ticks of that step have been played
	begun   int     // how many steps the game has seen the start of
	sampled bool    // the app has read its devices since the script last moved on
}

func (p *player) flags(flags *core.Flags) {
	usage := "play the `STEPS` on the devices and stop, as in 'Escape; Down; click 100 40; type Ann; wait 30'"
	flags.Func(scriptFlag, usage, func(text string) error {
		if p.text != nil {
			text = *p.text + "\n" + text
		}
		p.text = &text
		return nil
	})
}

// check reads the script, and refuses one that -ticks would cut short.
func (p *player) check(r *core.Run) (err error) {
	if p.text == nil {
		return nil
	}
	p.script, err = parseScript(*p.text)
	if err != nil {
		return cli.Usagef("-%s: %w", scriptFlag, err)
	}
	if needed := p.script.ticks() + 1; r.Ticks.Given && r.Ticks.Value < needed { // it begins after the first tick
		return cli.Usagef("-%s needs %d ticks, and -ticks is %d; without -ticks, the run ends with the script", scriptFlag, needed, r.Ticks.Value)
	}
	return nil
}

// attach plugs in the script's gamepads. That is before the window finds any real ones, so they get the lowest numbers.
func (p *player) attach(r *core.Run) {
	if p.script == nil {
		return
	}
	for range p.script.gamepads {
		input.DevicesOf(r.App).Connect("Scripted gamepad", scriptFlag)
	}
	r.App.Add(engine.Sample, p.noteSample)
}

func (p *player) noteSample(*engine.System) func() {
	return func() { p.sampled = true }
}

// advance plays one tick of the script, which the app will read in its next.
func (p *player) advance(r *core.Run) {
	if !p.sampled {
		return
	}
	p.sampled = false
	steps := p.script.steps
	if p.tick > 0 {
		p.begun = min(p.step+1, len(steps))
	}
	for p.step < len(steps) && p.tick == steps[p.step].ticks {
		p.step++
		p.tick = 0
	}
	p.tick++

	switch devices := input.DevicesOf(r.App); {
	case p.step == len(steps):
		// While time is stopped, the tick counter would never reach -ticks.
		if p.tick > settleTicks && (!r.Ticks.Given || r.App.TimeScale() == 0) {
			r.App.Quit()
		}
	case p.tick == 1 && steps[p.step].first != nil:
		steps[p.step].first(devices)
	case p.tick == 2 && steps[p.step].second != nil:
		steps[p.step].second(devices)
	}
}

// checkFinished fails a run that has ended before the game got all of the script's input.
func (p *player) checkFinished(r *core.Run) error {
	if p.script == nil || r.Interrupted() || r.IsFollowed(nil) {
		return nil
	}
	for i := p.begun; i < len(p.script.steps); i++ {
		if missed := p.script.steps[i]; missed.first != nil {
			return fmt.Errorf("-%s: the run ended at tick %d, before step %d, %.60q", scriptFlag, r.App.Ticks(), i+1, missed.text)
		}
	}
	return nil
}
