package server

import (
	"context"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
)

// work returns when the context ends, or if the workers cannot start.
func (s *Server) work(ctx context.Context) error {
	if s.Jobs == 0 {
		<-ctx.Done()
		return nil
	}
	ingester, err := dossier.NewIngester(s.Base, s.Extractor)
	if err != nil {
		return err
	}
	err = ingester.Work(ctx, dossier.WorkOptions{Jobs: s.Jobs, Tell: s.logResult, Warn: func(err error) { s.Log.Error("worker", "error", err) }})
	if ctx.Err() != nil {
		return nil //nolint:nilerr // It was stopped while it was starting.
	}
	return err
}

// logResult leaves out names and reasons, which may tell of what a report says.
func (s *Server) logResult(r dossier.Ingested) {
	var id string
	if r.Report != nil {
		id = intel.ShortID(r.Report.SHA256)
	}
	s.Log.Info("task", "status", r.Status, "report", id)
}
