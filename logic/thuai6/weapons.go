package thuai6

import wire "github.com/warren-judge/warren/proto/thuai6wire"

// weapon holds the figures of a kind of bullet. Its speed is per second.
type weapon struct {
	name                       wire.Bullet
	reach, speed, power, blast int
	windUp, reload             int
	swingOnMiss, swingOnHit    int
	// wrecks damages classrooms and, with a blast, opens doors.
	wrecks bool
	// lingers comes to rest at the end of its reach.
	lingers bool
	// fragment is released on contact, at each of fragmentDegrees from the bullet's heading.
	fragment *weapon
}

var (
	commonAttack = weapon{
		name: wire.CommonAttackOfTricker, reach: 2200, speed: 7400, power: 1_500_000,
		windUp: 297, reload: 800, swingOnMiss: 800, swingOnHit: 3700,
	}
	flyingKnife = weapon{
		name: wire.FlyingKnife, reach: 78000, speed: 18500, power: 1_200_000,
		windUp: 600, reload: 600,
	}
	bombBomb = weapon{
		name: wire.BombBomb, reach: 2200, speed: 6000, power: 1_800_000, blast: 2000,
		windUp: 366, reload: 3000, swingOnMiss: 1200, swingOnHit: 3700, wrecks: true, fragment: &jumpyDumpty,
	}
	jumpyDumpty = weapon{
		name: wire.JumpyDumpty, reach: 1800, speed: 8600, power: 900_000, blast: 1000, lingers: true,
	}
	strike = weapon{
		name: wire.Strike, reach: 2000, speed: 6250, power: 1_600_000,
		windUp: 320, reload: 800, swingOnMiss: 800, swingOnHit: 3700, wrecks: true,
	}

	fragmentDegrees = [...]float64{90, 120, 150, 180, 210, 240, 270}
)

const (
	bulletRadius   = 200
	apBonus        = 1_800_000
	spearBonus     = 900_000
	hitStunMillis  = 4300
	mineStunMillis = 3070
)
