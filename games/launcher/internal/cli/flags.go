package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"reflect"
	"strconv"
	"strings"
)

// Number is a flag that knows its range and whether it was given. It is always
// decimal, where package flag would read a seed of 010 as 8.
type Number struct {
	Value, Least, Most uint64
	Given              bool
}

// String is empty, so that -h shows no default. The flag's usage text describes it.
func (n *Number) String() string { return "" }

// Set implements [flag.Value].
func (n *Number) Set(text string) error {
	value, err := strconv.ParseUint(text, 10, 64)
	if err != nil || value < n.Least || value > n.Most {
		return fmt.Errorf("must be a whole number from %d to %d", n.Least, n.Most)
	}
	n.Value = value
	n.Given = true
	return nil
}

// ReadInDecimal makes every IntVar flag of the set decimal, as a [Number] is. Each flag's
// value stays a pointer to its variable, which [FlagOf] needs.
func ReadInDecimal(flags *flag.FlagSet) {
	// The type of an IntVar's value is private to package flag, so take it from a sample.
	var sample flag.FlagSet
	sample.Int("n", 0, "")
	intValue := reflect.TypeOf(sample.Lookup("n").Value)

	decimal := reflect.TypeFor[*decimalInt]()
	flags.VisitAll(func(f *flag.Flag) {
		value := reflect.ValueOf(f.Value)
		if value.Type() == intValue && value.CanConvert(decimal) {
			f.Value = value.Convert(decimal).Interface().(*decimalInt)
		}
	})
}

// decimalInt is an int flag that is always decimal. It allows a sign, and underscores as in 10_000.
type decimalInt int

func (d *decimalInt) String() string { return strconv.Itoa(int(*d)) }

func (d *decimalInt) Set(text string) error {
	n, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
	if errors.Is(err, strconv.ErrRange) {
		return errors.New("has too many digits")
	}
	if err != nil {
		return errors.New("must be a whole number, in plain digits")
	}
	*d = decimalInt(n)
	return nil
}

// FileName returns a function for [flag.FlagSet.Func] that stores the name of a file. It rejects a name that begins
// with a dash, because that usually means that the user forgot the name, and the text is the next flag.
func FileName(path *string) func(string) error {
	return func(text string) error {
		if text == "" || strings.HasPrefix(text, "-") {
			return errors.New("must be the name of a file")
		}
		*path = text
		return nil
	}
}

// HasPort reports whether an address has the form host:port, where the host may be empty.
func HasPort(address string) bool {
	_, port, err := net.SplitHostPort(address)
	if err != nil {
		return false
	}
	_, err = strconv.ParseUint(port, 10, 16)
	return err == nil
}

// Parse reads the arguments. Its error is [flag.ErrHelp] or a [UsageError].
func Parse(flags *flag.FlagSet, args []string) error {
	flags.SetOutput(io.Discard) // package flag would print every flag after each mistake
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return err
	case err != nil:
		return Usagef("%w; -h lists the flags", err)
	case flags.NArg() > 0:
		return Usagef("unexpected argument %q; -h lists the flags", flags.Arg(0))
	}
	return nil
}

// FlagOf returns the name of the flag on the command line that sets a variable, such as "-players", or "" if there is
// none. It relies on each built-in flag.Value of package flag being a pointer to its variable.
func FlagOf(flags *flag.FlagSet, variable any) (name string) {
	flags.Visit(func(f *flag.Flag) {
		value := reflect.ValueOf(f.Value)
		if value.Kind() == reflect.Pointer && value.UnsafePointer() == reflect.ValueOf(variable).UnsafePointer() {
			name = "-" + f.Name
		}
	})
	return name
}
