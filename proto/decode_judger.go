package proto

import (
	"errors"
	"fmt"

	"github.com/warren-judge/warren/proto/jsonwire"
)

// DecodeInit reads a judger's first message.
func DecodeInit(body []byte) (Init, error) {
	var init Init
	if err := jsonwire.Unmarshal(body, &init); err != nil {
		return init, fmt.Errorf("init message: %w", err)
	}
	for _, seat := range init.PlayerList {
		if seat < Absent || seat > Human {
			return init, fmt.Errorf("init message: player_list holds %d, which is not 0, 1 or 2", seat)
		}
	}
	return init, nil
}

// DecodeJudgerMessage reads what a judger sends after Init. A message of a kind that it does not know gives nil.
func DecodeJudgerMessage(body []byte) (JudgerMessage, error) {
	wire := struct {
		Player   float64      `json:"player"`
		Content  string       `json:"content"`
		Time     *float64     `json:"time"`
		EndState jsonwire.Raw `json:"end_state"`
	}{Player: noPlayer}
	if err := jsonwire.Unmarshal(body, &wire); err != nil {
		return nil, err
	}
	seat, whole := wholeNumber(wire.Player)
	switch {
	case len(wire.EndState) > 0:
		var states []EndState
		err := decodeNested(wire.EndState, &states)
		return &EndStates{states}, err
	case whole && seat == ToJudger:
		return decodeSeatError(wire.Content)
	case whole && seat >= 0:
		reply := &Reply{Seat: seat, Content: []byte(wire.Content), Millis: Untimed}
		if wire.Time != nil {
			reply.Millis = max(0, *wire.Time)
		}
		return reply, nil
	}
	return nil, nil
}

const noPlayer = -2

func decodeSeatError(content string) (JudgerMessage, error) {
	wire := struct {
		Player float64 `json:"player"`
		State  float64 `json:"state"`
		Error  float64 `json:"error"`
	}{Player: noPlayer}
	if err := jsonwire.Unmarshal([]byte(content), &wire); err != nil {
		return nil, fmt.Errorf("error report: %w", err)
	}
	seat, whole := wholeNumber(wire.Player)
	if !whole || seat < 0 {
		return nil, errors.New("error report names no seat")
	}
	report := &SeatError{Seat: seat, Kind: RunError}
	report.State, _ = wholeNumber(wire.State)
	if code, whole := wholeNumber(wire.Error); whole && code >= 0 && code < len(errorKinds) {
		report.Kind = errorKinds[code]
	}
	return report, nil
}

// wholeNumber converts a number that was read as a float, because json-iterator wraps integers that overflow.
func wholeNumber(x float64) (int, bool) {
	if x < -(1<<53) || x > 1<<53 || x != float64(int(x)) {
		return 0, false
	}
	return int(x), true
}

// decodeNested reads a value that Saiblo wraps in a string.
func decodeNested(data []byte, into any) error {
	var text string
	if err := jsonwire.Unmarshal(data, &text); err != nil {
		return errors.New("want a string that holds JSON")
	}
	return jsonwire.Unmarshal([]byte(text), into)
}
