package thuai6

import (
	"math"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

type sounds struct{ dangerAlert, trickDesire, classVolume float64 }

// listen returns what c hears at this moment.
func (h *half) listen(c *character) (heard sounds) {
	if c != h.tricker {
		if heard.dangerAlert = h.tricker.class.noise; heard.dangerAlert == 0 {
			heard.dangerAlert = presence(c, h.tricker)
		}
		return heard
	}
	var learner *character
	for _, student := range h.students() {
		heard.trickDesire = max(heard.trickDesire, presence(c, student))
		if student.state == wire.Learning && c.within(student.point, c.class.Alertness) &&
			(learner == nil || c.squaredDistance(student.point) < c.squaredDistance(learner.point)) {
			learner = student
		}
	}
	if learner != nil {
		heard.classVolume = loudness(c, learner, float64(learner.task.site.Progress)/wire.FullProgress)
	}
	return heard
}

// presence is how loud a source is, if its concealment lets the listener hear it.
func presence(listener, source *character) float64 {
	if listener.state.Out() || source.state.Out() ||
		listener.distance(source.point) > float64(listener.class.Alertness)/source.class.Concealment {
		return 0
	}
	return loudness(listener, source, 1)
}

// loudness has six decimals, which keeps frames short.
func loudness(listener, source *character, share float64) float64 {
	const scale = 1e6
	return math.Round(float64(float64(listener.class.Alertness)*share*scale)/max(1, listener.distance(source.point))) / scale
}
