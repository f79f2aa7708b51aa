# shellcheck shell=bash
# The files that every page may use. $1 holds those that the test made.
ln -s "$1"/* .
mkdir reports
cp examples/report.md "$TESTDATA/reports/relations.txt" reports/
# With one cache, the PDF engine is compiled once for all pages.
export XDG_CACHE_HOME=$1/.cache
