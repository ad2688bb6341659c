package landlock

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// systemPrefixes are never allowed whole: homes and checkouts lie in /usr/home, /usr/src and the like.
var systemPrefixes = []string{"/usr", "/usr/local"}

var (
	softwareFolders = []string{"bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "*-linux*"}
	// settings are the parts of /etc that loaders, runtimes and build tools cannot do without.
	settings = []string{
		"ld.so.*", "ld-musl-*", "localtime", "timezone", "locale.alias", "mime.types", "*-release", "debian_version",
		"python[23]*", "java", "java-*", "clang", "crypto-policies",
	}
	otherSystemPaths = []string{
		"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
		"/dev/random", "/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat",
		"/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
	}
)

// systemPaths are the real paths that every program may read.
var systemPaths = sync.OnceValue(func() []string {
	paths := slices.Concat(otherSystemPaths, matching("/etc", settings))
	for _, prefix := range systemPrefixes {
		paths = append(paths, matching(prefix, softwareFolders)...)
	}
	for i, path := range paths {
		paths[i] = RealPath(path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
})

func matching(dir string, patterns []string) []string {
	var paths []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := filepath.Match(pattern, entry.Name())
			return matches
		}) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
