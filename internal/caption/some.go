package caption

import (
	"fmt"
	"strings"
)

// Some lists the first of many names.
func Some(names []string, most int) string {
	if len(names) > most+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
