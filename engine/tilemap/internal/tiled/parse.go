package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/engine/tilemap/internal/source"
)

// maxEquals limits the equals signs from one XML tag to the next, and so a tag's attributes. Package xml allocates all of
// those before the budget can count them.
const maxEquals = 1 << 16

var (
	errTooDeep = fmt.Errorf("the file's nesting is %w of %d levels", source.ErrLimit, maxNesting)
	errTooWide = fmt.Errorf("a tag with its text is %w of %d equals signs", source.ErrLimit, maxEquals)
)

// parse returns a file's tree, or an error and its line. The content says which form the file has, and not the name.
func parse(content []byte, budget *source.Budget) (root node, line int, err error) {
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	start := bytes.TrimSpace(content)
	switch {
	case len(start) == 0:
		return root, 0, errors.New("the file is empty")
	case !utf8.Valid(content):
		return root, 0, errors.New("the file is not UTF-8; save it from Tiled again")
	case start[0] == '<':
		return parseXML(content, budget)
	case start[0] == '{':
		return parseJSON(content, budget)
	}
	return root, 1, errors.New("the file is neither XML nor a JSON object")
}

// siblings holds the children of the nodes that are still open, so that each node gets a slice of the exact size.
type siblings []node

// cut removes and returns the nodes from first on.
func (s *siblings) cut(first int) []node {
	children := slices.Clone((*s)[first:])
	*s = (*s)[:first]
	return children
}

type xmlParser struct {
	*xml.Decoder
	budget *source.Budget
	open   siblings
}

func parseXML(content []byte, budget *source.Budget) (node, int, error) {
	if line := lineOfWideTag(content); line > 0 {
		return node{}, line, errTooWide
	}
	p := xmlParser{Decoder: xml.NewDecoder(bytes.NewReader(content)), budget: budget}
	var root node
	for {
		line, _ := p.InputPos()
		token, err := p.Token()
		if start, ok := token.(xml.StartElement); ok {
			if root.name != "" {
				return root, line, fmt.Errorf("<%s> follows the end of <%s>", start.Name.Local, root.name)
			}
			root, err = p.element(start, line, 1)
		}
		if errors.Is(err, io.EOF) {
			return root, 0, nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return root, syntax.Line, fmt.Errorf("bad XML: %s", syntax.Msg)
		}
		if err != nil {
			line, _ = p.InputPos()
			return root, line, err
		}
	}
}

// lineOfWideTag returns the line of the first tag that is over maxEquals, or 0.
func lineOfWideTag(content []byte) int {
	offset := 0
	for tag := range bytes.SplitSeq(content, []byte("<")) {
		if len(tag) > maxEquals && bytes.Count(tag, []byte("=")) > maxEquals {
			return 1 + bytes.Count(content[:offset], []byte("\n"))
		}
		offset += len(tag) + 1
	}
	return 0
}

// element reads the rest of an element.
func (p *xmlParser) element(start xml.StartElement, line, depth int) (node, error) {
	n := node{name: start.Name.Local, line: int32(line)}
	if depth > maxNesting {
		return n, errTooDeep
	}
	if err := p.budget.Take(source.Values, 1+len(start.Attr)); err != nil {
		return n, err
	}
	first := len(p.open)
	for _, attribute := range start.Attr {
		p.open = append(p.open, node{name: attribute.Name.Local, text: attribute.Value, line: n.line, kind: stringValue})
	}
	holdsCells := n.name == "data" || n.name == "chunk"
	holdsText := holdsCells || n.name == "text" || n.name == "property" || n.name == "item"
	var text strings.Builder
	listed := false // whether a cell has come as an element
	for {
		line, _ := p.InputPos()
		token, err := p.Token()
		switch token := token.(type) {
		case xml.CharData:
			if holdsText && !listed {
				text.Write(token)
			}
		case xml.EndElement:
			n.text = text.String()
			n.children = p.open.cut(first)
			return n, nil
		case xml.StartElement:
			if holdsCells && token.Name.Local == "tile" {
				if listed {
					text.WriteByte(',')
				}
				listed = true
				text.WriteString(gidOf(token))
				err = p.skip(depth + 1)
			} else {
				var child node
				child, err = p.element(token, line, depth+1)
				p.open = append(p.open, child)
			}
		}
		if err != nil {
			return n, err
		}
	}
}

