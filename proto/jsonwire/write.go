package jsonwire

import (
	"math"
	"strconv"
	"unicode/utf8"
)

// Marshal encodes a value away from the hot path. NaN and infinities are errors.
func Marshal(value any) ([]byte, error) { return codec.Marshal(value) }

// AppendInt appends a whole number.
func AppendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

// AppendInts appends a list of whole numbers.
func AppendInts(dst []byte, list []int) []byte {
	dst = append(dst, '[')
	for i, n := range list {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = AppendInt(dst, n)
	}
	return append(dst, ']')
}

// AppendFloat appends a finite number as JavaScript prints it: the shortest text that reads back exactly, whole
// numbers without a point, and an exponent below 1e-6 and from 1e21.
func AppendFloat(dst []byte, x float64) []byte {
	size := math.Abs(x)
	if size < 1e15 && x == math.Trunc(x) {
		return strconv.AppendInt(dst, int64(x), 10)
	}
	if size < 1e-6 || size >= 1e21 {
		return strconv.AppendFloat(dst, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// AppendString appends text as a JSON string, with U+FFFD for each byte that is not UTF-8.
func AppendString[Text string | []byte](dst []byte, text Text) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	for i := 0; i < len(text); i++ {
		start := i
		for i < len(text) && text[i]-' ' < utf8.RuneSelf-' ' && text[i] != '"' && text[i] != '\\' {
			i++
		}
		if dst = append(dst, text[start:i]...); i == len(text) {
			break
		}
		switch c := text[i]; {
		case c == '"' || c == '\\':
			dst = append(dst, '\\', c)
		case c == '\n':
			dst = append(dst, '\\', 'n')
		case c < ' ':
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			r, size := utf8.DecodeRuneInString(string(text[i:min(i+utf8.UTFMax, len(text))]))
			dst = utf8.AppendRune(dst, r)
			i += size - 1
		}
	}
	return append(dst, '"')
}
