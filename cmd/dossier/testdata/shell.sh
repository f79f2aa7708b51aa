# shellcheck shell=bash
# What runInShell puts before a script.
set -Eeuo pipefail
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
trap 'stop serve; stop worker' EXIT

declare -A running

# start NAME READY ARGS... runs a command that never ends by itself, until its log matches READY.
start() {
  stop "$1"
  : > "$HOME/$1.log"
  "$(type -P dossier)" "$1" "${@:3}" >> "$HOME/$1.log" 2>&1 &
  running[$1]=$!
  until grep -q "$2" "$HOME/$1.log"; do
    kill -0 "${running[$1]}" || { cat "$HOME/$1.log" >&2; return 1; }
    sleep 0.05
  done
}

# stop NAME ends such a command, which must then exit with 0.
stop() {
  local process=${running[$1]:-}
  unset "running[$1]"
  [ -z "$process" ] || { kill "$process" && wait "$process"; } || { cat "$HOME/$1.log" >&2; exit 1; }
}

# A server takes a free port on loopback, and leaves its address in $SERVER.
dossier() {
  case "$*" in
    *--help | worker*--drain*) command dossier "$@" ;;
    serve*)
      start serve '"listening"' "${@:2}" --listen 127.0.0.1:0
      SERVER=$(grep '"listening"' "$HOME/serve.log" | jq -er .address)
      ;;
    worker*) start worker 'working on' "${@:2}" ;;
    *) command dossier "$@" ;;
  esac
}
