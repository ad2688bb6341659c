package jsonwire

import (
	"encoding/json"
	"math"
	"strconv"
	"testing"
)

func TestCheckRefusesWhatJSONIteratorTakes(t *testing.T) {
	for _, text := range []string{`+1`, `{}x`, "{}\x00junk", "\"\xff\"", ``, `[1,]`} {
		if Check([]byte(text)) == nil {
			t.Errorf("accepted %q", text)
		}
	}
}

func TestFloatsLookLikeJavaScripts(t *testing.T) {
	for want, x := range map[string]float64{
		"175": 175, "0": math.Copysign(0, -1), "779.3980154265994": 779.3980154265994, "3.061616997868383e-16": 3.061616997868383e-16,
	} {
		if got := string(AppendFloat(nil, x)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzAppend(f *testing.F) {
	f.Add("a\"\\\n\x00\xff兔\xe5\x85", 1e-7)
	f.Add("a plain run of more than eight bytes\" and more", 1e21)
	f.Fuzz(func(t *testing.T, text string, x float64) {
		var got string
		if err := json.Unmarshal(AppendString(nil, text), &got); err != nil || got != string([]rune(text)) {
			t.Fatalf("%q came back as %q, %v", text, got, err)
		}
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return
		}
		number := AppendFloat(nil, x)
		if back, _ := strconv.ParseFloat(string(number), 64); back != x || !json.Valid(number) {
			t.Fatalf("%v became %s", x, number)
		}
	})
}
