package main

import (
	"fmt"
	"os"
	"time"

	"github.com/warren-judge/warren/logic/thuai6"
)

// busyTeam does in each turn what a contest bot does, without the thinking.
const busyTeam = `import PyAPI.structures as THUAI6

class Setting:
    asynchronous = staticmethod(lambda: True)
    studentType = staticmethod(lambda: [THUAI6.StudentType.Teacher] * 4)
    trickerType = staticmethod(lambda: THUAI6.TrickerType.Assassin)

class AI:
    def __init__(self, pID):
        self.id = pID

    def TrickerPlay(self, api):
        for _ in range(20):
            me = api.GetSelfInfo()
        api.GetStudents(), api.GetTrickers(), api.GetProps(), api.GetBullets(), api.GetFullMap()
        api.HaveView(me.x + 5000, me.y), api.GetClassroomProgress(1, 1)
        api.Move(50, api.GetGameInfo().gameTime / 3000)

    def StudentPlay(self, api):
        self.TrickerPlay(api)
        while api.HaveMessage():
            api.GetMessage()
        for mate in {0, 1, 2, 3} - {self.id}:
            api.SendMessage(mate, f"frame {api.GetFrameCount()}, and all is well")
`

func benchPyAPI(b *bench) {
	must(os.Mkdir(b.path("pyapi"), 0o777))
	for player := range thuai6.Game.TeamSeats {
		b.write(fmt.Sprintf("pyapi/player%d.py", player+1), busyTeam)
	}
	frames := thuai6.Game.Frames
	match := b.play(b.command(b.judger, "run", "--json", "--game", "thuai6", "--seed", "1", "--out", "pyapi-out", "pyapi", "pyapi"), 2*frames)
	most := 0.0
	for _, player := range match.Players {
		most = max(most, player.CPUMillis)
	}
	perFrame := time.Duration(most * float64(time.Millisecond) / float64(frames))
	b.report("a seat's CPU a frame, with about 35 queries and 4 commands", short(perFrame), "under 1ms")
	replay, err := os.Stat(b.path("pyapi-out/replay.json"))
	must(err)
	b.report("the replay, with each student writing to all in every frame", fmt.Sprintf("%.0f MB", float64(replay.Size())/1e6), "50 at most")
}
