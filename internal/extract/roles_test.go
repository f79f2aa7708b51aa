package extract_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
)

const (
	md5A = "4f1c7e90b2d3a586c9e0147d3b8a6f25"
	md5B = "a83d05c6e1f94b27d8c03e5a9f716b42"
	sha1 = "7c2e9b04d1a6f835e0b7c49d2a5f1386e9d0c7b4"
	// defanging opens a report whose author disarms addresses.
	defanging = "It calls a[.]example, b[.]example and c[.]example.\n\n"
)

func TestRoles(t *testing.T) {
	pipeline := newPipeline()
	for _, c := range []struct {
		text, value string
		role        intel.Role
	}{
		{"The loader calls heron[.]example.", "heron.example", intel.RoleAttacker},
		{"The backdoor beacons to heron-sync-q7.net daily.", "heron-sync-q7.net", intel.RoleAttacker},
		{"The firm runs heron-sync-q7.net for its staff.", "heron-sync-q7.net", intel.RoleUnknown},
		{"198.51.100.7\nheron-sync-q7.net", "heron-sync-q7.net", intel.RoleAttacker},
		{"Its C2 domains are heronq7.win and wrenq7.fun.", "wrenq7.fun", intel.RoleAttacker},
		{"The malware reads config.name at start.", "config.name", intel.RoleBenign},

		{"IOCs\n\nduckdns[.]org", "duckdns.org", intel.RoleService},
		{"IOCs\n\nheron7.duckdns[.]org", "heron7.duckdns.org", intel.RoleAttacker},
		{"IOCs\n\nheron7.pages[.]dev", "heron7.pages.dev", intel.RoleAttacker},
		{"IOCs\n\ns3.us-east-1.amazonaws[.]com", "s3.us-east-1.amazonaws.com", intel.RoleService},
		{"IOCs\n\nraw.githubusercontent[.]com", "raw.githubusercontent.com", intel.RoleService},
		{"It fetches hxxps://pastebin[.]com/raw/Hr0n77aa.", "https://pastebin.com/raw/Hr0n77aa", intel.RoleAttacker},
		{"It fetches hxxps://pastebin[.]com/ first.", "https://pastebin.com/", intel.RoleService},
		{"It posts to hxxps://api.dropboxapi[.]com/2/files/upload.", "https://api.dropboxapi.com/2/files/upload", intel.RoleService},
		{"It asks hxxps://api.ipify[.]org/?format=json for its address.", "https://api.ipify.org/?format=json", intel.RoleService},
		{"The malware borrows code, see https://github.com/heron7/tool for it.", "https://github.com/heron7/tool", intel.RoleCitation},
		{defanging + "The malware is like https://heron-sync-q7.net/old.", "https://heron-sync-q7.net/old", intel.RoleCitation},
		{"The malware is old.\n\nReferences\n\nhttps://heron-sync-q7.net/malware", "https://heron-sync-q7.net/malware", intel.RoleCitation},
		{"Malware was in https://heron-sync-q7.net/how-the-big-breach-went too.", "https://heron-sync-q7.net/how-the-big-breach-went", intel.RoleCitation},

		{"The fake page imitates the legitimate site harbour-bank[.]example.", "harbour-bank.example", intel.RoleBenign},
		{"Files sat on the compromised website bakery[.]example.", "bakery.example", intel.RoleService},
		{"They were targeting the harbour office domain port[.]example.", "port.example", intel.RoleVictim},
		{"The lure was sent to clerk@port.example.", "clerk@port.example", intel.RoleVictim},
		{"Stolen data is sent to drop@heron.example.", "drop@heron.example", intel.RoleAttacker},
		{"For questions about this malware, write to lab@heron.example.", "lab@heron.example", intel.RoleCitation},
		{"The trojan targets these banks:\n\na-q7.com\nb-q7.com\nc-q7.com\nd-q7.com", "c-q7.com", intel.RoleVictim},
		{"The infected host 198.51.100.7 beaconed to 203.0.113.9.", "198.51.100.7", intel.RoleVictim},
		{"The infected host 198.51.100.7 beaconed to 203.0.113.9.", "203.0.113.9", intel.RoleAttacker},
		{"Attackers took the victim's VPN gateway at 198.51.100.7 and its mail server mx.port[.]example.", "mx.port.example", intel.RoleVictim},
		{"It uploads the files of the infected host: 203.0.113.9.", "203.0.113.9", intel.RoleAttacker},
		{"Affected hosts\n\n198.51.100.7\n198.51.100.8", "198.51.100.8", intel.RoleVictim},
		{"From: hr@heron[.]example\nTo: a@port[.]example, b@port[.]example\nSubject: Pay", "b@port.example", intel.RoleVictim},
		{"From: hr@heron[.]example\nTo: a@port[.]example, b@port[.]example\nSubject: Pay", "hr@heron.example", intel.RoleAttacker},
		{"It adds these lines to the hosts file:\n\n203.0.113.9 www.a-q7.com\n203.0.113.9 www.b-q7.com", "www.b-q7.com", intel.RoleVictim},
		{"IOCs\n\nAddress\tSeen\tRole\n198.51.100.7\tMay\tVictim\n203.0.113.9\tMay\tC2", "198.51.100.7", intel.RoleVictim},
		{"IOCs\n\nAddress\tSeen\tVerdict\n198.51.100.7\tMay\tbenign", "198.51.100.7", intel.RoleBenign},
		{"src_ip\tdst_ip\n198.51.100.7\t203.0.113.9", "198.51.100.7", intel.RoleUnknown},
		{"IOCs\n\n203.0.113.9\n\nDo not block the following:\n\n198.51.100.7\n198.51.100.8", "198.51.100.8", intel.RoleBenign},
		{"We found no evidence that 198.51.100.7 is a C2 server.", "198.51.100.7", intel.RoleBenign},
		{defanging + "C2 domains\n\nheron-q7.info\nwren[.]example", "heron-q7.info", intel.RoleAttacker},
		{"The loader drops it: ![](https://heron-sync-q7.net/a.png)", "https://heron-sync-q7.net/a.png", intel.RoleCitation},
		{"IOCs\n\n203.0.113.9\n\nIt was first seen by heron-sync-q7.net last year.", "heron-sync-q7.net", intel.RoleUnknown},
		{"IOCs\n\nhxxps://www.google[.]com/url?q=https%3A%2F%2Fheron.example%2Fin&sa=D", "https://heron.example/in", intel.RoleAttacker},
		{"IOCs\n\nhxxps://social.technet.microsoft[.]com/Profile/heron", "https://social.technet.microsoft.com/Profile/heron", intel.RoleAttacker},
		{"IOCs\n\n" + `\\heron-q7.com\share\a.exe`, "heron-q7.com", intel.RoleAttacker},
		{"The stolen NTLM hash was " + md5A + ".", md5A, intel.RoleBenign},

		{"The malware Trojan-Ransom.AndroidOS.Heron.bo is common.", "trojan-ransom.androidos.heron.bo", intel.RoleBenign},
		{"The malware talks to heron-q7[.]com, a cloud storage provider.", "heron-q7.com", intel.RoleService},
		{"The malware sat on file sharing sites like heron-q7.com and wren-q7.com.", "wren-q7.com", intel.RoleService},
		{"The malware uses the dynamic DNS host c.heron-q7[.]com.", "c.heron-q7.com", intel.RoleAttacker},
		{"The lure leads to the fake file sharing site heron-q7[.]com.", "heron-q7.com", intel.RoleAttacker},
		{"The malware was first documented by heron-q7.com.", "heron-q7.com", intel.RoleCitation},
		{"A Close Look at the Wren Ransomware (heron-q7.com)\nMore", "heron-q7.com", intel.RoleCitation},
		{"It gets the payload from a server of its own (heron-q7.com)", "heron-q7.com", intel.RoleAttacker},
		{"IOCs\n\nhttps://github.com/heron7/iocs/tree/main/wren", "https://github.com/heron7/iocs/tree/main/wren", intel.RoleCitation},
		{"CERT.PL found the malware.", "CERT.PL", intel.RoleCitation},
		{"The phishing mail came from refunds@heron.gov.au.", "refunds@heron.gov.au", intel.RoleUnknown},
		{"The C2 domain now resolves to 203.0.113.9, a sinkhole.", "203.0.113.9", intel.RoleBenign},
		{`The malware writes to HKCU\Software\Microsoft\Windows\CurrentVersion\Run.`, `HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run`, intel.RoleService},
		{"hxxp://heron[.]example/a.exehxxp://wren[.]example/b.exe", "http://wren.example/b.exe", intel.RoleAttacker},
		{`It drops malware as C:\Temp\a.exeC:\Temp\b.dll.`, `C:\Temp\b.dll`, intel.RoleAttacker},

		{"IOCs\n\n8.8.8[.]8", "8.8.8.8", intel.RoleBenign},
		{"IOCs\n\n192.168.1[.]9", "192.168.1.9", intel.RoleBenign},
		{"It spread to the victim host 10.1.40.9.", "10.1.40.9", intel.RoleVictim},
		{"The macro runs iwr http://198.51.100.7/a.", "http://198.51.100.7/a", intel.RoleAttacker},

		{"IOCs\n\nd41d8cd98f00b204e9800998ecf8427e", "d41d8cd98f00b204e9800998ecf8427e", intel.RoleBenign},
		{"The RC4 key " + md5A + " decrypts it.", md5A, intel.RoleBenign},
		{"IOCs\n\n" + md5A + " - legitimate signed program\n" + md5B + " - loader", md5A, intel.RoleService},
		{"IOCs\n\n" + md5A + " - legitimate signed program\n" + md5B + " - loader", md5B, intel.RoleAttacker},
		{"The malware injects into svchost.exe.", "svchost.exe", intel.RoleBenign},
		{`The malware drops C:\Users\Public\svchost.exe.`, `C:\Users\Public\svchost.exe`, intel.RoleAttacker},
	} {
		observables := pipeline.run(t, c.text).Observables
		i := slices.IndexFunc(observables, func(o intel.Observable) bool { return o.Value == c.value })
		if i < 0 {
			t.Errorf("%q: no %s in %+v", c.text, c.value, observables)
			continue
		}
		o := observables[i]
		setAside := c.role == intel.RoleBenign || c.role == intel.RoleCitation
		if o.Role != c.role || o.Kept() == setAside || o.Why == "" || o.Indicator && c.role != intel.RoleAttacker {
			t.Errorf("%q: %s is %s (%s), want %s", c.text, c.value, o.Role, o.Why, c.role)
		}
	}
}

