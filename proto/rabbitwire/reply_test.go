package rabbitwire

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/warren-judge/warren/proto/jsonwire"
)

var legal = map[string][]Command{
	`[]`:                               nil,
	" [ ]\r\n":                         nil,
	`{"commandType":"goForward"}`:      {{Action: GoForward}},
	`{"commandType": "turnLeft"}`:      {{Action: TurnLeft}},
	`{"\u0063ommandType":"st\u006fp"}`: {{Action: Stop}},
	`{"data":null,"commandType":"turnRight"}`:                                    {{Action: TurnRight}},
	`{"commandType":"turnRight","data":5e-2}`:                                    {{TurnRight, 0.05, true}},
	`{"commandType":"setAttackValue","data":" 120.5 "}`:                          {{SetAttackValue, 120.5, true}},
	`{"commandType":"stop","commandType":"goBack"}`:                              {{Action: GoBack}},
	`[{"commandType":"noop"} , {"commandType":"steerBack"}]`:                     {{Action: Noop}, {Action: SteerBack}},
	`{"说":[{"commandType":"x"},"]\"",1e999],"commandType":"goBack","Data":true}`: {{Action: GoBack}},
}

var illegal = map[string]string{
	``:                                          "not JSON",
	`goForward`:                                 "not JSON",
	`{commandType: "stop"}`:                     "not JSON",
	`{"commandType":"stop"}x`:                   "not JSON",
	"{\"commandType\":\"stop\"}\x00":            "not JSON",
	`{"commandType":"stop",}`:                   "not JSON",
	`[{"commandType":"stop"},]`:                 "not JSON",
	`[{"commandType":"stop"}`:                   "not JSON",
	`{"commandType":"stop","data":+1}`:          "not JSON",
	`{"commandType":"stop","data":01}`:          "not JSON",
	`{"commandType":"stop","data":NaN}`:         "not JSON",
	"{\"commandType\":\"stop\",\"\xff\":1}":     "not UTF-8",
	`null`:                                      "want an object",
	`[[]]`:                                      "command 1: want an object",
	`[{"commandType":"stop"},"stop"]`:           `command 2: want an object such as {"commandType":"noop"}`,
	`{"CommandType":"stop"}`:                    "commandType is missing",
	`{"commandType":"Stop"}`:                    `unknown commandType "Stop"; want one of noop, goForward`,
	`{"commandType":6}`:                         `unknown commandType "6"`,
	`{"commandType":"setAttackValue"}`:          "needs a number",
	`{"commandType":"turnLeft","data":1e999}`:   "not a finite number: 1e999",
	`{"commandType":"turnLeft","data":"NaN"}`:   "not a finite number",
	`{"commandType":"turnLeft","data":"0x1p2"}`: "not a finite number",
	`{"commandType":"turnLeft","data":""}`:      "not a finite number",
	`{"commandType":"turnLeft","data":[1]}`:     "not a finite number",
	`{"commandType":"turnLeft","data":true}`:    "not a finite number",
}

func TestDecodeReply(t *testing.T) {
	for reply, want := range legal {
		if got, err := DecodeReply(nil, jsonwire.NewIterator(), []byte(reply)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", reply, got, err, want)
		}
	}
	for reply, want := range illegal {
		if _, err := DecodeReply(nil, jsonwire.NewIterator(), []byte(reply)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", reply, err, want)
		}
	}
}

func TestRepliesReadBack(t *testing.T) {
	command := rapid.Custom(func(t *rapid.T) Command {
		action := Action(rapid.IntRange(0, 7).Draw(t, "action"))
		if action != SetAttackValue && rapid.Bool().Draw(t, "bare") {
			return Command{Action: action}
		}
		return Command{action, rapid.Float64().Draw(t, "data"), true}
	})
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(command).Draw(t, "commands")
		if got, err := DecodeReply(nil, jsonwire.NewIterator(), AppendReply(nil, want)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func scalarOf(value json.RawMessage) scalar {
	text := string(value)
	_ = json.Unmarshal(value, &text)
	return scalar{text, value != nil && string(value) != "null"}
}

// splitByLibrary finds the commands with the standard library in place of json-iterator.
func splitByLibrary(reply []byte) (commands []Command, ok bool) {
	var entries []map[string]json.RawMessage
	if jsonwire.Check(reply) != nil {
		return nil, false
	}
	if json.Unmarshal(reply, &entries) != nil || entries == nil {
		entries = make([]map[string]json.RawMessage, 1)
		if json.Unmarshal(reply, &entries[0]) != nil {
			return nil, false
		}
	}
	for _, entry := range entries {
		command, err := newCommand(scalarOf(entry["commandType"]), scalarOf(entry["data"]))
		if err != nil {
			return nil, false
		}
		commands = append(commands, command)
	}
	return commands, true
}

func FuzzDecodeReply(f *testing.F) {
	for reply := range legal {
		f.Add([]byte(reply))
	}
	for reply := range illegal {
		f.Add([]byte(reply))
	}
	f.Fuzz(func(t *testing.T, reply []byte) {
		got, err := DecodeReply(nil, jsonwire.NewIterator(), reply)
		if want, ok := splitByLibrary(reply); ok != (err == nil) || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; the library finds %v, %v", got, err, want, ok)
		}
	})
}

func BenchmarkDecodeReply(b *testing.B) {
	reply := []byte(`[{"commandType": "goForward"}, {"commandType": "turnLeft", "data": 0.07312345678901234}]`)
	var commands []Command
	in := jsonwire.NewIterator()
	b.ReportAllocs()
	for b.Loop() {
		commands, _ = DecodeReply(commands[:0], in, reply)
	}
}
