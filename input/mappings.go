package input

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A mapping tells SDL which of a joystick's numbered buttons, axes and hats are a gamepad's controls. It is one line:
//
//	030000005e0400008e02000010010000,Xbox 360 Controller,a:b0,leftx:a0,dpup:h0.1,platform:Linux,
//
// SDL passes over what it does not understand, and does not say where. So the lines are checked here.

// AddMappings teaches the input source more gamepads, or corrects some that it knows. The file is in the form of SDL's
// gamecontrollerdb.txt, in UTF-8, or in UTF-16 with a byte-order mark. Lines for other platforms are passed over. A later
// mapping of a gamepad replaces an earlier one, and gamepads that are plugged in already get it too.
//
// A mistake loses only its field, or its line if the gamepad cannot be identified. All else is added. The error names
// the line of the first mistake.
func (d *Devices) AddMappings(file []byte) error {
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(file))
	if err != nil {
		return err
	}
	mappings, err := parseMappings(text, runtime.GOOS)
	d.mappings = append(d.mappings, mappings...)
	return err
}

// Mappings is for an input source. It returns the lines that [Devices.AddMappings] has accepted so far, in order and
// in the form that SDL reads. The caller must not change them.
func (d *Devices) Mappings() []string { return d.mappings }

// mappingPlatforms gives the GOOS of each platform that SDL names, in lower case. It is empty where games cannot run.
var mappingPlatforms = map[string]string{
	"windows": "windows", "linux": "linux", "mac os x": "darwin", "macos": "darwin", "android": "android", "ios": "ios",
	"freebsd": "freebsd", "netbsd": "netbsd", "openbsd": "openbsd",
	"tvos": "", "visionos": "", "winrt": "", "wingdk": "", "emscripten": "", "haiku": "",
}

var (
	// mappingControls are the fields whose value is one of the joystick's inputs.
	mappingControls = strings.Fields(`a b x y back guide start leftstick rightstick leftshoulder rightshoulder
		dpup dpdown dpleft dpright leftx lefty rightx righty lefttrigger righttrigger
		misc1 misc2 misc3 misc4 misc5 misc6 paddle1 paddle2 paddle3 paddle4 touchpad`)

	// mappingConditions are the fields that say when a mapping applies or what the gamepad is, which SDL interprets.
	mappingConditions = strings.Fields("crc hint type face sdk>= sdk<=")
)

// parseMappings returns the mappings for the operating system goos, without their mistakes, and an error for those.
func parseMappings(text, goos string) (mappings []string, first error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	badLines := 0
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, ", #")        // a comment after a mapping; a name may have a # of its own
		line = strings.Trim(line, " \t\u00a0\ufeff") // files that were joined have a byte-order mark inside
		if line == "" || line[0] == '#' {
			continue
		}
		mapping, err := parseMapping(line, goos)
		if mapping != "" {
			mappings = append(mappings, mapping)
		}
		if err != nil {
			badLines++
			first = cmp.Or(first, fmt.Errorf("line %d: %w", i+1, err))
		}
	}
	if badLines > 1 {
		first = fmt.Errorf("%w (%d lines have mistakes)", first, badLines)
	}
	return mappings, first
}

// parseMapping returns what can be used of one line, which may be nothing, and its first mistake.
func parseMapping(line, goos string) (mapping string, mistake error) {
	fields := strings.Split(line, ",")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	guid := strings.ToLower(fields[0])
	if !isMappingGUID(guid) {
		return "", fmt.Errorf("%.40q is not a gamepad's GUID; a mapping begins with 32 hexadecimal digits and a comma", fields[0])
	}
	if len(fields) < 3 {
		return "", errors.New("the mapping has no controls; after the GUID come a name and fields such as a:b0")
	}
	if isControl(splitField(fields[1])) {
		return "", fmt.Errorf("%q stands where the gamepad's name should be; put a name after the GUID", fields[1])
	}

	kept := []string{guid, fields[1]}
	controls := 0
	for _, field := range fields[2:] {
		name, value := splitField(field)
		switch {
		case field == "", value == "" && strings.HasSuffix(field, ":"): // tools write "guide:" for a missing button
		case name == "platform":
			system, known := mappingPlatforms[strings.ToLower(value)]
			if !known {
				return "", fmt.Errorf("no platform is called %.40q; use Windows, Linux or Mac OS X", value)
			}
			if system != goos {
				return "", nil
			}
		case slices.Contains(mappingConditions, name):
			kept = append(kept, name+":"+value)
		case isControl(name, value):
			kept = append(kept, name+":"+strings.ToLower(value))
			controls++
		default:
			mistake = cmp.Or(mistake, explainField(field))
		}
	}
	if controls == 0 {
		return "", cmp.Or(mistake, errors.New("the mapping has no controls, such as a:b0"))
	}
	return strings.Join(kept, ",") + ",", mistake
}

// splitField splits "name:value", and puts the name in lower case.
func splitField(field string) (name, value string) {
	name, value, _ = strings.Cut(field, ":")
	return strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
}

func explainField(field string) error {
	if name, _ := splitField(field); !isControlName(name) {
		return fmt.Errorf("%.40q names no control; the controls are %s", field, strings.Join(mappingControls, ", "))
	}
	return fmt.Errorf("%.40q gives no button, axis or hat; write them as b0, a1, -a1, a2~ or h0.4", field)
}

func isMappingGUID(guid string) bool {
	isHex := len(guid) == 32 && strings.Trim(guid, "0123456789abcdef") == ""
	return isHex || guid == "xinput" || guid == "hidapi" || guid == "default" // these stand for whole classes of device
}

// isControl reports whether a field gives a control one of the joystick's buttons, axes or hat directions.
func isControl(name, value string) bool {
	source := strings.TrimSuffix(withoutSign(strings.ToLower(value)), "~") // ~ inverts an axis
	if !isControlName(name) || source == "" {
		return false
	}
	if source[0] == 'h' {
		hat, direction, _ := strings.Cut(source[1:], ".")
		return isNumber(hat) && isNumber(direction)
	}
	return (source[0] == 'a' || source[0] == 'b') && isNumber(source[1:])
}

func isControlName(name string) bool { return slices.Contains(mappingControls, withoutSign(name)) }

// withoutSign drops the + or - that stands for half of an axis.
func withoutSign(text string) string {
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		return text[1:]
	}
	return text
}

func isNumber(text string) bool {
	return text != "" && len(text) <= 3 && strings.Trim(text, "0123456789") == ""
}
