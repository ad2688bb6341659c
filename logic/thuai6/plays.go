package thuai6

import (
	"math"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

// yard is where the scenarios play. Every student stands next to two classrooms. Student 0 has the tricker two cells
// below it, and a gate and a window next to it; student 1 has a chest. The last rows make up the counts of the
// contest's maps, which bots take for granted.
const yard = `
.88988...8.8..8.8
.B1.2.....3....4.
.....F...........
..5....CA........
.................
.......FFFFFFF...
.................
......~~#B#C#D#D#E#E#.8.8.9`

// The angles from the tricker to student 0, and to the open field.
const (
	up   = math.Pi
	down = 0
)

func at(frame, id int, name wire.CommandType) cue { return cue{frame: frame, id: id, name: name} }

func castAt(frame, id, skill, param int) cue {
	return cue{frame, id, wire.UseSkill, wire.Args{Skill: skill, Param: param}}
}

func moveAt(frame, id, millis int, angle float64) cue {
	return cue{frame, id, wire.Move, wire.Args{Millis: millis, Angle: angle}}
}

func attackAt(frame int, angle float64) cue {
	return cue{frame, wire.TrickerID, wire.Attack, wire.Args{Angle: angle}}
}

func plays() []play {
	const tricker, scholar = wire.TrickerID, wire.StraightAStudent
	type cast = [wire.Players]wire.Class
	binary := []byte{0, 0xff, '\n', 0x80}
	return []play{
		{"athlete", 0, 200, cast{wire.Athlete}, []cue{castAt(1, 0, 0, 0), moveAt(1, 0, 500, down)}},
		{"teacher", 0, 200, cast{wire.Teacher}, []cue{attackAt(1, up), castAt(10, 0, 0, 0), castAt(30, 0, 1, 0)}},
		{"straight-a-student", 0, 200, cast{scholar}, []cue{castAt(60, 0, 0, 0), at(61, 0, wire.StartLearning), attackAt(80, up)}},
		{"robot", 0, 60, cast{wire.Robot}, []cue{at(1, 0, wire.StartLearning), attackAt(20, up)}},
		{"tech-otaku", 0, 240, cast{wire.TechOtaku}, []cue{
			moveAt(0, tricker, 500, down), castAt(10, 0, 0, 0), castAt(135, 0, 1, wire.Players), moveAt(136, 0, 200, down), attackAt(170, up),
		}},
		{"sunshine", 1, 340, cast{1: wire.Sunshine}, []cue{
			attackAt(1, up), attackAt(90, up), castAt(120, 1, 0, 0), castAt(130, 1, 1, 0), castAt(140, 1, 2, 0),
			moveAt(150, 0, 200, math.Pi/2), at(160, 1, wire.StartEncourageMate),
		}},
		{"assassin", tricker, 240, cast{tricker: wire.Assassin}, []cue{
			castAt(1, tricker, 0, 0), castAt(30, tricker, 1, 0), attackAt(30, down), castAt(60, 0, 0, 0), moveAt(60, 0, 500, down),
		}},
		{"klee", tricker, 240, cast{tricker: wire.Klee}, []cue{
			at(1, tricker, wire.UseProp), castAt(1, tricker, 0, 0), attackAt(2, up), castAt(100, tricker, 1, 0),
		}},
		{"noisy-person", tricker, 140, cast{tricker: wire.ANoisyPerson}, []cue{
			at(1, 0, wire.StartLearning), castAt(20, tricker, 0, 0), attackAt(45, up),
		}},
		{"idol", tricker, 400, cast{tricker: wire.Idol}, []cue{moveAt(1, 3, 4000, math.Pi/2), castAt(90, tricker, 0, 0)}},
		{"addicted-and-out", 0, 560, cast{}, []cue{
			moveAt(0, 1, 300, -math.Pi/2), attackAt(1, up), attackAt(90, up), at(120, 1, wire.StartRouseMate), attackAt(180, up),
			at(210, 1, wire.StartRouseMate), attackAt(270, up), at(300, 1, wire.StartRouseMate), attackAt(360, up),
		}},
		{"graduated", 0, 3460, cast{scholar, scholar, scholar, scholar}, []cue{
			at(0, 0, wire.StartLearning), at(0, 1, wire.StartLearning), at(0, 2, wire.StartLearning), at(0, 3, wire.StartLearning),
			at(1490, 0, wire.StartLearning), at(1490, 1, wire.StartLearning), at(1490, 2, wire.StartLearning), at(1490, 3, wire.StartLearning),
			at(2980, 0, wire.StartOpenGate), at(3350, 0, wire.Graduate),
		}},
		{"nothing-in-sight", tricker, 260, cast{}, []cue{moveAt(1, tricker, 11000, down)}},
		{"messages", 0, 30, cast{}, []cue{
			{1, 1, wire.SendMessage, wire.Args{Text: "快跑 \"now\"\n"}}, {1, 2, wire.SendMessage, wire.Args{Bytes: &binary}},
			at(5, 3, wire.SendMessage),
		}},
		{"props", 1, 260, cast{}, []cue{
			at(10, 1, wire.StartOpenChest), at(175, 1, wire.PickProp), at(180, 1, wire.PickProp),
			at(185, 1, wire.ThrowProp), at(190, 1, wire.UseProp),
		}},
	}
}
