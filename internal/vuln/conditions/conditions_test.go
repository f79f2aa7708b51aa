package conditions

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/vuln"
)

func find(text string) Found {
	return Find(text, []vuln.Affected{{Vendor: "Heron", Product: "Gateway"}})
}

func check(t *testing.T, list func(Found) []Mention, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		var names []string
		for _, m := range list(find(text)) {
			names = append(names, m.Name)
		}
		if got := strings.Join(names, "|"); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestManipulates(t *testing.T) {
	check(t, func(f Found) []Mention { return f.Manipulates }, map[string]string{
		"Injection in list.php via the (1) sort, (2) dir or (3) page parameter.":       "sort|dir|page",
		"The ‘First name’ field is not escaped.":                                       "First name",
		"Injection via the url parameter.":                                             "url",
		"The manipulation of the argument user/pass leads to injection.":               "user|pass",
		"Gateway does not escape a parameter, or some form fields.":                    "",
		"Injection via /shop/view.php?item=.":                                          "item",
		"An overflow in the read_frame function in frame.c, called by main().":         "read_frame",
		"In attach of Binder.java, there is a crash.":                                  "attach",
		"An upload flaw in /admin/save.php and /admin/edit.php.":                       "/admin/save.php|/admin/edit.php",
		"Use after free in Media Router in Heron Gateway before 2.":                    "Media Router",
		"A flaw in the Packet Engine (PE) of Heron Gateway.":                           "Packet Engine",
		"A flaw in the Gateway product of Heron (component: Server: Sessions). It is.": "Server Sessions",
		"A vulnerability in the session cache allows it.":                              "session cache",
		"Gateway Remote Desktop Remote Code Execution Vulnerability.":                  "Remote Desktop",
		"Gateway Security Feature Bypass Vulnerability.":                               "",
		"Gateway takes any upload via the File Manager.":                               "File Manager",
		"Memory corruption in Audio due to a bad index.":                               "Audio",
		"A flaw results in crashes due to a bad index.":                                "",
		"When `DrawBoxes` gets no input, it fails.":                                    "DrawBoxes",
		"Injection via /shop/?page=view&item.":                                         "item",
		"Injection via admin/menu.php:125":                                             "admin/menu.php:125",
		"Gateway Print Queue (PQ) Spoofing Vulnerability":                              "Print Queue PQ",
		"In Gateway, this has been resolved: vfio/pci: Set the count":                  "vfio/pci",
		"The job queue in Heron Gateway leaks.":                                        "job queue",
		"XSS in Heron Gateway.":                                                        "",
		"Gateway’s profile import function leaks.":                                     "profile import",
		"A flaw in the TCP header is bad.":                                             "TCP header",
		"A flaw in Heron Gateway in versions before 2.":                                "",
	})
}

func TestSettings(t *testing.T) {
	check(t, func(f Found) []Mention { return f.Settings }, map[string]string{
		"It crashes when the remote logging feature is enabled.":              "remote logging",
		"It affects sites with CSP disabled.":                                 "CSP disabled",
		"If strict mode is not enabled, it leaks.":                            "strict mode disabled",
		"It leaks when Gateway is configured as a reverse proxy.":             "reverse proxy",
		"It leaks when SSO is enabled or a proxy is used.":                    "",
		"Gateway 1.2 and 2.1, when query logging is enabled, leaks.":          "query logging",
		"It leaks when a Secure Shell (SSH) profile is configured.":           "Secure Shell SSH profile",
		"It leaks when the product is configured.":                            "",
		"It works even when scripting is disabled.":                           "",
		"Devices with filtering enabled are not affected.":                    "",
		"It leaks when SSO is enabled. Only hosts with SAML configured leak.": "SSO",
	})
}

func TestPlatforms(t *testing.T) {
	check(t, func(f Found) (all []Mention) {
		for _, p := range f.Platforms {
			all = append(all, p.Mention)
		}
		return all
	}, map[string]string{
		"Heron Gateway before 2.1 on Windows, Linux and Mac OS X allows it.": "Windows|Linux|Mac OS X",
		"Gateway (Linux, macOS) before 2 crashes.":                           "Linux|macOS",
		"Gateway (macOS) before 2 crashes.":                                  "macOS",
		"In Gateway 2 and below on Linux and UNIX, Parser crashes.":          "Linux|UNIX",
		"All are affected on Windows systems only.":                          "Windows",
		"It crashes not only on Windows.":                                    "",
		"Gateway 1.2 on Windows; Gateway 2.1 on Docker.":                     "",
		"Gateway on QX Series crashes.":                                      "QX Series",
		"This only affects hosts on Windows.":                                "Windows",
		"Gateway lets users read files, such as SAM on Windows.":             "",
		"Gateway on Linux is not affected.":                                  "",
		"Gateway for Linux, Plan9 and others.":                               "",
	})
}

func TestRoot(t *testing.T) {
	for text, want := range map[string]bool{
		"It runs commands as root.": true, "It runs code with kernel privileges.": true, "It runs in the context of SYSTEM.": true,
		"An attacker with root privileges can run code.": false, "It writes to the root directory.": false,
	} {
		if got := len(find(text).Root) > 0; got != want {
			t.Errorf("%q gave %t", text, got)
		}
	}
}

// FuzzFind checks that all evidence lies in the text.
func FuzzFind(f *testing.F) {
	f.Add("In x of y.c (component: A: B), Heron Gateway on Windows, when “a b” is enabled, runs as root via the (1) a or (2) b parameter.")
	f.Add("vectors related to X. The argument `a/b` leads in the web page of Gateway, if configured to use c?d=")
	f.Fuzz(func(t *testing.T, text string) {
		found := find(text)
		spans := found.Root
		for _, m := range append(found.Settings, found.Manipulates...) {
			spans = append(spans, m.Span)
		}
		for _, p := range found.Platforms {
			spans = append(spans, p.Span)
		}
		for _, s := range spans {
			if s.Len() <= 0 || !(intel.Span{End: len(text)}).Contains(s) {
				t.Fatalf("%q gave %v", text, s)
			}
		}
	})
}
