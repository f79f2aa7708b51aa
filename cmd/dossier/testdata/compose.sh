# shellcheck shell=bash
# An upload to the server of deploy/compose.yaml is analysed by its worker.
echo 'four quiet herons wade' | dossier user add ana --role admin --clearance red
token=$(dossier user token add ana)
dossier "${server[@]}"
api() { curl -fsS -H 'Host: localhost:8740' -H "Authorization: Bearer $token" "http://$SERVER/api/$1" "${@:2}"; }
api uploads -F file=@examples/report.md
dossier "${worker[@]}"
until api reports | grep SLATEFINCH; do sleep 0.1; done
