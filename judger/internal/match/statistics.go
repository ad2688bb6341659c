package match

import (
	"math/bits"
	"time"
)

// Timing sums up a seat's replies, in milliseconds after Spec.TimeScale. The first reply, which includes the start,
// stands apart from the other figures. Median and P99 are right within 4 %.
type Timing struct {
	Count  int     `json:"count"`
	First  float64 `json:"first_ms"`
	Median float64 `json:"median_ms"`
	P99    float64 `json:"p99_ms"`
	Max    float64 `json:"max_ms"`
}

// mantissaBits gives each doubling of the time 16 buckets.
const mantissaBits = 4

// histogram holds reply times in constant space.
type histogram struct {
	count          int
	first, longest time.Duration
	buckets        [64 << mantissaBits]int32
}

func (h *histogram) add(took time.Duration) {
	if h.count++; h.count == 1 {
		h.first = took
		return
	}
	h.longest = max(h.longest, took)
	shift := max(0, bits.Len64(uint64(took))-mantissaBits-1)
	h.buckets[shift<<mantissaBits+int(took>>shift)]++
}

func (h *histogram) quantile(share float64) time.Duration {
	remaining := share * float64(h.count-1)
	for bucket, count := range h.buckets {
		if remaining -= float64(count); count > 0 && remaining <= 0 {
			shift := max(0, bucket>>mantissaBits-1)
			middle := time.Duration(bucket-shift<<mantissaBits)<<shift + 1<<shift>>1
			return min(middle, h.longest)
		}
	}
	return 0
}

func (h *histogram) summary() Timing {
	return Timing{h.count, millis(h.first), millis(h.quantile(0.5)), millis(h.quantile(0.99)), millis(h.longest)}
}

const maxSamples = 32

// series keeps evenly spread samples in constant space, by halving them whenever it is full.
type series struct {
	samples         []int64
	seen, thinnings int
}

func (s *series) add(value int64) {
	if s.seen%(1<<s.thinnings) == 0 {
		s.samples = append(s.samples, value)
	}
	s.seen++
	if len(s.samples) == maxSamples {
		for i := range maxSamples / 2 {
			s.samples[i] = s.samples[2*i]
		}
		s.samples = s.samples[:maxSamples/2]
		s.thinnings++
	}
}
