package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// The limits of a header key, a frame or the result. The number of frames has none, since they are streamed.
const (
	MaxValueBytes = 8 << 20
	MaxDepth      = 64
)

// scanner splits a stream into JSON values without decoding them. It follows only strings and brackets, which makes
// it several times faster than a validating decoder.
type scanner struct {
	source io.Reader
	// buffer[position:] has been read from the source and not yet consumed.
	buffer   []byte
	position int
	// members holds where each member of the last value begins, or the space before it.
	members []int
}

// fill reads more. It keeps the unconsumed bytes, though not at the same position.
func (s *scanner) fill() error {
	kept := copy(s.buffer, s.buffer[s.position:])
	s.buffer, s.position = slices.Grow(s.buffer[:kept], 64<<10), 0
	n, err := io.ReadAtLeast(s.source, s.buffer[kept:cap(s.buffer)], 1)
	s.buffer = s.buffer[:kept+n]
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCut
	}
	return err
}

const space = " \t\r\n"

// peek skips white space and returns the next byte.
func (s *scanner) peek() (byte, error) {
	for {
		for ; s.position < len(s.buffer); s.position++ {
			if c := s.buffer[s.position]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
				return c, nil
			}
		}
		if err := s.fill(); err != nil {
			return 0, err
		}
	}
}

func (s *scanner) expect(want byte) error {
	got, err := s.peek()
	if err != nil {
		return err
	}
	if got != want {
		return fmt.Errorf("found %q in place of %q", got, want)
	}
	s.position++
	return nil
}

// more moves to the next member of a list or an object, or past its closing bracket.
func (s *scanner) more(first bool, closing byte) (bool, error) {
	next, err := s.peek()
	switch {
	case err != nil:
		return false, err
	case next == closing:
		s.position++
		return false, nil
	case first:
		return true, nil
	}
	return true, s.expect(',')
}

// key reads the name of an object's member, and the colon.
func (s *scanner) key() (string, error) {
	raw, err := s.value()
	if err != nil {
		return "", err
	}
	var name string
	if raw[0] != '"' || json.Unmarshal(raw, &name) != nil {
		return "", fmt.Errorf("found %.20q in place of a key", raw)
	}
	return name, s.expect(':')
}

// value returns the next value, which is never empty and is valid until the scanner's next call.
func (s *scanner) value() ([]byte, error) {
	if _, err := s.peek(); err != nil {
		return nil, err
	}
	s.members = append(s.members[:0], 1)
	var progress cursor
	for {
		data := s.buffer[s.position:]
		switch ended := s.advance(&progress, data); {
		case progress.depth > MaxDepth:
			return nil, fmt.Errorf("a value is nested more than %d deep", MaxDepth)
		case progress.length > MaxValueBytes:
			return nil, fmt.Errorf("a value is longer than %d MB", MaxValueBytes>>20)
		case ended && progress.length == 0:
			return nil, fmt.Errorf("found %q in place of a value", data[0])
		case ended:
			s.position += progress.length
			return data[:progress.length], nil
		}
		if err := s.fill(); errors.Is(err, ErrCut) {
			return nil, cutOrDamaged(s.buffer)
		} else if err != nil {
			return nil, err
		}
	}
}

// cursor is how far a value has been scanned.
type cursor struct {
	length, depth int
	inString      bool
}

var structural = [256]bool{'"': true, ',': true, '{': true, '}': true, '[': true, ']': true}

// advance scans on through data, which starts with the value, and reports whether there is no more to scan.
func (s *scanner) advance(at *cursor, data []byte) bool {
	i := at.length
	defer func() { at.length = i }()
	for i < len(data) {
		if at.inString {
			if i, at.inString = skipString(data, i); !at.inString && at.depth == 0 {
				return true
			}
			continue
		}
		c := data[i]
		if !structural[c] {
			i++
			continue
		}
		switch {
		case c == '"':
			at.inString = true
		case c == '{' || c == '[':
			if at.depth++; at.depth > MaxDepth {
				return true
			}
		case at.depth == 0:
			return true
		case c != ',':
			if at.depth--; at.depth == 0 {
				i++
				return true
			}
		case at.depth == 1:
			s.members = append(s.members, i+1)
		}
		i++
	}
	return false
}

// skipString returns the index after the closing quote. Where data ends first, it returns where to go on.
func skipString(data []byte, i int) (next int, open bool) {
	for ; i < len(data); i++ {
		switch data[i] {
		case '"':
			return i + 1, false
		case '\\':
			i++
		}
	}
	return i, true
}

// cutOrDamaged tells the start of a value from text that ran to the end because a quote or a bracket is missing.
func cutOrDamaged(rest []byte) error {
	err := json.NewDecoder(bytes.NewReader(rest)).Decode(new(json.RawMessage))
	if _, damaged := errors.AsType[*json.SyntaxError](err); damaged {
		return err
	}
	return ErrCut
}

// member returns the named member of object, which is the last value, or nil.
func (s *scanner) member(object []byte, quotedName string) []byte {
	end := len(object) - 1
	for _, start := range slices.Backward(s.members) {
		if rest, ok := bytes.CutPrefix(bytes.TrimLeft(object[start:end], space), []byte(quotedName)); ok {
			return bytes.TrimPrefix(bytes.TrimLeft(rest, space), []byte(":"))
		}
		end = start - 1
	}
	return nil
}

// appendWholeNumbers appends JSON with 3 in place of each 3.0, which is how some tools save a whole number again.
func appendWholeNumbers(dst, text []byte) []byte {
	copied := 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '"':
			i, _ = skipString(text, i+1)
			i--
		case text[i] == '.' && bytes.HasPrefix(text[i:], []byte(".0")) && (i+2 == len(text) || text[i+2] <= ' ' || structural[text[i+2]]):
			dst, copied = append(dst, text[copied:i]...), i+2
		}
	}
	return append(dst, text[copied:]...)
}
