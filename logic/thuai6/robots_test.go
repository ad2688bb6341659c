package thuai6

import (
	"testing"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

func TestSummonGolem(t *testing.T) {
	r := newRig(t, ". . ..2", lineup{1: wire.TechOtaku})
	summon := func(facing float64) {
		r.mate.facing = facing
		r.cast(1, 0, 0)
		r.is("the bench", r.view(1).Props[0].Type, "CraftingBench", r.lasts(r.mate, wire.UsingSpecialSkill), 6000, len(r.props), 0)
		r.wait(34000)
	}
	for _, facing := range []float64{down, 2, 4} {
		summon(facing)
	}
	r.is("three robots", r.view(tricker).IDs, []int{0, 1, 2, 3, 6, 11, 16, 4}, r.character(6).point, point{4300, 3500})
	r.refused(1, wire.UseSkill)
	r.eliminate(r.character(11))
	summon(2)
	r.is("the wreck's id is used again", len(r.characters), 8, r.shown(11).State, wire.Idle)
}

func TestWhatSpoilsASummon(t *testing.T) {
	for name, spoil := range map[string]func(r *rig){
		"a move":   func(r *rig) { r.move(0, 50, left) },
		"a stun":   func(r *rig) { r.daze(r.s, 10) },
		"a walker": func(r *rig) { r.move(1, 1000, left) },
		"a bullet": func(r *rig) { r.shoot(up) },
	} {
		r := newRig(t, "1 ..2 . 5", lineup{wire.TechOtaku})
		r.cast(0, 0, 0)
		r.refused(0, wire.PickProp)
		spoil(r)
		r.wait(1000)
		r.is(name, len(r.props), 0, r.s.state, wire.Idle, r.s.missingHP(), 0)
		r.wait(6000)
		r.is(name, len(r.characters), 5)
	}
	for _, picture := range []string{"1 #", "1 2", "1"} {
		r := newRig(t, picture, lineup{wire.TechOtaku})
		if picture == "1" {
			r.drop(wire.Key3, point{2400, 1500})
		}
		r.cast(0, 0, 0)
		r.is("no room in "+picture, r.s.state, wire.Idle, r.shown(0).SkillReady[0], 40000)
	}
}

func TestSteeringARobot(t *testing.T) {
	r := newRig(t, "1 . .8 . 5", lineup{wire.TechOtaku, wire.TechOtaku})
	r.refused(0, wire.UseSkill, wire.Args{Skill: 1, Param: 5})
	r.cast(0, 0, 0)
	r.wait(6000)
	robot := r.character(5)
	r.refused(1, wire.UseSkill, wire.Args{Skill: 1, Param: 5})
	r.cast(0, 1, 5)
	r.move(0, 100, down)
	r.wait(100)
	r.must(0, wire.StartLearning)
	r.must(0, wire.SendMessage, wire.Args{Target: 1})
	r.wait(2000)
	r.is("steering", r.shown(0).Steering, 5, r.s.state, wire.UsingSpecialSkill, r.s.x, 1500, robot.x, 2570,
		r.earned(0, wire.EventLearn), 3, robot.score, 0, r.view(1).Messages[0].From, 0)
	r.cast(0, 1, 0)
	r.is("back", r.s.state, wire.Idle, robot.state, wire.Learning)
	r.wait(2000)
	r.cast(0, 1, 5)
	r.strike(up)
	r.is("destroyed", robot.state, wire.Quit, r.s.state, wire.Idle, r.tricker.score, 60+50, r.info.Quit, 0)
}

func TestPlayerWhoChoseRobot(t *testing.T) {
	r := newRig(t, "51 .2", lineup{wire.Robot})
	r.floor(r.mate)
	r.refused(0, wire.StartRouseMate, wire.Args{Target: 1})
	r.shoot(right)
	r.is("destroyed", r.s.state, wire.Quit, r.tricker.score, 50+60+1000, r.info.Quit, 1)
}
