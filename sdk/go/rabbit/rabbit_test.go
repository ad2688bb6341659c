package rabbit_test

import (
	"bytes"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/warren-judge/warren/proto"
	"github.com/warren-judge/warren/proto/rabbitwire"
	"github.com/warren-judge/warren/sdk/go/rabbit"
)

func TestCommandsAreSpeltAsInTheRules(t *testing.T) {
	got := rabbitwire.AppendReply(nil, []rabbit.Command{
		rabbit.GoForward(), rabbit.GoBack(), rabbit.Steer(-2), rabbit.Steer(0.02), rabbit.Steer(0.001), rabbit.Stop(),
		rabbit.SetAttackValue(7), rabbit.Noop(),
	})
	want := `[{"commandType":"goForward"},{"commandType":"goBack"},{"commandType":"turnLeft","data":0.1},` +
		`{"commandType":"turnRight","data":0.02},{"commandType":"steerBack"},{"commandType":"stop"},` +
		`{"commandType":"setAttackValue","data":7},{"commandType":"noop"}]`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestGeometry(t *testing.T) {
	square := []rabbit.Shape{{{{X: 0, Y: 0}, {X: 0, Y: 10}, {X: 10, Y: 10}, {X: 10, Y: 0}, {X: 0, Y: 0}}}}
	for name, c := range map[string][2]float64{
		"inside":         {rabbit.Clearance(rabbit.Point{X: 2, Y: 5}, square), 0},
		"beside an edge": {rabbit.Clearance(rabbit.Point{X: 13, Y: 5}, square), 3},
		"in line":        {rabbit.Clearance(rabbit.Point{X: 0, Y: 14}, square), 4},
		"off a corner":   {rabbit.Clearance(rabbit.Point{X: -3, Y: -4}, square), 5},
		"down is right":  {rabbit.AngleTo(rabbit.Rabbit{}, rabbit.Point{Y: 9}), math.Pi / 2},
		"across ±π":      {rabbit.AngleTo(rabbit.Rabbit{Angle: 3}, rabbit.Ahead(rabbit.Point{}, -3, 9)), 2*math.Pi - 6},
	} {
		if !(math.Abs(c[0]-c[1]) < 1e-9) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

func TestTheExampleSteersByTheLatestFrameAndItsPrintsGoToStderr(t *testing.T) {
	const rabbits = `"rabbits":[{"index":0,"active":true,"position":{"x":100,"y":0},"energy":9},{"index":1,"active":true}]`
	example := exec.CommandContext(t.Context(), "go", "run", "./example")
	example.Stdin = strings.NewReader(`{"commandType":"startGame","data":{"myId":1,` + rabbits + "}}\n" +
		`{"commandType":"refreshData","data":[{` + rabbits + `,"goldCarrot":{}},{` + rabbits + `,"goldCarrot":{"x":0,"y":-9}}]}` + "\n")
	var stderr bytes.Buffer
	example.Stderr = &stderr
	got, err := example.Output()
	var want []byte
	for _, turn := range []rabbit.Command{rabbit.SteerBack(), rabbit.TurnLeft(0.1)} {
		want = proto.AppendPacket(want, rabbitwire.AppendReply(nil, []rabbit.Command{rabbit.GoForward(), turn, rabbit.SetAttackValue(10)}))
	}
	if err != nil || !bytes.Equal(got, want) || !strings.Contains(stderr.String(), "prints go to stderr") {
		t.Errorf("got %q and %q, %v", got, &stderr, err)
	}
}
