package source

import (
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// Sorted sorts properties in place, and keeps the last of any that share a name. It returns nil if there are none.
func Sorted(properties []mapfile.Property) mapfile.Properties {
	if len(properties) == 0 {
		return nil
	}
	slices.Reverse(properties)
	slices.SortStableFunc(properties, func(a, b mapfile.Property) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(properties, func(a, b mapfile.Property) bool { return a.Name == b.Name })
}
