# shellcheck shell=bash
# judges/test_install.py makes a real archive. This one has its shape.
mkdir dossier_v1.0.0_linux_amd64 && touch dossier_v1.0.0_linux_amd64/dossier
tar -czf dossier_v1.0.0_linux_amd64.tar.gz dossier_v1.0.0_linux_amd64 && rm -r dossier_v1.0.0_linux_amd64
sha256sum ./*.tar.gz > SHA256SUMS
