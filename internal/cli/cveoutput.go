package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/pddl"
	"github.com/dossier-cti/dossier/internal/scratch"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/domain"
)

// operatorOutput says how operators are written, and where.
type operatorOutput struct{ oneOutput }

func (o *operatorOutput) register(command *cobra.Command) {
	o.oneOutput.register(command, "summary, json (a line for each CVE) or pddl (one domain)", "summary", "json", "pddl")
}

// An operatorLine is an operator in JSON.
type operatorLine struct {
	*vuln.Operator
	PDDL string `json:"pddl"`
}

func lineOf(o *vuln.Operator) operatorLine { return operatorLine{o, domain.Action(o).String()} }

// rendered is an operator in the chosen format.
type rendered struct {
	text   []byte
	action pddl.Action
}

func (o *operatorOutput) render(op *vuln.Operator) (rendered, error) {
	var text bytes.Buffer
	var err error
	switch o.format {
	case "pddl":
		return rendered{action: domain.Action(op)}, nil
	case "json":
		err = writeJSON(&text, lineOf(op))
	default:
		err = summary.WriteOperator(&text, op, o.look)
	}
	return rendered{text: text.Bytes()}, err
}

// An operatorSource hands its operators to take, and stops at the first error.
type operatorSource func(take func(rendered) error) error

func (o *operatorOutput) write(each operatorSource) error {
	return o.oneOutput.write(func(w io.Writer) error {
		if o.format == "pddl" {
			return writeDomain(w, each)
		}
		out := bufio.NewWriter(w)
		err := each(func(r rendered) error {
			_, err := out.Write(r.text)
			return err
		})
		return cmp.Or(err, out.Flush())
	})
}

func writeDomain(w io.Writer, each operatorSource) error {
	file, err := scratch.New()
	if err != nil {
		return err
	}
	defer file.Close()
	d, actions := domain.New(), bufio.NewWriter(file)
	if err := cmp.Or(each(func(r rendered) error { return d.Add(actions, r.action) }), actions.Flush()); err != nil {
		return err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return d.Write(w, file)
}
