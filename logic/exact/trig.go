// Package exact holds arithmetic that gives the same bits on every CPU, so that a replay verifies anywhere.
//
// On arm64 the compiler fuses a product and a sum into one instruction that rounds once, in the math package too.
// A float64() around the product forbids that. Sqrt, Abs, Floor, Round and Remainder of math are safe as they are.
package exact

import (
	"math"
	"math/bits"
	"slices"
)

// Sincos returns the sine and cosine of any finite angle, to within a few units of the last place.
func Sincos(angle float64) (sin, cos float64) {
	quarters, rest := reduce(math.Abs(angle))
	square := float64(rest * rest)
	sin = rest + float64(rest*series(square, sineTerms[:]))
	cos = 1 + series(square, cosineTerms[:])
	if quarters&1 != 0 {
		sin, cos = cos, -sin
	}
	if quarters&2 != 0 {
		sin, cos = -sin, -cos
	}
	if angle < 0 {
		sin = -sin
	}
	return sin, cos
}

// Atan2 returns the direction of the finite vector (x, y), in [-π, π]. That of the zero vector is 0.
func Atan2(y, x float64) float64 {
	across, along := math.Abs(y), math.Abs(x)
	if across == 0 && along == 0 {
		return 0
	}
	ratio := min(across, along) / max(across, along)
	eighths := int(float64(ratio*8) + 0.5)
	near := float64(float64(eighths) / 8)
	rest := (ratio - near) / (1 + float64(ratio*near))
	angle := atanOfEighths[eighths] + (rest + float64(rest*series(float64(rest*rest), atanTerms[:])))
	if across > along {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// series returns terms[0]·x + terms[1]·x² + ….
func series(x float64, terms []float64) float64 {
	sum := 0.0
	for _, term := range slices.Backward(terms) {
		sum = float64((sum + term) * x)
	}
	return sum
}

// reduce splits a positive angle into quarter turns and a rest within ±π/4. It multiplies the mantissa by only those
// bits of 1/2π that fall after the point, so a huge angle costs no more than a small one.
func reduce(angle float64) (quarters uint64, rest float64) {
	if angle <= math.Pi/4 {
		return 0, angle
	}
	raw := math.Float64bits(angle)
	mantissa := raw&(1<<52-1) | 1<<52
	start := raw>>52 - 1075 + 64
	word, shift := start/64, start%64
	window := func(i uint64) uint64 { return turnsPerRadian[word+i]<<shift | turnsPerRadian[word+i+1]>>(64-shift) }

	// high:low is the fraction of a turn.
	carried, _ := bits.Mul64(mantissa, window(2))
	high, low := bits.Mul64(mantissa, window(1))
	low, carry := bits.Add64(low, carried, 0)
	high += mantissa*window(0) + carry

	quarters = (high + 1<<61) >> 62
	high -= quarters << 62
	scale := 2 * math.Pi / (1 << 64)
	if high>>63 != 0 {
		high, low, scale = ^high, ^low, -scale
	}
	return quarters, float64((float64(high) + float64(float64(low)/(1<<64))) * scale)
}

// turnsPerRadian is 1/2π in binary: one word before the point, then enough for the largest float64.
var turnsPerRadian = [...]uint64{
	0x0000000000000000, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410,
	0x7f9458eaf7aef158, 0x6dc91b8e909374b8, 0x01924bba82746487, 0x3f877ac72c4a69cf,
	0xba208d7d4baed121, 0x3a671c09ad17df90, 0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e,
	0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d, 0xd3d18fd9a797fa8b,
	0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742, 0x1580cc11bf1edaea,
}

var atanOfEighths = [...]float64{
	0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
	0.5585993153435624, 0.6435011087932844, 0.7188299996216245, math.Pi / 4,
}

// Taylor's coefficients, after the first.
var (
	sineTerms = [...]float64{
		-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000,
		1.0 / 355687428096000,
	}
	cosineTerms = [...]float64{
		-1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200,
		1.0 / 20922789888000,
	}
	atanTerms = [...]float64{-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13}
)
