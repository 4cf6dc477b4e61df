package input

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	someGUID    = "03000000aabb0000ccdd000010010000"
	someMapping = someGUID + ",Pad #2 «é»,a:b0,-leftx:h0.8,righty:a3~,lefttrigger:+a2,"
)

func TestMappingsAsPeopleSaveThem(t *testing.T) {
	plain := "# Pads\n\n" + someMapping + "\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"plain":         plain,
		"Windows":       "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"old Mac":       strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16":        utf16,
		"two joined":    "# One\n\ufeff" + someMapping,
		"no last comma": strings.TrimSuffix(someMapping, ","),
		"spaces":        " \t" + strings.NewReplacer(",", " , ", ":", ": ").Replace(someMapping),
		"capitals":      strings.NewReplacer("aabb", "AABB", "a:b0", "A:B0").Replace(someMapping),
		"empty fields":  someMapping + "guide:,,",
		"a comment":     someMapping + " # from the forum, I think",
	} {
		var d Devices
		if err := d.AddMappings([]byte(text)); err != nil || !slices.Equal(d.Mappings(), []string{someMapping}) {
			t.Errorf("%s: got %q and %v", name, d.Mappings(), err)
		}
	}
}

func TestOnlyThisPlatformsMappingsAreUsedOrChecked(t *testing.T) {
	text := "xinput,W,oops:b1,a:b0,platform:Windows,\n" +
		someGUID + ",M,platform:Mac OS X,a:b1,\n" +
		someGUID + ",L,a:b2,crc:12ab,hint:!SOME_HINT:=1,platform:linux"
	for goos, want := range map[string][]string{
		"darwin": {someGUID + ",M,a:b1,"}, "linux": {someGUID + ",L,a:b2,crc:12ab,hint:!SOME_HINT:=1,"}, "js": nil,
	} {
		if got, err := parseMappings(text, goos); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v", goos, got, err)
		}
	}
}

func TestAMistakeIsNamedByItsLineAndLosesLittle(t *testing.T) {
	const start = someGUID + ",P,"
	for line, c := range map[string]struct{ says, kept string }{
		"<!DOCTYPE html>":                {`"<!DOCTYPE html>" is not a gamepad's GUID`, ""},
		start[1:] + "a:b0":               {"32 hexadecimal digits", ""},
		someGUID:                         {"no controls", ""},
		start + "platform:Linux,":        {"no controls", ""},
		someGUID + ",a:b0,b:b1":          {"put a name", ""},
		start + "a:b0,platform:Linx":     {`"Linx"`, ""},
		start + "a:b0,leftshulder:b4":    {`"leftshulder:b4" names no control`, start + "a:b0,"},
		start + "a:0,b:b1":               {`"a:0" gives no button`, start + "b:b1,"},
		start + "a:b0,dpup:h0":           {`"dpup:h0"`, start + "a:b0,"},
		start + "a:b0,b:b1 x:b2":         {`"b:b1 x:b2"`, start + "a:b0,"},
		start + "a:b0,start":             {`"start"`, start + "a:b0,"},
		start + "a:b0,leftx:a9999999999": {`"leftx:a9999999999"`, start + "a:b0,"},
	} {
		got, err := parseMappings("# one\r\n"+someMapping+"\r\n"+line+"\r\n", "linux")
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got the error %v", line, err)
		}
		if strings.Join(got, "") != someMapping+c.kept {
			t.Errorf("%s: kept %q", line, got)
		}
	}
	if _, err := parseMappings("one\ntwo\nthree", "linux"); err == nil || !strings.HasSuffix(err.Error(), "(3 lines have mistakes)") {
		t.Errorf("got %v", err)
	}
}
