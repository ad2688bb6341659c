package rabbitwire

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/warren-judge/warren/proto/jsonwire"
)

// Action is a commandType.
type Action uint8

// The eight commands.
const (
	Noop Action = iota
	GoForward
	GoBack
	TurnLeft
	TurnRight
	SteerBack
	Stop
	SetAttackValue
)

var actionNames = [...]string{"noop", "goForward", "goBack", "turnLeft", "turnRight", "steerBack", "stop", "setAttackValue"}

func (a Action) String() string { return actionNames[a] }

// Command is an entry of a reply.
type Command struct {
	Action  Action
	Data    float64
	HasData bool
}

// AppendReply appends the commands as a JSON list.
func AppendReply(dst []byte, commands []Command) []byte {
	dst = append(dst, '[')
	for i, command := range commands {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(append(append(dst, `{"commandType":"`...), command.Action.String()...), '"')
		if command.HasData {
			dst = jsonwire.AppendFloat(append(dst, `,"data":`...), command.Data)
		}
		dst = append(dst, '}')
	}
	return append(dst, ']')
}

// DecodeReply appends the commands of a reply to dst. An error makes the whole reply illegal.
func DecodeReply(dst []Command, reply []byte) ([]Command, error) {
	text := cursor{data: reply}
	dst, err := decodeCommands(dst, &text)
	if err == nil && text.atEnd() {
		return dst, nil
	}
	// Whatever else is wrong with a reply, broken JSON comes first.
	if broken := jsonwire.Check(reply); broken != nil {
		return nil, broken
	}
	return nil, err
}

func decodeCommands(dst []Command, text *cursor) ([]Command, error) {
	if !text.take('[') {
		command, err := decodeCommand(text)
		return append(dst, command), err
	}
	for n := 1; !text.take(']'); n++ {
		if n > 1 && !text.take(',') {
			return nil, errSyntax
		}
		command, err := decodeCommand(text)
		if err != nil {
			return nil, fmt.Errorf("command %d: %w", n, err)
		}
		dst = append(dst, command)
	}
	return dst, nil
}

var errSyntax = errors.New("not JSON")

func decodeCommand(text *cursor) (Command, error) {
	if !text.take('{') {
		return Command{}, fmt.Errorf(`want an object such as {"commandType":"noop"}, got %s`, excerpt(text.value()))
	}
	var name, data []byte
	for first := true; !text.take('}'); first = false {
		if !first && !text.take(',') {
			return Command{}, errSyntax
		}
		key, isString := unquote(text.value())
		if !isString || !text.take(':') {
			return Command{}, errSyntax
		}
		value := text.value()
		if value == nil {
			return Command{}, errSyntax
		}
		switch string(key) {
		case "commandType":
			name = value
		case "data":
			data = value
		}
	}
	return newCommand(name, data)
}

// newCommand takes the JSON values of commandType and data, nil where the key was absent.
func newCommand(name, data []byte) (Command, error) {
	action, err := findAction(name)
	if err != nil {
		return Command{}, err
	}
	if data == nil || string(data) == "null" {
		if action == SetAttackValue {
			return Command{}, errors.New("setAttackValue needs a number in data")
		}
		return Command{Action: action}, nil
	}
	digits := data
	if inner, isString := unquote(data); isString {
		digits = bytes.TrimSpace(inner)
	}
	number, err := strconv.ParseFloat(string(digits), 64)
	if err != nil || numberLength(digits) < len(digits) {
		return Command{}, fmt.Errorf("data of %s is not a finite number: %s", action, excerpt(data))
	}
	return Command{action, number, true}, nil
}

func findAction(name []byte) (Action, error) {
	if name == nil {
		return 0, errors.New("commandType is missing")
	}
	text, _ := unquote(name)
	for action, known := range &actionNames {
		if string(text) == known {
			return Action(action), nil
		}
	}
	return 0, fmt.Errorf("unknown commandType %s; want one of %s", excerpt(name), strings.Join(actionNames[:], ", "))
}

func excerpt(value []byte) string { return fmt.Sprintf("%.40s", value) }
