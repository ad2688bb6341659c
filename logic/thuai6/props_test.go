package thuai6

import (
	"testing"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

func TestPickingAndThrowing(t *testing.T) {
	r := newRig(t, "1", lineup{})
	r.drop(wire.Key3, point{1500, 2000})
	r.refused(0, wire.PickProp)
	for _, prop := range []wire.Prop{wire.Key5, wire.AddSpeed, wire.Key6, wire.AddHpOrAp} {
		r.drop(prop, point{1999, 1000})
	}
	r.refused(0, wire.PickProp, wire.Args{Prop: wire.Key3})
	r.must(0, wire.PickProp, wire.Args{Prop: wire.Key6})
	r.must(0, wire.PickProp)
	r.must(0, wire.PickProp, wire.Args{Prop: wire.CraftingBench})
	r.refused(0, wire.PickProp)
	r.must(0, wire.ThrowProp, wire.Args{Prop: wire.Key5})
	r.is("thrown", r.shown(0).Props, []wire.Prop{wire.Key6, "", wire.AddSpeed}, r.props[2].point, r.s.point)
	r.must(0, wire.UseProp)
	r.is("a used key is gone", r.shown(0).Props, []wire.Prop{"", "", wire.AddSpeed}, r.s.score, 0)
}

func TestRobotsCarryPropsButCannotUseThem(t *testing.T) {
	r := newRig(t, "1", lineup{wire.Robot})
	r.drop(wire.AddSpeed, r.s.point)
	r.must(0, wire.PickProp)
	r.refused(0, wire.UseProp)
	r.must(0, wire.ThrowProp)
	r.wait(10)
	r.is("on the ground", len(r.props), 1)
}

func TestBuffsLastTenSeconds(t *testing.T) {
	for _, row := range []struct {
		id     int
		prop   wire.Prop
		buff   wire.Buff
		points int
		speed  int
	}{
		{0, wire.AddSpeed, wire.SpeedBuff, 10, 6300},
		{0, wire.AddLifeOrClairaudience, wire.AddLife, 0, 3150},
		{0, wire.ShieldOrSpear, wire.Shield, 0, 3150},
		{tricker, wire.AddSpeed, wire.SpeedBuff, 10, 7920},
		{tricker, wire.AddLifeOrClairaudience, wire.Clairaudience, 10, 3960},
		{tricker, wire.AddHpOrAp, wire.AddAp, 0, 3960},
		{tricker, wire.ShieldOrSpear, wire.Spear, 0, 3960},
	} {
		r := newRig(t, "1", lineup{})
		r.use(row.id, row.prop)
		shown := r.shown(row.id)
		r.is(string(row.prop), shown.Buffs, []wire.Buff{row.buff}, shown.Score, row.points, shown.Speed, row.speed, len(shown.Props), 0,
			r.until(func() bool { return !r.players[row.id].has(row.buff) }), 10000)
	}
}

func TestHealingProp(t *testing.T) {
	r := newRig(t, "1", lineup{})
	r.s.hp -= 1000000
	for _, want := range [][2]int{{250000, 10}, {0, 20}, {0, 20}} {
		r.use(0, wire.AddHpOrAp)
		r.is("healed", r.s.missingHP(), want[0], r.s.score, want[1])
	}
	r.floor(r.s)
	r.use(0, wire.AddHpOrAp)
	r.is("still down", r.s.state, wire.Addicted)
}

func TestRecoveryFromDizziness(t *testing.T) {
	for _, id := range []int{0, tricker} {
		r := newRig(t, "1", lineup{})
		r.use(id, wire.RecoveryFromDizziness)
		r.daze(r.players[id], 5000)
		r.use(id, wire.RecoveryFromDizziness)
		r.is("awake", r.players[id].state, wire.Idle, r.players[id].score, 30)
	}
}

func TestExtraLife(t *testing.T) {
	r := newRig(t, "51", lineup{})
	r.s.hp = 1500000
	r.use(0, wire.AddLifeOrClairaudience)
	r.shoot(right)
	r.is("saved", r.s.hp, 100, r.s.state, wire.Idle, r.s.score, 100, r.tricker.score, 100)
	r.strike(right)
	r.is("only once", r.s.state, wire.Addicted)
}

func TestShieldSpearAndAttackBonus(t *testing.T) {
	for _, row := range []struct {
		shield, spear, bonus            bool
		damage, shielded, trickerPoints int
	}{
		{false, false, false, 1500000, 0, 100},
		{true, false, false, 0, 50, 0},
		{true, true, false, 1500000, 0, 150},
		{false, true, false, 2400000, 0, 160},
		{false, false, true, 3300000, 0, 220},
		{false, true, true, 4200000, 0, 280},
	} {
		r := newRig(t, "51 .8", lineup{wire.Teacher})
		if row.shield {
			r.use(0, wire.ShieldOrSpear)
		}
		if row.spear {
			r.use(tricker, wire.ShieldOrSpear)
		}
		if row.bonus {
			r.use(tricker, wire.AddHpOrAp)
		}
		r.must(0, wire.StartLearning)
		r.shoot(right)
		r.is("the hit", r.s.missingHP(), row.damage, r.earned(0, wire.EventShield), row.shielded, r.tricker.score, row.trickerPoints+86)
		r.strike(right)
		r.is("all is spent", r.s.missingHP(), row.damage+1500000)
	}
}