// skip drops the rest of an element. Unlike the decoder's Skip, it keeps to the limit on nesting.
func (p *xmlParser) skip(depth int) error {
	for inner := depth; inner >= depth; {
		token, err := p.Token()
		if err != nil {
			return err
		}
		switch token.(type) {
		case xml.StartElement:
			inner++
		case xml.EndElement:
			inner--
		}
		if inner > maxNesting {
			return errTooDeep
		}
	}
	return nil
}

func gidOf(tile xml.StartElement) string {
	for _, attribute := range tile.Attr {
		if attribute.Name.Local == "gid" {
			return cmp.Or(attribute.Value, "0")
		}
	}
	return "0"
}

type jsonParser struct {
	*json.Decoder
	budget *source.Budget
	open   siblings

	content []byte
	offset  int // where the latest value starts
	line    int // of offset
}

func parseJSON(content []byte, budget *source.Budget) (node, int, error) {
	p := jsonParser{Decoder: json.NewDecoder(bytes.NewReader(content)), budget: budget, content: content, line: 1}
	p.UseNumber()
	err := p.value("", 1, false)
	if err == nil && len(bytes.TrimSpace(content[p.InputOffset():])) == 0 {
		return p.open[0], 0, nil
	}
	if errors.Is(err, source.ErrLimit) {
		return node{}, p.line, err
	}
	// A Decoder that is read by tokens does not know its errors' offsets.
	whole := json.Unmarshal(content, &struct{}{})
	if syntax, ok := errors.AsType[*json.SyntaxError](whole); ok {
		p.line = 1 + bytes.Count(content[:max(syntax.Offset-1, 0)], []byte("\n"))
	}
	return node{}, p.line, fmt.Errorf("bad JSON: %w", cmp.Or(whole, err))
}

// peek moves offset and line to the next value, and returns that value's first byte.
func (p *jsonParser) peek() byte {
	rest := bytes.TrimLeft(p.content[p.InputOffset():], " \t\r\n:,")
	next := len(p.content) - len(rest)
	p.line += bytes.Count(p.content[p.offset:next], []byte("\n"))
	p.offset = next
	if len(rest) == 0 {
		return 0
	}
	return rest[0]
}

// value reads a value, and appends it to p.open unless it is null. Inside properties, names are the user's own.
func (p *jsonParser) value(name string, depth int, inProperties bool) error {
	first := p.peek()
	n := node{name: name, line: int32(p.line)}
	if depth > maxNesting {
		return errTooDeep
	}
	if err := p.budget.Take(source.Values, 1); err != nil {
		return err
	}
	if name == "data" && first == '[' && !inProperties {
		return p.cells(n)
	}
	token, err := p.Token()
	switch token := token.(type) {
	case nil:
		return err
	case string:
		n.kind = stringValue
		n.text = token
	case json.Number:
		n.kind = numberValue
		n.text = string(token)
	case bool:
		n.kind = boolValue
		n.text = strconv.FormatBool(token)
	case json.Delim:
		n.kind = jsonArray
		if token == '{' {
			n.kind = jsonObject
		}
		n.children, err = p.children(n.kind, depth, inProperties || strings.HasSuffix(name, "properties"))
	}
	p.open = append(p.open, n)
	return err
}

// children reads the rest of an object or an array.
func (p *jsonParser) children(of kind, depth int, inProperties bool) ([]node, error) {
	first := len(p.open)
	for p.More() {
		var name string
		if of == jsonObject {
			key, err := p.Token()
			if err != nil {
				return nil, err
			}
			name, _ = key.(string)
		}
		if err := p.value(name, depth+1, inProperties); err != nil {
			return nil, err
		}
	}
	_, err := p.Token()
	return p.open.cut(first), err
}

// cells reads an array of cells as one node, whose text is what stands between the brackets.
func (p *jsonParser) cells(n node) error {
	if err := p.Decode(&skipped{}); err != nil {
		return err
	}
	n.kind = jsonArray
	n.text = string(p.content[p.offset+1 : p.InputOffset()-1])
	p.open = append(p.open, n)
	return nil
}

// skipped takes any JSON value, and keeps none of it.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
