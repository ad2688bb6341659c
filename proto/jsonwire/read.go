// Package jsonwire is the only package that touches json-iterator. That library is lax, so its input is checked
// with the standard library first.
package jsonwire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	jsoniter "github.com/json-iterator/go"
)

var codec = jsoniter.Config{CaseSensitive: true, SortMapKeys: true}.Froze()

// Raw is a JSON value that has not been decoded.
type Raw = json.RawMessage

// Iterator walks a value by hand, for decoders on the hot path. Its integer readers wrap silently: read floats.
type Iterator = jsoniter.Iterator

// The kinds of value that Iterator.WhatIsNext tells apart.
const (
	String = jsoniter.StringValue
	Number = jsoniter.NumberValue
	Null   = jsoniter.NilValue
	Bool   = jsoniter.BoolValue
	Array  = jsoniter.ArrayValue
	Object = jsoniter.ObjectValue
)

var errNotUTF8 = errors.New("not UTF-8")

// Check returns nil if data is exactly one JSON value in UTF-8.
func Check(data []byte) error {
	if !utf8.Valid(data) {
		return errNotUTF8
	}
	if json.Valid(data) {
		return nil
	}
	err := json.Unmarshal(data, new(Raw))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok || syntax.Offset == 0 {
		return fmt.Errorf("not JSON: %w", err)
	}
	// The text before the fault shows which field it is in.
	before := data[:syntax.Offset]
	near := strings.Join(strings.Fields(strings.ToValidUTF8(string(before[max(0, len(before)-60):]), "")), " ")
	return fmt.Errorf("not JSON: %w, in line %d at: %s", err, 1+bytes.Count(before, []byte("\n")), strings.Map(printable, near))
}

func printable(r rune) rune {
	if unicode.IsPrint(r) {
		return r
	}
	return '?'
}

// NewIterator returns an iterator to reuse with Open.
func NewIterator() *Iterator { return jsoniter.NewIterator(codec) }

// Open checks a bot's reply and points the iterator at it. Its error ends up in replays, so it holds none of the
// library's wording, which a later Go may change.
func Open(it *Iterator, reply []byte) error {
	it.ResetBytes(reply)
	it.Error = nil
	switch {
	case !utf8.Valid(reply):
		return errNotUTF8
	case !json.Valid(reply):
		return fmt.Errorf("not JSON: %+.100q", reply)
	}
	return nil
}

// Skip passes over any value. The iterator's own Skip refuses a number that overflows.
func Skip(it *Iterator) bool {
	switch it.WhatIsNext() {
	case Number:
		it.ReadNumber()
	case Array:
		it.ReadArrayCB(Skip)
	case Object:
		it.ReadObjectCB(func(it *Iterator, _ string) bool { return Skip(it) })
	default:
		it.Skip()
	}
	return true
}

// Unmarshal decodes data that a logic or a judger wrote, ignoring unknown keys. Check a bot's bytes first.
func Unmarshal(data []byte, into any) error {
	err := codec.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	// The standard library is better at saying what is wrong.
	return cmp.Or(Check(data), wrongType("", json.Unmarshal(data, into)), err)
}
