# shellcheck shell=bash
echo '{"id": "CVE-2031-1001", "description": "Heron Gateway before 4.2.1 allows remote attackers to execute arbitrary code."}' > cves.json
dossier cve import cves.json
dossier cve correct CVE-2031-1001 --access local
