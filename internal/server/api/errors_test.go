package api_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/server/servertest"
)

func TestErrorsAreProblemsThatRepeatNoBody(t *testing.T) {
	t.Parallel()
	c := servertest.Start(t).AsOwner()
	for _, reply := range []servertest.Reply{
		c.Do("POST", "/api/accounts", `{"name": "bo", "password": "a secret phrase"`).Want(400),
		c.Do("POST", "/api/accounts", `{"name": "bo", "pasword": "a secret phrase"}`).Want(422, "body.pasword"),
		c.Do("POST", "/api/uploads/text", `{"text": "a secret phrase", "tlp": "purple"}`).Want(422, "no TLP level"),
		c.Get("/api/report").Want(404, "openapi.json"),
	} {
		if strings.Contains(reply.Body, "secret") || reply.Header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("the error is %v %s", reply.Header, reply.Body)
		}
	}
}

func TestAWrongMethodIsToldTheRightOnes(t *testing.T) {
	c := servertest.Start(t).AsOwner()
	for path, want := range map[string]string{"/api/match": "POST", "/api/reports/abcdef": "DELETE, GET, HEAD"} {
		reply := c.Do("PUT", path, nil).Want(405, want)
		if reply.Header.Get("Allow") != want || reply.Header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("%s: %v", path, reply.Header)
		}
	}
	c.Get("/api/match").Want(405)
}
