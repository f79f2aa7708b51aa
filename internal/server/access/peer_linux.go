package access

import (
	"encoding/binary"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
)

// userAt returns the id of the user who has the other end of a loopback connection, from the kernel's tables.
func userAt(conn net.Conn) string {
	theirs, ours := conn.RemoteAddr().(*net.TCPAddr), conn.LocalAddr().(*net.TCPAddr)
	// A table that changes while it is read may skip a row.
	for range 3 {
		for _, table := range []struct {
			path string
			form func(net.IP) net.IP
		}{{"/proc/net/tcp", net.IP.To4}, {"/proc/net/tcp6", net.IP.To16}} {
			rows, _ := os.ReadFile(table.path) // Without it nobody is known.
			// Only an established socket, in state 01, is sure to have its owner still.
			_, row, found := strings.Cut(string(rows), fmt.Sprintf(" %s:%04X %s:%04X 01 ", words(table.form(theirs.IP)), theirs.Port, words(table.form(ours.IP)), ours.Port))
			row, _, _ = strings.Cut(row, "\n")
			// The queues, the timer and the retransmissions come first.
			if fields := strings.Fields(row); found && len(fields) > 3 {
				return fields[3]
			}
		}
	}
	return unknownPeer
}

// words spells an address as the tables do.
func words(address net.IP) (text string) {
	for word := range slices.Chunk(address, 4) {
		text += fmt.Sprintf("%08X", binary.NativeEndian.Uint32(word))
	}
	return text
}
