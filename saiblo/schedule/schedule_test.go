package schedule

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCost(t *testing.T) {
	for _, c := range []struct {
		millis     float64
		rate, want int
	}{
		{0, 60, 1}, {16, 60, 1}, {16.67, 60, 2}, {17, 60, 2}, {50, 60, 3}, {51, 60, 4}, {1000, 60, 60}, {1000.5, 60, 61},
		{1e300, 60, 61}, {50, 20, 1}, {51, 20, 2}, {3000, 20, 60}, {3001, 20, 61},
	} {
		if got := Cost(c.millis, c.rate); got != c.want {
			t.Errorf("%v ms at %d frames a second costs %d, want %d", c.millis, c.rate, got, c.want)
		}
	}
}

// counter is a game whose every frame is its number, and whose one seat plays from first until before last.
type counter struct {
	*Schedule
	first, last int
	log         []string
}

func (c *counter) Playing(int) bool { return c.Frame() >= c.first && c.Frame() < c.last }
func (c *counter) AppendStart(dst []byte, _ int) []byte {
	return strconv.AppendInt(append(dst, '['), int64(c.Frame()), 10)
}
func (c *counter) AppendView(dst []byte, _ int) []byte {
	return strconv.AppendInt(dst, int64(c.Frame()), 10)
}
func (c *counter) Apply(int) { c.log = append(c.log, fmt.Sprint("apply@", c.Frame())) }
func (c *counter) Fault(int) { c.log = append(c.log, fmt.Sprint("fault@", c.Frame())) }

func TestTimeline(t *testing.T) {
	for name, c := range map[string]struct {
		first, last int
		// holds and fails give a cost by the frame of the call. An input with neither costs 1.
		holds, fails map[int]int
		want         string
	}{
		"quick replies, and nothing after the last frame": {last: 3, want: "start0 apply@1 [1] apply@2 [2] apply@3"},
		"the official diagram": {first: 10, last: 18, holds: map[int]int{11: 6},
			want: "start10 apply@11 [11] apply@17 [12,13,14,15,16,17] apply@18"},
		"a time-out":               {last: 99, fails: map[int]int{1: 60}, want: "start0 apply@1 [1] fault@61"},
		"a crash while computing":  {last: 99, holds: map[int]int{1: 9}, fails: map[int]int{4: 1}, want: "start0 apply@1 [1] fault@5"},
		"the first fault stands":   {last: 99, fails: map[int]int{1: 60, 5: 1}, want: "start0 apply@1 [1] fault@61"},
		"a crash before its start": {first: 5, last: 9, fails: map[int]int{0: 1}, want: "fault@6"},
		"a crash after its end":    {last: 1, fails: map[int]int{3: 1}, want: "start0 apply@1"},
		"a reply past the end":     {last: 4, holds: map[int]int{1: 9}, want: "start0 apply@1 [1]"},
	} {
		game := &counter{Schedule: New(1), first: c.first, last: c.last}
		shorten := strings.NewReplacer(startOpen+"[", "start", `{"commandType":"refreshData","data":`, "", "}\n", "")
		for ; game.Frame() < 100; game.Advance(game) {
			if len(game.Offer(game)) > 0 {
				game.log = append(game.log, shorten.Replace(string(game.Input(0))))
				game.Hold(0, max(1, c.holds[game.Frame()]))
			}
			if cost := c.fails[game.Frame()]; cost > 0 {
				game.Fail(0, cost)
			}
		}
		if got := strings.Join(game.log, " "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestEachFrameReachesEachSeatOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := &counter{Schedule: New(3), last: 300}
		seen := make([]int, 3)
		for ; game.Frame() < game.last; game.Advance(game) {
			asked := game.Offer(game)
			if !slices.IsSorted(asked) {
				t.Fatalf("asked out of order: %v", asked)
			}
			for _, seat := range asked {
				var input struct{ Data []int }
				if !game.Starting(seat) {
					if err := json.Unmarshal(game.Input(seat), &input); err != nil {
						t.Fatal(err)
					}
				}
				for _, frame := range input.Data {
					if seen[seat]++; frame != seen[seat] {
						t.Fatalf("seat %d got frame %d, want %d", seat, frame, seen[seat])
					}
				}
				if seen[seat] != game.Frame() {
					t.Fatalf("seat %d is at frame %d of %d", seat, seen[seat], game.Frame())
				}
				game.Hold(seat, rapid.IntRange(1, MaxCost).Draw(t, "cost"))
			}
		}
	})
}
