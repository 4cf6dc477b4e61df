package deep_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// taggedField classifies a field that has the type of value, and a colonnade tag.
func taggedField(value any, tag string) deep.Field {
	field := reflect.StructField{Name: "F", Type: reflect.TypeOf(value), Tag: reflect.StructTag(fmt.Sprintf("colonnade:%q", tag))}
	return deep.Classify(reflect.StructOf([]reflect.StructField{field})).Fields[0]
}

func TestLimitsAreExactForEveryTypeOfNumber(t *testing.T) {
	for _, c := range []struct {
		ends  string
		value any
		want  string
	}{
		{"0.1,0.3", float32(0.1), "<nil>"},
		{"0.1, 0.3", float32(0.3), "<nil>"},
		{"0.1,1e6", float32(0.05), "must be from 0.1 to 1e+06, not 0.05"},
		{"0,1", math.NaN(), "must be from 0 to 1, not NaN"},
		{"0,1", math.Inf(1), "must be from 0 to 1, not +Inf"},
		{"-128,-1", int8(-128), "<nil>"},
		{"010,1e6", 9, "must be from 10 to 1000000, not 9"},
		{"1,8_000_000", uintptr(8e6), "<nil>"},
		{"0,9007199254740992", int64(1<<53 + 1), "must be from 0 to 9007199254740992, not 9007199254740993"},
		{"1,18446744073709551615", uint64(math.MaxUint64), "<nil>"},
		{"0,1e9", time.Minute, "must be from 0 to 1000000000, not 60000000000"},
	} {
		field := taggedField(c.value, "limits="+c.ends)
		if field.TagError != nil {
			t.Fatal(field.TagError)
		}
		if got := fmt.Sprint(field.Limits.Check(reflect.ValueOf(c.value))); got != c.want {
			t.Errorf("%v in %s gives %q, want %q", c.value, c.ends, got, c.want)
		}
	}
}

func TestLimitsThatMeanNothingAreAnError(t *testing.T) {
	type chain struct{ Next *chain }
	for _, c := range []struct {
		tag   string
		value any
		want  string
	}{
		{"limits", 0, "unknown tag"},
		{"limits=", 0, "not two numbers"},
		{"limits=1,2,added", 0, "not two numbers"},
		{"limits=1,many", 0.0, `"many", which is no finite number of type float64`},
		{"limits=nan,1", 0.0, "no finite number"},
		{"limits=0,1e39", float32(0), "no finite number"},
		{"limits=0.5,2", 0, "type int"},
		{"limits=0,256", []uint8{}, "type uint8"},
		{"limits=-1,1", uint(0), "type uint"},
		{"limits=2,1", 0, "the first is above the second"},
		{"limits=0,1", "", "string has no numbers"},
		{"limits=0,1", map[int]bool{}, "no numbers"},
		{"limits=0,1", time.Time{}, "no numbers"},
		{"limits=0,1", chain{}, "no numbers"},
		{"aded,limits=0,1", 0, `unknown tag "aded"`},
	} {
		if err := taggedField(c.value, c.tag).TagError; err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %T gives %v, want %q", c.tag, c.value, err, c.want)
		}
	}
}

func TestLimitsMayFollowAnotherWord(t *testing.T) {
	if f := taggedField(0, "transient,limits=0,1"); !f.Transient || f.Limits == nil || f.TagError != nil {
		t.Errorf("the field is %+v", f)
	}
}
