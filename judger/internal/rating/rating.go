// Package rating fits Plackett-Luce strengths to the ranks of matches, and tells how well they are known.
package rating

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// Average is the mean rating of a field.
	Average = 1500
	// MaxSeats bounds a table, since a tie of n bots costs 2^n terms.
	MaxSeats = 10

	eloPerUnit = 400 / math.Ln10
	// priorSpread is the least standard deviation of the normal prior, which keeps an unbeaten bot's rating finite.
	priorSpread = 500 / eloPerUnit
	z95         = 1.959964
)

// Place is how a bot finished in a match. A lower rank is better, and equal ranks tie.
type Place struct{ Bot, Rank int }

// Ratings is a fit, with the normal approximation of its uncertainty.
type Ratings struct {
	strength   []float64
	prior      float64
	covariance mat.SymDense
	root       mat.TriDense // lower triangular; times its transpose, it is the covariance
}

// Fit rates bots 0 to bots-1. The order of the matches, and of the places in each, makes no difference.
func Fit(bots int, matches [][]Place) (*Ratings, error) {
	model := newModel(bots, matches)
	r := &Ratings{strength: make([]float64, bots), prior: priorSpread * priorSpread}
	if err := r.climb(model); err != nil {
		return nil, err
	}
	// A prior narrower than the field would pull its ends in, and their intervals off the truth.
	if wider := 2 * floats.Dot(r.strength, r.strength) / float64(bots); wider > r.prior {
		r.prior = wider
		return r, r.climb(model)
	}
	return r, nil
}

func (r *Ratings) climb(model *model) error {
	model.prior = r.prior
	var factors mat.Cholesky
	// The posterior is strictly concave, so Newton's method converges if it never steps downhill.
	for range 200 {
		height, gradient, information := model.expand(r.strength)
		var step mat.VecDense
		if !factors.Factorize(information) || factors.SolveVecTo(&step, gradient) != nil {
			break
		}
		if mat.Norm(&step, math.Inf(1)) < 1e-7 {
			floats.Add(r.strength, step.RawVector().Data)
			return r.invert(&factors)
		}
		from := slices.Clone(r.strength)
		for size := 1.0; ; size /= 2 {
			floats.AddScaledTo(r.strength, from, size, step.RawVector().Data)
			if model.height(r.strength) >= height-1e-9*(1+math.Abs(height)) {
				break
			}
		}
	}
	return errNoFit
}

var errNoFit = errors.New("the ratings do not converge")

func (r *Ratings) invert(information *mat.Cholesky) error {
	var factors mat.Cholesky
	if information.InverseTo(&r.covariance) != nil || !factors.Factorize(&r.covariance) {
		return errNoFit
	}
	factors.LTo(&r.root)
	return nil
}

// Elo is the bot's rating to a tenth of a point, so that ratings which print alike are equal.
func (r *Ratings) Elo(bot int) float64 { return toElo(r.strength[bot]) }

func toElo(strength float64) float64 { return math.Round((Average+strength*eloPerUnit)*10) / 10 }

// Interval holds the bot's true rating, measured from the field's average, with a probability of 95 %.
func (r *Ratings) Interval(bot int) (low, high float64) {
	// Matches say nothing about the average, so its variance is the prior's, and is no part of any bot's.
	variance := r.covariance.At(bot, bot) - r.prior/float64(len(r.strength))
	margin := z95 * math.Sqrt(max(variance, 0))
	return toElo(r.strength[bot] - margin), toElo(r.strength[bot] + margin)
}

// TooClose reports whether the 95 % interval of the difference between two bots includes zero.
func (r *Ratings) TooClose(a, b int) bool {
	variance := r.covariance.At(a, a) + r.covariance.At(b, b) - 2*r.covariance.At(a, b)
	return math.Abs(r.strength[a]-r.strength[b]) < z95*math.Sqrt(variance)
}

// Ranks gives each bot's rank from 1. Equal ratings share the better rank.
func (r *Ratings) Ranks() []int {
	ratings := make([]float64, len(r.strength))
	for bot := range ratings {
		ratings[bot] = r.Elo(bot)
	}
	return ranksOf(ratings)
}

// DrawRanks ranks one random set of strengths that the bots may truly have.
func (r *Ratings) DrawRanks(random *rand.Rand) []int {
	noise, strength, root := make([]float64, len(r.strength)), slices.Clone(r.strength), r.root.RawTriangular()
	for bot := range strength {
		noise[bot] = random.NormFloat64()
		strength[bot] += floats.Dot(root.Data[bot*root.Stride:][:bot+1], noise[:bot+1])
	}
	return ranksOf(strength)
}

func ranksOf(values []float64) []int {
	order, ranks := make([]int, len(values)), make([]int, len(values))
	for bot := range order {
		order[bot] = bot
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
	for i, bot := range order {
		ranks[bot] = i + 1
		if i > 0 && values[bot] == values[order[i-1]] {
			ranks[bot] = ranks[order[i-1]]
		}
	}
	return ranks
}
