# shellcheck shell=bash
openssl req -x509 -newkey ed25519 -nodes -subj /CN=dossier.example -keyout key.pem -out cert.pem
exec <<< 'four quiet herons wade'
