package server_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/dossier-cti/dossier/internal/server/servertest"
)

func TestACookieIsOfNoUseToAnotherLocalUser(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can open a socket as another user")
	}
	s := servertest.Start(t, noWorkers)
	cookie, _, _ := strings.Cut(s.Anyone().Get("/?token="+s.Token).Header.Get("Set-Cookie"), ";")
	// A socket belongs to the user as whom its thread reaches files.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for user, want := range map[int]int{0: 200, 65534: 401} {
		check(t, unix.Setfsuid(user))
		conn, err := net.Dial("tcp", s.Addr().String())
		check(t, unix.Setfsuid(0))
		check(t, err)
		defer conn.Close()
		fmt.Fprintf(conn, "GET /api/me HTTP/1.1\r\nHost: localhost\r\nCookie: %s\r\n\r\n", cookie)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		check(t, err)
		if response.Body.Close(); response.StatusCode != want {
			t.Errorf("user %d got %d, want %d", user, response.StatusCode, want)
		}
	}
}
