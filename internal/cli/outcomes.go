package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/eval/view"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/training"
)

// saveOutcomes tells what became of each model, and writes those that were kept.
func saveOutcomes(folder string, outcomes []training.Outcome) error {
	var kept []models.Model
	var texts []string
	for _, o := range outcomes {
		if texts = append(texts, describe(o)+describeDrift(o.Drift)); o.Weights != nil {
			kept = append(kept, o.Model)
		}
	}
	// Hours of training must not be lost to a closed pipe, so the models are saved first.
	var err error
	if len(kept) == 0 {
		err = errors.New("no model was written")
	} else if err = models.Save(folder, dossier.Version(), kept); err != nil {
		err = fmt.Errorf("cannot write the models to %s: %w", folder, cause(err))
	}
	fmt.Fprint(os.Stdout, strings.Join(texts, "\n"))
	if err == nil {
		warn(os.Stderr, "to use them, add --models %s", folder)
	}
	return err
}

func describe(o training.Outcome) string {
	var b strings.Builder
	switch {
	case o.Needs != "":
		return fmt.Sprintf("%s: not trained, as no report has %s.\n", o.Name, o.Needs)
	case o.Weights == nil:
		fmt.Fprintf(&b, "%s: left out, as it is worse than the shipped model. Check the labels, add more, or give --keep-worse.\n", o.Name)
	case o.Check.Worse():
		fmt.Fprintf(&b, "%s: trained %s. It is worse than the shipped model.\n", o.Name, o.Trained)
	default:
		fmt.Fprintf(&b, "%s: trained %s.\n", o.Name, o.Trained)
	}
	if o.Check == nil {
		return b.String() + "No labels of yours could be held out, so it has not been compared with the shipped model.\n"
	}
	held := "Reports"
	if o.Name == models.Answers {
		held = "Questions"
	}
	fmt.Fprintf(&b, "%s held out: %d.", held, o.Check.Reports)
	if o.Check.Weak {
		b.WriteString(" Their labels were matched by rule and miss much, so precision looks lower than it is.")
	}
	return b.String() + "\n" + view.Comparison(o.Check.Shipped, o.Check.New)
}

func describeDrift(d *training.Drift) string {
	if d == nil {
		return ""
	}
	return fmt.Sprintf("In %s, it loses %d of the %d stored findings and adds %d. Read some of those before you rely on it.\n",
		caption.Count(d.Reports, "unreviewed report"), d.Counts.Gold-d.Counts.Right, d.Counts.Gold, d.Counts.Found-d.Counts.Right)
}
