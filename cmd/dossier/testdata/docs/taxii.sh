# shellcheck shell=bash
dossier serve
