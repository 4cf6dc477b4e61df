package launcher

import (
	"strings"
	"testing"
)

func TestAMistakeInAScriptIsRefusedBeforeTheRun(t *testing.T) {
	for script, want := range map[string]string{
		" ; ":                      "does nothing",
		"gamepad 1":                "does nothing",
		"Enter; Dwon":              `step 2, "Dwon": a step is a key, or begins with wait`,
		"\ufeffEnter\r\nDwon":      `step 2, "Dwon"`,
		"Enter Down":               `no key is called "Enter Down"`,
		"LeftCtrl+":                `no key is called ""`,
		"wait":                     "whole number from 1",
		"wait 1.5":                 "whole number from 1",
		"wait -3":                  "whole number from 1",
		"click 10,20":              "x and y",
		"move 10 NaN":              "a coordinate must be",
		"type":                     "give the text",
		`type "open; Enter`:        `step 1, "type \"open; Enter": give the text`,
		"release W":                "W is not held",
		"hold W\nW":                `step 2, "W": W is held already`,
		"hold MouseLeft;click 1 1": "MouseLeft is held already",
		"hold WheelUp":             "cannot be held",
		"gamepad 16":               "from 0 to 15",
		"axis Left 1":              "give LeftX",
		"axis LeftTrigger -1":      "from 0 to 1",
		"hold GamepadA; gamepad 1; release GamepadA": "GamepadA is not held",
	} {
		runTiny(t, "-headless", "-input-script", script).refused(2, want)
	}
	runTiny(t, "-headless", "-ticks", "12", "-input-script", "wait 10; Q").refused(2, "needs 13 ticks, and -ticks is 12")
}

func TestAFileOfMappingsThatIsOfNoUseIsRefused(t *testing.T) {
	path := writeFile(t, "# Saved from a browser\n<html>\n")
	runTiny(t, "-headless", "-gamepad-mappings", path).refused(1, path+`: line 2: "<html>" is not`)
	runTiny(t, "-headless", "-gamepad-mappings", path+"x").refused(1, "-gamepad-mappings: cannot read "+path+"x")
	runTiny(t, "-headless", "-gamepad-mappings", writeFile(t, strings.Repeat("#", 8<<20+1))).refused(1, "over the limit of 8 MiB")

	run := runTiny(t, "-headless", "-gamepad-mappings", writeFile(t, "xinput,Pad,a:b0,\nxinput,Pad,a:0,\n")).succeeded()
	if !strings.Contains(run.stderr, `line 2: "a:0"`) {
		t.Errorf("a file with one mistake gave %q", run.stderr)
	}
}
