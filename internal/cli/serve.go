package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server"
)

type serveFlags struct {
	baseFlags
	analysisFlags
	listen, url, cert, key string
	noWorkers, verbose     bool
}

func newServe() *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve [flags]",
		Short: "Run the workbench, the REST API and TAXII",
		Long: `Run the workbench, the REST API and TAXII, with workers that analyse uploads and poll feeds.

It prints a link that signs you in. Programs send that link's token as Bearer or as the Basic
password; $DOSSIER_TOKEN sets it. For other machines it needs accounts (dossier user) and HTTPS.`,
		Example: `  dossier serve
  dossier serve --listen :8443 --tls-cert cert.pem --tls-key key.pem
  dossier serve --url https://dossier.example`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error { return flags.run(command.Context()) },
	}
	flags.baseFlags.register(command)
	flags.analysisFlags.register(command)
	set := command.Flags()
	set.StringVar(&flags.listen, "listen", "127.0.0.1:8740", "the `address` to listen on; port 0 takes a free one")
	set.StringVar(&flags.url, "url", "", "the `URL` at which users reach the server, such as a proxy's")
	set.StringVar(&flags.cert, "tls-cert", "", "serve HTTPS with the certificate in this PEM `file`")
	set.StringVar(&flags.key, "tls-key", "", "the PEM `file` of the certificate's key")
	set.BoolVar(&flags.noWorkers, "no-workers", false, "leave uploads and feeds to dossier worker")
	set.BoolVarP(&flags.verbose, "verbose", "v", false, "also log the requests that only read")
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	return command
}

func (f *serveFlags) run(ctx context.Context) error {
	options, err := f.server()
	if err != nil {
		return err
	}
	analysis, err := f.options()
	if err != nil {
		return err
	}
	options.Extractor, options.LLM = dossier.New(analysis), analysis.LLM
	defer options.Extractor.Close()
	options.Base, err = dossier.OpenBase(ctx, f.named(), dossier.BaseOptions{Create: true, User: options.Owner, Extractor: options.Extractor, Catalogue: analysis.Catalogue, Models: analysis.Models, Time: analysis.Time, LLMCache: llmCache()})
	if err != nil {
		return failure{err}
	}
	defer options.Base.Close()
	s, err := server.Listen(ctx, options)
	if errors.Is(err, syscall.EADDRINUSE) {
		return failure{fmt.Errorf("%s is in use, perhaps by another dossier serve; name another port with --listen", f.listen)}
	} else if err != nil {
		return failure{err}
	}
	options.Log.Info("listening", "address", s.Addr().String(), "base", options.Base.String())
	if term.IsTerminal(int(os.Stdout.Fd())) {
		fmt.Print("The workbench is at ")
	}
	// The link is the command's result. It stays out of the log, which others may read.
	fmt.Println(s.Link())
	if err := s.Serve(ctx); err != nil {
		return failure{err}
	}
	return errRetired
}

// server returns the options that need no knowledge base.
func (f *serveFlags) server() (options server.Options, err error) {
	const shortestToken = 16
	options = server.Options{Address: f.listen, Token: strings.TrimSpace(os.Getenv("DOSSIER_TOKEN")), Owner: owner().Name, Log: f.logger()}
	if !f.noWorkers {
		options.Jobs = f.jobs
	}
	if _, _, err := net.SplitHostPort(f.listen); err != nil {
		return options, fmt.Errorf("--listen takes a host and a port, such as 127.0.0.1:8740, not %q", f.listen)
	}
	if options.Token != "" && len(options.Token) < shortestToken {
		return options, fmt.Errorf("DOSSIER_TOKEN needs at least %d characters", shortestToken)
	}
	if f.url != "" {
		u, err := url.Parse(f.url)
		if options.URL = u; err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || strings.Trim(u.Path, "/") != "" {
			return options, errors.New("--url takes a scheme and a host without a path, such as https://dossier.example")
		}
	}
	if f.cert != "" {
		certificate, err := tls.LoadX509KeyPair(f.cert, f.key)
		if options.Certificate = &certificate; err != nil {
			return options, failure{fmt.Errorf("cannot use --tls-cert and --tls-key: %w", err)}
		}
	}
	return options, nil
}

// logger writes text for a person, and JSON Lines for a program.
func (f *serveFlags) logger() *slog.Logger {
	options := &slog.HandlerOptions{}
	if f.verbose {
		options.Level = slog.LevelDebug
	}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return slog.New(slog.NewTextHandler(os.Stderr, options))
	}
	return slog.New(slog.NewJSONHandler(os.Stderr, options))
}