func TestPublishersOwnDomainIsNoIndicator(t *testing.T) {
	doc := document("IOCs\n\nlabs.heron-sync-q7[.]net\nwren[.]example")
	doc.URL = "https://www.heron-sync-q7.net/blog/wren"
	report, err := newPipeline().Run(doc)
	if err != nil || report.Observables[0].Indicator || !report.Observables[1].Indicator {
		t.Errorf("got %+v, %v", report.Observables, err)
	}
}

func TestSamples(t *testing.T) {
	pipeline := newPipeline()
	for text, want := range map[string][]string{
		"a.exe\t" + md5A + "\t" + sha1 + "\nb.exe\t" + md5B:                  {"a.exe md5 sha1", "b.exe md5"},
		"File name: a.exe\nSize: 10 kB\nMD5: " + md5A + "\nSHA-1: " + sha1:   {"a.exe md5 sha1"},
		"It runs a.exe (MD5 " + md5A + ").\n\nIOCs\n\n" + md5A + "\t" + sha1: {"a.exe md5 sha1"},
		"First a.exe drops b.dll (" + md5A + ").":                            {"a.exe", "b.dll md5"},
		"MD5\n" + md5A + "\n" + md5B + "\nSHA-1\n" + sha1:                    {"md5", "md5", "sha1"},
		"Dropper MD5: " + md5A + "\nPayload SHA-1: " + sha1:                  {"md5", "sha1"},
		"IOCs\n\n" + md5A + " loader dropped by a.exe":                       {"md5", "a.exe"},
		"MD5: " + md5A + "\nImphash: " + md5B:                                {"imphash md5"},
		md5A + "\t" + sha1 + "\n" + md5B + "\t" + sha1:                       {"md5 sha1", "md5"},
	} {
		var got []string
		for _, o := range pipeline.run(t, text).Observables {
			fields := []string{o.File.Name}
			for _, kind := range slices.Sorted(maps.Keys(o.File.Hashes)) {
				fields = append(fields, string(kind))
			}
			got = append(got, strings.TrimSpace(strings.Join(fields, " ")))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestMiscopiedHashIsSetAside(t *testing.T) {
	found := newPipeline().run(t, "IOCs\n\nSHA-1: "+sha1[1:]).Observables
	if len(found) != 1 || found[0].Indicator || !strings.Contains(found[0].SetAside, "miscopied") {
		t.Errorf("got %+v", found)
	}
}

func TestTemplatesAreNoIndicators(t *testing.T) {
	pipeline := newPipeline()
	for text, want := range map[string]bool{
		`It creates the mutex Global\{CLSID}.`:     false,
		`It creates the mutex "hr0n_%s_lock".`:     false,
		`It creates the mutex Global\{4F1C-90B2}.`: true,
		"IOCs\n\n" + `%SYSTEM%\heronq7.dll`:        true,
	} {
		if found := pipeline.run(t, text).Observables; len(found) != 1 || found[0].Indicator != want {
			t.Errorf("%q: got %+v", text, found)
		}
	}
}
