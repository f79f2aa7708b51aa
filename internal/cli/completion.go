package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// offer has shells complete a flag's value with one of these, also after a comma.
func offer(command *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist, or has its values already.
	_ = command.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		cut := strings.LastIndex(typed, ",") + 1
		var fitting []string
		for _, value := range values {
			if strings.HasPrefix(value, typed[cut:]) {
				fitting = append(fitting, typed[:cut]+value)
			}
		}
		return fitting, cobra.ShellCompDirectiveNoFileComp
	})
}

// completeValues tells shells what the flags of a command and its subcommands take, by the placeholders in their help.
func completeValues(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		switch placeholder, _ := pflag.UnquoteUsage(flag); placeholder {
		case "level", "markings":
			offer(command, flag.Name, "clear", "green", "amber", "amber+strict", "red")
		case "role":
			offer(command, flag.Name, "reader", "analyst", "admin")
		case "indicators":
			offer(command, flag.Name, placeholder)
		case "folder":
			_ = command.MarkFlagDirname(flag.Name) // The flag exists.
		}
	})
	for _, sub := range command.Commands() {
		completeValues(sub)
	}
}
