package thuai6

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/gametest"
)

// promises has patterns that the inputs of each scenario must show.
var promises = map[string][]string{
	"athlete":            {`"id":0,"class":"Athlete","state":"Stunned"`, `"speed":9450`, `"class":"Assassin","state":"Stunned"`},
	"teacher":            {`"id":0,"class":"Teacher"[^}]*"skillReady":\[45500,91500\]`, `"class":"Assassin","state":"Stunned"`},
	"straight-a-student": {`"class":"StraightAStudent","state":"Learning"`, `"class":"StraightAStudent","state":"Stunned"`},
	"robot":              {`"id":0,"class":"Robot","state":"Learning"`, `"id":0,"class":"Robot","state":"Quit"`},
	"tech-otaku":         {`"CraftingBench"`, `"steering":5`, `"id":5,"class":"Robot","state":"Idle"`, `"id":5,"class":"Robot","state":"Quit"`},
	"sunshine":           {`"id":1,"class":"Sunshine"[^}]*"buffs":\["AddSpeed"\]`, `"state":"Addicted"`, `"Encouraging"`, `"Encouraged"`},
	"assassin":           {`"Invisible"`, `"type":"FlyingKnife"`, `"class":"Assassin","state":"Stunned"`},
	"klee":               {`"type":"BombBomb"`, `"type":"JumpyDumpty"`, `"class":"Klee"[^}]*"skillReady":\[15050,50000\]`},
	"noisy-person":       {`"type":"Strike"`, `"dangerAlert":1411180`, `"classVolume"`, `"state":"Stunned"`},
	"idol":               {`"class":"Idol"[^}]*"speed":2880`, `"addiction":30000`},
	"addicted-and-out":   {`"id":0,[^}]*"Addicted"`, `"id":0,[^}]*"Roused"`, `"id":0,[^}]*"Quit"`},
	"graduated":          {`"OpeningAGate"`, `"progress":18000,"open":true`, `"id":0,[^}]*"Graduated"`, `"cellX":4,"cellY":9`},
	"nothing-in-sight":   {`"characters":\[\{"id":4,[^}]*"CommonAttackOfTricker"\}\]\}`},
	"messages":           {`"from":1,"text":"快跑`, `"from":2,"bytes":"AP8KgA=="`, `"from":3,"text":""`},
	"props":              {`"OpeningAChest"`, `"props":\[\{"guid"`, `"id":1,[^}]*"props":\["\w+","\w+",""\]`, `"props":\[\]`},
}

func TestScenariosShowWhatTheyPromise(t *testing.T) {
	total := 0
	for _, scenario := range Game.Scenarios() {
		var shown []byte
		err := saiblo.Rehearse(Game, scenario, nil, func(input []byte, _ saiblo.World) {
			shown = append(shown, input...)
			total++
		})
		if err != nil || len(promises[scenario.Name]) == 0 {
			t.Fatalf("%s: error %v, %d promises", scenario.Name, err, len(promises[scenario.Name]))
		}
		for _, pattern := range promises[scenario.Name] {
			if !regexp.MustCompile(pattern).Match(shown) {
				t.Errorf("%s never shows %s", scenario.Name, pattern)
			}
		}
	}
	if total > 3000 {
		t.Errorf("the scenarios have %d inputs", total)
	}
}

func TestScenarioMapHasEveryKindOfCell(t *testing.T) {
	for _, code := range codes {
		if !bytes.ContainsRune(Game.Scenarios()[0].Setup.Map, code) {
			t.Errorf("no cell has the code %c", code)
		}
	}
}

// The stories also show that another CPU plays the very same match.
func TestPlaythroughs(t *testing.T) {
	for _, scenario := range Game.Scenarios() {
		if scenario.Name == "klee" || scenario.Name == "idol" {
			gametest.Playthrough(t, Game, scenario, 40, "testdata/"+scenario.Name+".txt")
		}
	}
}
