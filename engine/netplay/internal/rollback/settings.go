package rollback

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// table is a TOML table, as the library decodes it.
type table = map[string]any

// settingsMismatch returns an error that names a difference between the host's and a guest's game settings, or nil. It
// compares TOML by key and value, and any other text by line.
func settingsMismatch(host, guest string) error {
	if host == guest {
		return nil
	}
	var hostTable, guestTable table
	parsed := toml.Unmarshal([]byte(host), &hostTable) == nil && toml.Unmarshal([]byte(guest), &guestTable) == nil
	// Text without a key, such as "#ff0000", is TOML only by accident.
	if !parsed || len(hostTable)+len(guestTable) == 0 {
		ours, theirs := firstDifference(strings.Split(host, "\n"), strings.Split(guest, "\n"))
		return fmt.Errorf("the settings differ: the host has %s where the guest has %s", ours, theirs)
	}

	var diff settingsDiff
	diff.compareTables("", hostTable, guestTable)
	switch {
	case diff.missing != "": // the likely cause of any other difference
		return fmt.Errorf("the versions of the game differ: %s", diff.missing)
	case diff.changed != "":
		return fmt.Errorf("the settings differ: %s", diff.changed)
	}
	return nil
}

// settingsDiff describes the first key that one side lacks, and the first whose values differ.
type settingsDiff struct{ missing, changed string }

func (d *settingsDiff) compareTables(prefix string, host, guest table) {
	d.findMissing("host", prefix, host, guest)
	d.findMissing("guest", prefix, guest, host)
	for _, key := range slices.Sorted(maps.Keys(host)) {
		if other, ok := guest[key]; ok {
			d.compareValues(prefix+key, host[key], other)
		}
	}
}

// findMissing notes the first key of own that other lacks.
func (d *settingsDiff) findMissing(side, prefix string, own, other table) {
	for _, key := range slices.Sorted(maps.Keys(own)) {
		if _, ok := other[key]; !ok && d.missing == "" {
			d.missing = fmt.Sprintf("only the %s has the setting %.150s", side, prefix+key)
		}
	}
}

func (d *settingsDiff) compareValues(key string, host, guest any) {
	switch host := host.(type) {
	case table:
		if guest, ok := guest.(table); ok {
			d.compareTables(key+".", host, guest)
			return
		}
	case []any:
		if guest, ok := guest.([]any); ok && len(guest) == len(host) {
			for i := range host {
				d.compareValues(fmt.Sprintf("%s[%d]", key, i), host[i], guest[i])
			}
			return
		}
	}
	// Values are compared as text, in which NaN equals itself.
	ours := formatValue(host)
	theirs := formatValue(guest)
	if ours != theirs && d.changed == "" {
		d.changed = fmt.Sprintf("%.150s is %.100s on the host and %.100s on the guest", key, ours, theirs)
	}
}

// formatValue writes a value as TOML, on one line.
func formatValue(value any) string {
	var line strings.Builder
	if err := toml.NewEncoder(&line).SetTablesInline(true).Encode(table{"v": value}); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(strings.TrimPrefix(line.String(), "v = "))
}
