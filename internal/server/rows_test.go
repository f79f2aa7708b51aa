package server_test

import (
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/server/web/assets"
)

// A row says what is expected of one route. Most need only a role and a status.
//
// In a path or a body, $ID is a report's id, $REVISION its revision and $TLP its marking. A row whose
// path has $ID is tried with a report of each marking. Without a path, the pattern's is used, with $ID for {id}.
type row struct {
	role route.Role
	// status is that for a caller who has the role, and is cleared for the report.
	status int
	path   string
	body   any
	// shows says that the reply tells of each report that the caller is cleared for, or of the one that the path names.
	shows bool
}

const (
	anyone, reader, analyst, admin = route.Anyone, route.Reader, route.Analyst, route.Admin

	collection  = "/taxii2/dossier/collections/reports/"
	collections = "/taxii2/dossier/collections/{collection}/"
	noObject    = "objects/indicator--00000000-0000-4000-8000-000000000000/"
)

// rows has one for each mounted route, by its pattern.
func rows() map[string]row {
	form := servertest.Raw{Type: "multipart/form-data; boundary=b", Data: "--b\r\nContent-Disposition: form-data; name=file; filename=a.txt\r\n\r\nA note.\r\n--b--\r\n"}
	network := servertest.Raw{Type: form.Type, Data: "--b\r\nContent-Disposition: form-data; name=example\r\n\r\ntrue\r\n--b--\r\n"}
	return map[string]row{
		"GET /healthz": {role: anyone, status: 200},
		"POST /login":  {role: anyone, status: 303, body: servertest.Raw{Type: "application/x-www-form-urlencoded", Data: "token=$TOKEN"}},
		"POST /logout": {role: anyone, status: 303},

		"GET /api/":                      {role: reader, status: 404, path: "/api/nothing"},
		"POST /api/":                     {role: reader, status: 404, path: "/api/nothing"},
		"PUT /api/":                      {role: reader, status: 405, path: "/api/reports"},
		"PATCH /api/":                    {role: reader, status: 405, path: "/api/reports"},
		"DELETE /api/":                   {role: reader, status: 405, path: "/api/reports"},
		"OPTIONS /api/":                  {role: reader, status: 405, path: "/api/reports"},
		"GET /api/openapi.json":          {role: reader, status: 200},
		"GET /api/reports":               {role: reader, status: 200, shows: true},
		"GET /api/reports/{id}":          {role: reader, status: 200, shows: true},
		"GET /api/reports/{id}/original": {role: reader, status: 200, shows: true},
		"GET /api/reports/{id}/export":   {role: reader, status: 200, path: "/api/reports/$ID/export?format=stix", shows: true},
		"PUT /api/reports/{id}/tlp":      {role: analyst, status: 200, body: `{"tlp": "$TLP"}`, shows: true},
		"DELETE /api/reports/{id}":       {role: admin, status: 204},
		"GET /api/export":                {role: reader, status: 200, path: "/api/export?format=blocklist", shows: true},
		"GET /api/inbox":                 {role: reader, status: 200, shows: true},
		"GET /api/interests":             {role: reader, status: 200},
		"PUT /api/interests":             {role: analyst, status: 200, body: `{"products": ["backdoor"]}`},

		"POST /api/uploads":            {role: analyst, status: 202, body: form},
		"POST /api/uploads/text":       {role: analyst, status: 202, body: `{"text": "A note."}`},
		"POST /api/uploads/url":        {role: analyst, status: 422, body: `{"url": "no address"}`},
		"POST /api/uploads/example":    {role: analyst, status: 202},
		"GET /api/uploads":             {role: analyst, status: 200},
		"GET /api/uploads/{id}":        {role: analyst, status: 404},
		"POST /api/uploads/{id}/retry": {role: analyst, status: 404},
		"DELETE /api/uploads/{id}":     {role: analyst, status: 404},
		"GET /api/feeds":               {role: analyst, status: 200, shows: true},
		"POST /api/feeds":              {role: analyst, status: 422, body: `{"url": "no address"}`},
		"POST /api/feeds/{id}/poll":    {role: analyst, status: 404, path: "/api/feeds/000000000000/poll"},
		"DELETE /api/feeds/{id}":       {role: analyst, status: 404, path: "/api/feeds/000000000000"},

		"GET /api/search":   {role: reader, status: 200, path: "/api/search?q=backdoor", shows: true},
		"GET /api/ask":      {role: reader, status: 200, path: "/api/ask?q=which+reports+mention+CVE-2099-0002", shows: true},
		"POST /api/match":   {role: reader, status: 200, body: `{"items": ["common-sync.example"]}`},
		"GET /api/profiles": {role: reader, status: 200, path: "/api/profiles?name=common-sync.example&limit=10", shows: true},
		"GET /api/rulings":  {role: reader, status: 200, shows: true},
		"POST /api/rulings": {role: analyst, status: 200, body: `{"a": "APT28", "b": "APT29", "verdict": "different", "tlp": "clear"}`},
		"GET /api/feedback": {role: reader, status: 200, shows: true},
		"POST /api/feedback": {
			role: analyst, status: 200, body: `{"question": "who uses Mimikatz?", "answer": "APT28", "verdict": "right", "tlp": "clear"}`,
		},
		"GET /api/sources":  {role: reader, status: 200, shows: true},
		"POST /api/sources": {role: analyst, status: 200, body: `{"source": "Example Research", "grade": "b", "tlp": "clear"}`},

		"GET /api/cves":                    {role: reader, status: 200, path: "/api/cves?product=wren"},
		"GET /api/cves/{id}":               {role: reader, status: 404, path: "/api/cves/CVE-2099-0001"},
		"PATCH /api/cves/{id}/correction":  {role: analyst, status: 404, path: "/api/cves/CVE-2099-0001/correction", body: `{"as_root": true}`},
		"DELETE /api/cves/{id}/correction": {role: analyst, status: 404, path: "/api/cves/CVE-2099-0001/correction"},

		"POST /api/exposure": {role: reader, status: 200, body: network},

		"GET /api/me":                             {role: reader, status: 200},
		"PUT /api/me/password":                    {role: reader, status: 422, body: `{}`},
		"GET /api/me/tokens":                      {role: reader, status: 200},
		"POST /api/me/tokens":                     {role: reader, status: 201, body: `{"label": "mine"}`},
		"DELETE /api/me/tokens/{id}":              {role: reader, status: 404, path: "/api/me/tokens/0"},
		"GET /api/accounts":                       {role: admin, status: 200},
		"POST /api/accounts":                      {role: admin, status: 422, body: `{"name": "reader-clear", "clearance": "clear"}`},
		"PATCH /api/accounts/{name}":              {role: admin, status: 200, path: "/api/accounts/reader-clear", body: `{"role": "reader"}`},
		"DELETE /api/accounts/{name}":             {role: admin, status: 404, path: "/api/accounts/nobody"},
		"GET /api/accounts/{name}/tokens":         {role: admin, status: 200, path: "/api/accounts/reader-clear/tokens"},
		"POST /api/accounts/{name}/tokens":        {role: admin, status: 201, path: "/api/accounts/reader-clear/tokens", body: `{"label": "theirs"}`},
		"DELETE /api/accounts/{name}/tokens/{id}": {role: admin, status: 404, path: "/api/accounts/reader-clear/tokens/0"},

		"GET /api/reports/{id}/review":         {role: reader, status: 200, shows: true},
		"GET /api/reports/{id}/changes":        {role: reader, status: 200, path: "/api/reports/$ID/changes?since=$REVISION"},
		"GET /api/reports/{id}/joints":         {role: reader, status: 422, path: "/api/reports/$ID/joints?source=a&target=b"},
		"POST /api/reports/{id}/edits":         {role: analyst, status: 200, body: `{"revision": $REVISION, "edits": [{"action": "reviewed"}]}`},
		"GET /api/corrections":                 {role: reader, status: 200, shows: true},
		"DELETE /api/corrections/{correction}": {role: analyst, status: 404, path: "/api/corrections/1"},
		"GET /api/techniques":                  {role: reader, status: 200},

		"GET /api/reports/{id}/publication":    {role: reader, status: 200},
		"PUT /api/reports/{id}/publication":    {role: analyst, status: 200, body: `{"revision": $REVISION}`},
		"DELETE /api/reports/{id}/publication": {role: analyst, status: 200},

		"GET /taxii2/":                                     {role: reader, status: 404, path: "/taxii2/other/"},
		"GET /taxii2/{$}":                                  {role: reader, status: 200},
		"GET /taxii2/dossier/{$}":                          {role: reader, status: 200},
		"GET /taxii2/dossier/collections/{$}":              {role: reader, status: 200},
		"GET " + collections + "{$}":                       {role: reader, status: 200, path: collection},
		"GET " + collections + "objects/{$}":               {role: reader, status: 200, path: collection + "objects/", shows: true},
		"GET " + collections + "manifest/{$}":              {role: reader, status: 200, path: collection + "manifest/"},
		"GET " + collections + "objects/{id}/{$}":          {role: reader, status: 404, path: collection + noObject},
		"GET " + collections + "objects/{id}/versions/{$}": {role: reader, status: 404, path: collection + noObject + "versions/"},
		"POST " + collections + "objects/{$}":              {role: reader, status: 403, path: collection + "objects/"},
		"DELETE " + collections + "objects/{id}/{$}":       {role: reader, status: 403, path: collection + noObject},

		"GET /search":          {role: reader, status: 200, path: "/search?q=backdoor", shows: true},
		"GET /entities/{name}": {role: reader, status: 200, path: "/entities/common-sync.example", shows: true},
		"GET /ask":             {role: reader, status: 200, path: "/ask?q=which+reports+mention+CVE-2099-0002", shows: true},
		"GET /match":           {role: reader, status: 200, path: "/match?q=common-sync.example"},
		"POST /match":          {role: reader, status: 200, body: servertest.Raw{Type: "application/x-www-form-urlencoded", Data: "q=common-sync.example"}},
		"GET /cves":            {role: reader, status: 200, path: "/cves?q=wren"},
		"GET /cves/{id}":       {role: reader, status: 200, path: "/cves/CVE-2099-0002", shows: true},
		"GET /exposure":        {role: reader, status: 200, shows: true},
		"POST /exposure":       {role: reader, status: 200, body: network},
		"GET /settings":        {role: reader, status: 200},
		"GET /settings/{part}": {role: reader, status: 200, path: "/settings/sources", shows: true},

		"GET /static/{version}/{name...}":  {role: anyone, status: 200, path: assets.URL("frame.js")},
		"GET /{$}":                         {role: reader, status: 200, shows: true},
		"GET /reports/{id}":                {role: reader, status: 200, shows: true},
		"GET /reports/{id}/parts/{part}":   {role: reader, status: 200, path: "/reports/$ID/parts/changes"},
		"GET /reports/{id}/pages/{number}": {role: reader, status: 404, path: "/reports/$ID/pages/1"},
		"GET /login":                       {role: anyone, status: 200},
		"GET /":                            {role: reader, status: 404, path: "/no-such-page"},
	}
}
