// Command llm runs "dossier eval" against a mock language model, to show what the checks let through.
//
//	llm [-model guesser|coached|expert] [-context TOKENS] [-seed N] GOLD DOSSIER [ARGUMENTS...]
//
// The guesser answers plausible nonsense. The coached one does too, but gets the control questions of reports right.
// The expert answers from the gold labels. The arguments go to eval.
package main

import (
	"flag"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"

	"github.com/dossier-cti/dossier/internal/llm/llmtest"
)

func main() {
	name := flag.String("model", "guesser", "guesser, coached or expert")
	context := flag.Int("context", 16_000, "refuse requests of more tokens")
	seed := flag.Uint64("seed", 1, "the guesser's seed")
	flag.Parse()
	if flag.NArg() < 2 {
		log.Fatal("name the gold labels and the dossier command")
	}
	if err := run(*name, *context, *seed, flag.Arg(0), flag.Args()[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(name string, context int, seed uint64, gold string, command []string) (err error) {
	model := llmtest.Guesser(seed)
	switch name {
	case "coached":
		model = llmtest.Coached(model)
	case "expert":
		if model, err = expert(gold); err != nil {
			return err
		}
	}
	server := httptest.NewServer(&llmtest.Server{Model: model, Context: context})
	defer server.Close()
	args := []string{"eval", "--gold", gold, "--llm", server.URL + "/v1", "--llm-model", name, "--llm-no-cache", "--jobs", "1"}
	eval := exec.Command(command[0], slices.Concat(args, command[1:])...)
	eval.Stdout, eval.Stderr = os.Stdout, os.Stderr
	return eval.Run()
}
