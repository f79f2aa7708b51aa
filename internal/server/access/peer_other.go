//go:build !linux

package access

import "net"

func userAt(net.Conn) string { return unknownPeer }
