package thuai6_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/warren-judge/warren/proto"
	wire "github.com/warren-judge/warren/proto/thuai6wire"
	"github.com/warren-judge/warren/sdk/go/thuai6"
)

type diarist struct{ turns []string }

func (*diarist) Choose(*wire.Start) wire.Class { return wire.Sunshine }

func (d *diarist) Play(w *thuai6.World) []wire.Command {
	room, seen := w.Site(3, 4)
	d.turns = append(d.turns, fmt.Sprint(w.Time(), w.Self().X, w.Info.Finished, len(w.Props), room.Progress, seen,
		len(w.Messages), w.Results, w.SkillReady(0), w.Character(wire.TrickerID) != nil))
	if w.Frame > 1 {
		return nil
	}
	return []wire.Command{
		thuai6.Move(50, 1.5), thuai6.WithProp(wire.PickProp, wire.Key3), thuai6.WithMate(wire.StartRouseMate, 2), thuai6.Say(0, "好"),
	}
}

func TestWorldKeepsWhatFramesLeaveOut(t *testing.T) {
	input := strings.ReplaceAll(`{"commandType":"startGame","data":{"id":1}}
{"commandType":"refreshData","data":[{"frame":1,"characters":[{"id":1,"x":7},{"id":4}],"info":{"finished":2},"props":[{"guid":30}],"results":[true]}]}
{"commandType":"refreshData","data":[{"frame":2,"sites":[{"cellX":3,"cellY":4,"progress":9}],"messages":[{"from":0}]},
	{"frame":3,"characters":[{"id":1,"x":8,"skillReady":[200]}],"messages":[{"from":2}],"results":[false]}]}
{"commandType":"refreshData","data":[{"frame":4,"characters":[{"id":1,"x":9,"skillReady":[200]}],"props":[]}]}
`, "\n\t", "")
	var player diarist
	var output bytes.Buffer
	if err := thuai6.Run(strings.NewReader(input), &output, &player); err != nil {
		t.Fatal(err)
	}
	want := []string{"50 7 2 1 0 false 0 [true] true true", "150 8 2 1 9 true 2 [false] false false", "200 9 2 0 9 true 0 [] true false"}
	if !slices.Equal(player.turns, want) {
		t.Errorf("want %q, got %q", want, player.turns)
	}
	var replies []byte
	for _, reply := range []string{
		`[{"commandType":"chooseClass","data":{"class":"Sunshine"}}]`,
		`[{"commandType":"move","data":{"ms":50,"angle":1.5}},{"commandType":"pickProp","data":{"prop":"Key3"}},` +
			`{"commandType":"startRouseMate","data":{"target":2}},{"commandType":"sendMessage","data":{"text":"好"}}]`,
		"[]", "[]",
	} {
		replies = proto.AppendPacket(replies, []byte(reply))
	}
	if !bytes.Equal(output.Bytes(), replies) {
		t.Errorf("want %q, got %q", replies, output.Bytes())
	}
}
