package render

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unsafe"

	"github.com/colonnade-engine/colonnade/engine"
)

// maxNumberWidth is the greatest width in a format. A greater one is a slip, and could exhaust the memory.
const maxNumberWidth = 1000

// Numbers is [Pen.Text] for a text with whole numbers in it, such as a score or a clock. It builds the text without
// allocating, which fmt.Sprintf cannot.
//
// In format, %d stands for the next number, %02d for one that is padded with zeros to a width, here 2, and %% for a
// percent sign. Numbers panics at any other verb, and unless there is one number for each verb.
//
//	hud.Numbers("Time %d:%02d", at, style, seconds/60, seconds%60)
func (p Pen) Numbers(format string, at engine.Vec2, style TextStyle, numbers ...int) {
	text, err := appendNumbers((*p.canvas.spelling)[:0], format, numbers)
	if err != nil {
		panic("render: Numbers: the format " + strconv.Quote(format) + " " + err.Error()) // fmt would move every format to the heap
	}
	*p.canvas.spelling = text
	p.Text(unsafe.String(unsafe.SliceData(text), len(text)), at, style) // sound because the cache of layouts keeps no string that it is given
}

// appendNumbers appends format to text, with numbers in place of its verbs. An error completes a sentence about the format.
func appendNumbers(text []byte, format string, numbers []int) ([]byte, error) {
	verbs := 0
	for {
		literal, rest, found := strings.Cut(format, "%")
		text = append(text, literal...)
		if !found {
			break
		}
		if strings.HasPrefix(rest, "%") {
			text = append(text, '%')
			format = rest[1:]
			continue
		}

		width, length, err := parseVerb(rest)
		if err != nil {
			return nil, err
		}
		if verbs < len(numbers) {
			text = appendPadded(text, numbers[verbs], width)
		}
		verbs++
		format = rest[length:]
	}
	if verbs != len(numbers) {
		return nil, fmt.Errorf("needs a number for each %%d: it has %d, and was given %d", verbs, len(numbers))
	}
	return text, nil
}

// parseVerb reads the verb that follows a percent sign. It returns the verb's width, and its length in bytes.
func parseVerb(verb string) (width, length int, err error) {
	padded := strings.HasPrefix(verb, "0")
	for padded && length < len(verb) && '0' <= verb[length] && verb[length] <= '9' {
		width = 10*width + int(verb[length]-'0')
		length++
		if width > maxNumberWidth {
			return 0, 0, fmt.Errorf("has a width over %d; use a smaller one", maxNumberWidth)
		}
	}
	if !strings.HasPrefix(verb[length:], "d") {
		return 0, 0, errors.New("has a verb other than %d, %02d with any width, and %%; for other values, use Text and fmt.Sprintf")
	}
	return width, length + 1, nil
}

// appendPadded appends n, with zeros before its digits. Its sign counts towards the width, as it does in package fmt.
func appendPadded(text []byte, n, width int) []byte {
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	zeros := width - len(digits)
	if n < 0 {
		text = append(text, '-')
		digits = digits[1:]
	}
	for range zeros {
		text = append(text, '0')
	}
	return append(text, digits...)
}
