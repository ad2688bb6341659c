package process

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

// inherited are the user's variables without which programs are not found or Windows does not work.
var inherited = []string{"PATH", "PATHEXT", "SystemRoot", "SystemDrive", "ComSpec"}

var threadCounts = []string{
	"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS",
	"VECLIB_MAXIMUM_THREADS", "NUMEXPR_NUM_THREADS", "NUMBA_NUM_THREADS", "RAYON_NUM_THREADS",
	"TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS",
}

// environment is all that the program sees, each name once.
func environment(spec Spec) []string {
	var env []string
	set := func(name, value string) {
		env = slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") })
		env = append(env, name+"="+value)
	}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			set(name, value)
		}
	}
	for _, name := range threadCounts {
		set(name, "1")
	}
	set("USER", "bot")
	if runtime.GOOS == "darwin" {
		set("LANG", "en_US.UTF-8")
	} else {
		set("LANG", "C.UTF-8")
	}
	if spec.Scratch != "" {
		for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"} {
			set(name, spec.Scratch)
		}
	}
	for _, pair := range spec.Env {
		name, value, _ := strings.Cut(pair, "=")
		set(name, value)
	}
	return env
}
