package jsonwire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// DecodeSettings decodes what a person wrote over the defaults in into. An unknown key, a wrong type, a null and a
// number that does not fit are errors that name the field, starting from name. Empty data changes nothing.
func DecodeSettings(name string, data []byte, into any) error {
	if len(data) == 0 {
		return nil
	}
	if err := Check(data); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err != nil {
		return cmp.Or(wrongType(name, err), fmt.Errorf("%s: %s", name, strings.TrimPrefix(err.Error(), "json: ")))
	}
	if !bytes.Contains(data, []byte("null")) {
		return nil
	}
	var tree any
	if err := json.Unmarshal(data, &tree); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if path, found := findNull(tree); found {
		return fmt.Errorf("%s%s: null is not allowed", name, path)
	}
	return nil
}

// wrongType rewords an error about a field's type, and returns nil for any other.
func wrongType(name string, err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return nil
	}
	field := cmp.Or(strings.Trim(name+"."+wrong.Field, "."), "the value")
	return fmt.Errorf("%s: want %s, got %s", field, describe(wrong.Type), wrong.Value)
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Float64:
		return "a finite number"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a whole number"
	}
}

func findNull(tree any) (path string, found bool) {
	switch node := tree.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			if path, found := findNull(node[key]); found {
				return "." + key + path, true
			}
		}
	case []any:
		for i, item := range node {
			if path, found := findNull(item); found {
				return fmt.Sprintf("[%d]%s", i, path), true
			}
		}
	}
	return "", tree == nil
}
