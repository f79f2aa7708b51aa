// Command dossier turns threat reports into intelligence that an analyst can check.
package main

import (
	"os"

	"github.com/dossier-cti/dossier/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
