//go:build !linux

package pdf

import "os/exec"

// dieWithParent has nothing to set here: Serve returns when its input ends.
func dieWithParent(*exec.Cmd) {}
