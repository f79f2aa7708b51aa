module github.com/dossier-cti/dossier

go 1.26
