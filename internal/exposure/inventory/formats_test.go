package inventory

import (
	"strings"
	"testing"
)

// TestWhatTheSpecificationsAllow has the parts of each format that its usual files lack.
func TestWhatTheSpecificationsAllow(t *testing.T) {
	const wren = `{"bomFormat": "CycloneDX", "components": [{"bom-ref": "w", "name": "wren", "version": "2.1.0"}], "vulnerabilities": [{"id": "CVE-2031-1001", `
	const result = `<result><host>192.0.2.1</host><port>https (443/tcp)</port><nvt oid="1"><cve>CVE-2031-1001</cve></nvt><qod><value>99</value></qod>`
	for _, c := range [][3]string{
		{"nmap: a list scan, a protocol scan, two systems and a time-out", `<nmaprun>
			<host><status state="unknown"/><address addr="192.0.2.1"/></host>
			<host timedout="true"><status state="up"/><address addr="192.0.2.2"/>
			<ports><port protocol="ip" portid="6"><state state="open"/><service name="tcp"/></port></ports>
			<os><osmatch name="FreeBSD 13" accuracy="100"/><osmatch name="Linux 6" accuracy="100"/><osmatch name="AIX" accuracy="90"/></os></host></nmaprun>`,
			"192.0.2.2 [FreeBSD 13 Linux 6] 0\nThe scan of 1 host timed out, so open ports may be missing."},
		{"Nessus: a raised severity, CVSS 4 and an audit", `<NessusClientData_v2><Report xmlns:cm="urn:cm"><ReportHost name="h">
			<ReportItem pluginID="1" severity="4"><risk_factor>Low</risk_factor></ReportItem>
			<ReportItem pluginID="2" severity="2"><cvss4_base_score>8.7</cvss4_base_score></ReportItem>
			<ReportItem pluginID="3" severity="3"><cm:compliance-result>FAILED</cm:compliance-result></ReportItem></ReportHost></Report></NessusClientData_v2>`,
			"h 0\n! nessus-1 affected 9\n! nessus-2 affected 8.7"},
		{"OpenVAS: an override, a delta and one page", `<report id="1"><results>` + result + `<severity>-1.0</severity></result>` +
			result + `<severity>5</severity><delta>gone</delta></result></results><result_count>9<filtered>7</filtered></result_count></report>`,
			"192.0.2.1 0\n! openvas-1 [CVE-2031-1001] not-affected 0 :443\nIt holds 2 of the report's 7 results. Export it with the filter rows=-1 to have them all."},
		{"Trivy: Amazon Linux, CVSS 4 and constraints as fixes", `{"SchemaVersion": 2, "ArtifactName": "/srv/app", "Results": [{"Target": "x (amazon 2)", "Type": "amazon",
			"Vulnerabilities": [{"VulnerabilityID": "A-1", "PkgName": "p", "FixedVersion": "~> 5.2.4, >= 6.0.3", "CVSS": {"ghsa": {"V40Score": 6.9}}}]}]}`,
			"file [amazon linux 2] 0\n+ p amazon linux 2\n! A-1 affected 6.9 p amazon linux 2 5.2.4, 6.0.3"},
		{"Trivy: a resource that failed", `{"ClusterName": "c", "Resources": [{"Kind": "Pod", "Name": "web", "Error": "denied"}]}`, "Trivy could not scan pod/web."},
		{"Grype: an SBOM of no known source", `{"source": {"target": "unknown"}, "matches": [{"artifact": {"name": "egg", "type": "python"}}]}`, "file 0\n+ egg pypi"},
		{"CycloneDX: a range, another method's score and advice", wren + `"recommendation": "Upgrade wren to version 2.2.1, 3.0.1",
			"ratings": [{"method": "OWASP", "score": 9}, {"method": "CVSSv31", "score": 5.3}],
			"affects": [{"ref": "w", "versions": [{"range": "vers:npm/<1.0.0|>=2.0.0|<2.2.1"}]}]}]}`, "file 0\n+ wren 2.1.0\n! CVE-2031-1001 affected 5.3 wren 2.1.0 2.2.1, 3.0.1"},
		{"CycloneDX: an unaffected range", wren + `"affects": [{"ref": "w", "versions": [{"range": "vers:npm/>=1.0.0|<2.0.0|>=3.0.0"}, {"range": "vers:npm/>=2.0.0", "status": "unaffected"}]}]}]}`,
			"file 0\n+ wren 2.1.0\n! CVE-2031-1001 not-affected 0 wren 2.1.0"},
		{"CycloneDX: a version that a range excepts", wren + `"affects": [{"ref": "w", "versions": [{"range": "vers:npm/>=1.0.0|!=2.1.0"}]}]}]}`,
			"file 0\n+ wren 2.1.0\n! CVE-2031-1001 unknown 0 wren 2.1.0"},
		{"CycloneDX: a rejected record", wren + `"rejected": "2031-01-01T00:00:00Z", "affects": [{"ref": "w"}]}]}`, "file 0\n+ wren 2.1.0\n! CVE-2031-1001 not-affected 0 wren 2.1.0"},
		{"CycloneDX: the old extension, a patch and a test's component", `<bom xmlns="http://cyclonedx.org/schema/bom/1.2" xmlns:v="urn:v"><components>
			<component><name>mock</name><scope>excluded</scope></component>
			<component><name>wren</name><pedigree><patches><patch><resolves><issue type="security"><id>CVE-2031-1002</id></issue></resolves></patch></patches></pedigree>
			<v:vulnerabilities><v:vulnerability><v:id>CVE-2031-1001</v:id><v:ratings><v:rating><v:score> <v:base>9.8</v:base> </v:score></v:rating></v:ratings>
			</v:vulnerability></v:vulnerabilities></component></components></bom>`,
			"file 0\n+ wren\n! CVE-2031-1002 not-affected 0 wren\n! CVE-2031-1001 affected 9.8 wren\nWhat it marks as not used at run time is left out: 1 component."},
		{"SPDX: carriage returns", "SPDXVersion: SPDX-2.3\rPackageName: wren\rPackageVersion: 1.0\r", "file 0\n+ wren 1.0"},
		{"SPDX: a package and a file are described", `{"spdxVersion": "SPDX-2.3", "name": "doc", "documentDescribes": ["p", "f"], "packages": [{"SPDXID": "p", "name": "shop"}]}`, "shop 0\n+ shop"},
	} {
		if _, got, _ := strings.Cut(outline(t, c[1]), "\n"); got != c[2] {
			t.Errorf("%s:\n%s\nwant:\n%s", c[0], got, c[2])
		}
	}
}
