# shellcheck shell=bash
dossier extract --format stix --out bundles/ reports/
dossier ingest reports/
dossier review done report.md
dossier review done relations.txt
