package aseprite

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
)

// numberedName matches the names that Aseprite gives to frames by default, as in "hero 3.aseprite".
var numberedName = regexp.MustCompile(`^(.* )(\d{1,5})\.\w+$`)

// splitName returns what comes before the number in a frame's name, and the number. The stem is empty if there is none.
func splitName(name string) (stem string, number int) {
	parts := numberedName.FindStringSubmatch(name)
	if parts == nil {
		return "", 0
	}
	number, _ = strconv.Atoi(parts[2]) // it is a few digits
	return parts[1], number
}

// restoreOrder sorts frames whose names differ only in their numbers. A tool that formats JSON may have reordered the
// keys of the hash layout, with frame 10 before frame 2.
func (r *reader) restoreOrder() {
	mixed := slices.ContainsFunc(r.frames, func(f frameJSON) bool { return f.stem != r.frames[0].stem })
	if !mixed {
		slices.SortStableFunc(r.frames, func(a, b frameJSON) int { return cmp.Compare(a.number, b.number) })
	}
}

// frameAfterGap returns the name of the first frame that follows a missing one, or "".
func (r *reader) frameAfterGap() string {
	for i, f := range r.frames[1:] {
		if f.stem == r.frames[i].stem && f.number > r.frames[i].number+1 {
			return f.Filename
		}
	}
	return ""
}
