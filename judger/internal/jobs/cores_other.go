//go:build !linux

package jobs

func allowedCores() []int { return nil }
