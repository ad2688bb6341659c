package rabbitwire

import (
	"encoding/json"

	"github.com/warren-judge/warren/proto/jsonwire"
)

// cursor walks a reply. A usual reply holds only plain strings and numbers, which it checks as it goes. The first
// value of any other kind has the whole reply checked by the library, at several times the cost.
type cursor struct {
	data    []byte
	at      int
	checked bool
}

func (c *cursor) atEnd() bool {
	for ; c.at < len(c.data); c.at++ {
		if b := c.data[c.at]; b != ' ' && b != '\n' && b != '\t' && b != '\r' {
			return false
		}
	}
	return true
}

// take consumes the mark if it comes next.
func (c *cursor) take(mark byte) bool {
	if c.atEnd() || c.data[c.at] != mark {
		return false
	}
	c.at++
	return true
}

// value consumes the next value and returns its text, or nil if the reply is not JSON.
func (c *cursor) value() []byte {
	if c.atEnd() {
		return nil
	}
	rest := c.data[c.at:]
	length := plainLength(rest)
	if length == 0 {
		if !c.checked && jsonwire.Check(c.data) != nil {
			return nil
		}
		c.checked = true
		length = valueLength(rest)
	}
	c.at += length
	return rest[:length]
}

// plainLength measures a leading number, or an ASCII string with no escapes. It is 0 for anything else.
func plainLength(text []byte) int {
	if text[0] != '"' {
		if length := numberLength(text); length > 0 && json.Valid(text[:length]) {
			return length
		}
		return 0
	}
	for i, b := range text[1:] {
		if b == '"' {
			return i + 2
		}
		if b < ' ' || b > '~' || b == '\\' {
			break
		}
	}
	return 0
}

// numberLength counts the leading bytes that a decimal number can have.
func numberLength(text []byte) int {
	for i, b := range text {
		if (b < '0' || b > '9') && b != '.' && b != '-' && b != '+' && b != 'e' && b != 'E' {
			return i
		}
	}
	return len(text)
}

// valueLength measures the leading value of valid JSON.
func valueLength(text []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case quoted:
		case depth == 0 && (b <= ' ' || b == ',' || b == ':' || b == ']' || b == '}'):
			return i
		case b == '[' || b == '{':
			depth++
		case b == ']' || b == '}':
			depth--
		}
	}
	return len(text)
}

// unquote returns the text of a value that the cursor gave, if it is a string.
func unquote(value []byte) (text []byte, isString bool) {
	if len(value) == 0 || value[0] != '"' {
		return nil, false
	}
	if plainLength(value) > 0 {
		return value[1 : len(value)-1], true
	}
	var decoded string
	err := json.Unmarshal(value, &decoded)
	return []byte(decoded), err == nil
}
