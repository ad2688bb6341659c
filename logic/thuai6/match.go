package thuai6

import (
	"slices"

	"github.com/warren-judge/warren/proto/jsonwire"
	wire "github.com/warren-judge/warren/proto/thuai6wire"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

// match is the saiblo.World. It seats the players of each half and adds up the scores.
type match struct {
	setup   saiblo.Setup
	terrain wire.Map
	// lineups has the seat of each player id, for each half.
	lineups [][wire.Players]int
	half    *half
	seats   []seat
	decoder decoder
	scores  []int
	periods [][]int
}

type seat struct {
	// decoded waits for Apply, and applied for Step.
	decoded, applied orders
	faulted          bool
}

func newMatch(setup saiblo.Setup, terrain wire.Map) *match {
	m := &match{
		setup:   setup,
		terrain: terrain,
		lineups: [][wire.Players]int{{0, 1, 2, 3, 4}},
		seats:   make([]seat, setup.Seats),
		decoder: decoder{in: jsonwire.NewIterator()},
		scores:  make([]int, setup.Seats),
	}
	if setup.Seats > wire.Players {
		m.lineups = [][wire.Players]int{{0, 1, 2, 3, 9}, {5, 6, 7, 8, 4}}
	}
	for range m.lineups {
		m.periods = append(m.periods, make([]int, setup.Seats))
	}
	m.beginHalf(0)
	return m
}

func (m *match) beginHalf(index int) {
	m.half = newHalf(m.terrain, m.setup, index, m.lineups[index])
}

func (m *match) Settings() (rules, terrain jsonwire.Raw) {
	return jsonwire.Raw("{}"), appendMap(nil, m.terrain)
}

func (m *match) Playing(seat int) bool {
	return !m.half.over && slices.Contains(m.half.seats[:], seat)
}

func (m *match) AppendStart(dst []byte, seat int) []byte {
	return m.half.appendStart(dst, seat%wire.Players)
}

func (m *match) AppendView(dst []byte, seat int) []byte {
	return m.half.appendView(dst, seat%wire.Players)
}

func (m *match) Decode(seat int, reply []byte) (warning string, err error) {
	return m.decoder.decode(reply, seat%wire.Players, &m.seats[seat].decoded)
}

func (m *match) Apply(seat int) {
	s := &m.seats[seat]
	s.applied, s.decoded = s.decoded, s.applied
	s.decoded.clear()
}

func (m *match) Fault(seat int) { m.seats[seat].faulted = true }

func (m *match) Step() {
	if m.half.over {
		m.beginHalf(m.half.index + 1)
		return
	}
	var given [wire.Players]orders
	for id, seat := range m.half.seats {
		s := &m.seats[seat]
		if s.faulted {
			m.half.halt(id)
		} else {
			given[id] = s.applied
		}
		s.applied.clear()
	}
	m.half.playFrame(&given)
	m.addUp()
}

// addUp gives every seat the total of its team.
func (m *match) addUp() {
	h := m.half
	for seat := range m.scores {
		isTricker := seat == wire.TrickerID
		if len(m.lineups) > 1 {
			isTricker = seat/wire.Players == h.seats[wire.TrickerID]/wire.Players
		}
		score := h.info.StudentScore
		if isTricker {
			score = h.info.TrickerScore
		}
		m.scores[seat] += score - m.periods[h.index][seat]
		m.periods[h.index][seat] = score
	}
}

func (m *match) Record(dst []byte) ([]byte, []replay.Event) {
	return m.half.appendRecord(dst), m.half.events
}

func (m *match) Standing() saiblo.Standing {
	standing := saiblo.Standing{Scores: m.scores, Over: m.half.over && m.half.index == len(m.lineups)-1}
	if len(m.lineups) > 1 {
		standing.Periods = m.periods
	}
	return standing
}
