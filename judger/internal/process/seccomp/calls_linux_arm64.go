package seccomp

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// arm64 never had the older forms of calls.
var harmlessLegacy []int

func (Policy) guardLegacyFiles(*table) {}
