package aseprite

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A tag's from and to count the frames of the sprite, and not those of the sheet. The two differ after an export with
// Split Tags or Ignore Empty, of which only the frames' names tell.

// tagJSON is a tag as it is exported.
type tagJSON struct {
	Name      string
	From, To  int32
	Direction string
	Repeat    json.Number // written as a string

	offset int // in the file
}

func (t tagJSON) count() int { return int(t.To) - int(t.From) + 1 }

// readTags makes a clip of each tag, and one of all the frames.
func (r *reader) readTags(list gjson.Result) error {
	var tags []tagJSON
	err := r.each(list, "tag", func(_ string, element gjson.Result) error {
		tags = append(tags, tagJSON{offset: element.Index})
		return decode(element, &tags[len(tags)-1])
	})
	if err != nil {
		return err
	}

	const remedy = "export all the frames, without Ignore Empty"
	if split, ok := r.splitTags(tags); ok {
		tags = split
	} else if gap := r.frameAfterGap(); gap != "" && len(tags) > 0 {
		return r.at(list.Index, fmt.Errorf("the frame before %q was left out, so the tags do not fit; %s", gap, remedy))
	}

	s := &r.sheet
	s.clips = []clip{newClip("", s.frames, frameRange(0, len(s.frames)-1), false, 0)}
	taken := map[string]bool{"": true}
	total := 0
	for _, tag := range tags {
		total += tag.count()
		switch {
		case taken[tag.Name]:
			err = fmt.Errorf("the tag's name %q is empty, or is that of another tag; rename it", tag.Name)
		case tag.From < 0 || tag.From > tag.To || int(tag.To) >= len(s.frames):
			err = fmt.Errorf("tag %q has the frames %d to %d, but the sheet has 0 to %d; %s", tag.Name, tag.From, tag.To, len(s.frames)-1, remedy)
		case total > maxTagFrames:
			err = fmt.Errorf("the tags are over the limit of %d frames in all", maxTagFrames)
		default:
			err = r.addClip(tag)
		}
		if err != nil {
			return r.at(tag.offset, err)
		}
		taken[tag.Name] = true
	}
	slices.SortFunc(s.clips, func(a, b clip) int { return strings.Compare(a.name, b.name) })
	return nil
}

// splitTags returns the tags with the sheet's own numbers, if it was exported with Split Tags. The sheet then has each
// tag's frames in turn, with names such as "hero #run 0.aseprite".
func (r *reader) splitTags(tags []tagJSON) ([]tagJSON, bool) {
	split := slices.Clone(tags)
	next := 0
	for i, tag := range tags {
		end := next + tag.count()
		if end <= next || end > len(r.frames) || !strings.Contains(r.frames[next].Filename, " #"+tag.Name) {
			return nil, false
		}
		split[i].From = int32(next)
		split[i].To = int32(end - 1)
		next = end
	}
	return split, next == len(r.frames)
}

func frameRange(from, to int) []int {
	order := make([]int, to-from+1)
	for i := range order {
		order[i] = from + i
	}
	return order
}

func (r *reader) addClip(tag tagJSON) error {
	repeats := 0
	if tag.Repeat != "" {
		count, err := strconv.ParseUint(tag.Repeat.String(), 10, 16)
		if err != nil {
			return fmt.Errorf("tag %q repeats %.20s times, which is not a whole number up to %d", tag.Name, tag.Repeat, maxNumber)
		}
		repeats = int(count)
	}
	order := frameRange(int(tag.From), int(tag.To))
	switch tag.Direction {
	case "", "forward", "pingpong":
	case "reverse", "pingpong_reverse":
		slices.Reverse(order)
	default:
		return fmt.Errorf("tag %q has the direction %.20q, which is not forward, reverse, pingpong or pingpong_reverse", tag.Name, tag.Direction)
	}
	pingPong := strings.HasPrefix(tag.Direction, "pingpong")
	r.sheet.clips = append(r.sheet.clips, newClip(tag.Name, r.sheet.frames, order, pingPong, repeats))
	return nil
}
