package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// TestTheComposedServicesWorkTogether runs the compose file's own commands on PostgreSQL, without containers.
func TestTheComposedServicesWorkTogether(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("../../deploy/compose.yaml")
	storetest.Check(t, err)
	// Compose fills in ${NAME:-default}.
	data = regexp.MustCompile(`\$\{\w+:-([^}]*)}`).ReplaceAll(data, []byte("$1"))
	var compose struct {
		Services map[string]struct {
			Command     []string
			Environment map[string]string
		}
	}
	storetest.Check(t, yaml.Unmarshal(data, &compose))
	server, worker := compose.Services["server"], compose.Services["worker"]
	storetest.Equal(t, "the workers' database", worker.Environment["DOSSIER_DB"], server.Environment["DOSSIER_DB"])

	script, err := os.ReadFile(filepath.Join("testdata", "compose.sh"))
	storetest.Check(t, err)
	runInShell(t, fmt.Sprintf("export DOSSIER_DB=%q\nserver=(%s)\nworker=(%s)\n%s",
		storetest.Postgres(t), strings.Join(server.Command, " "), strings.Join(worker.Command, " "), script))
}
