//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func accelerated() (sets []*Set) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VNNI {
		sets = append(sets, newAVX512())
	}
	return append(sets, newAVX2())
}
