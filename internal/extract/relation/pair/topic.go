package pair

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
)

// speaksOf reports whether the sentence touches on a family at all. A list of patches exploits nothing, and not every address is called.
func (f *finder) speaksOf(family intel.RelationType) bool {
	switch family {
	case intel.Drops:
		return f.words.Has("drop", "fetch", "deliver", "use", "variant", "ancestor")
	case intel.CommunicatesWith:
		return f.words.Has("talk", "fetch", "host", "use") || f.introduction.Has("talk")
	case intel.Exploits:
		return f.words.Has("exploit") || !f.words.Has("fix")
	default:
		return true
	}
}

// calls reports whether malware may be what calls an address in the sentence. What is downloaded from one is not.
func (f *finder) calls(malware cast.Appearance) bool {
	before, after := f.words.Around(malware.Span)
	return f.speaksOf(intel.CommunicatesWith) && (!before.First(3).Has("fetch") && !isPassive(after.First(4)) || !after.First(6).Has("from"))
}

// directness says whether a sentence that holds both ends also has a word for their relation.
func (f *finder) directness(family intel.RelationType) Directness {
	said := true
	switch family {
	case intel.Targets:
		said = f.words.Has("aim", "strike", "victim", "exploit")
	case intel.Uses:
		said = f.words.Has("use", "drop", "fetch", "deliver", "tie", "strike", "aim")
	case intel.Drops:
		said = f.speaksOf(family) || f.words.Has("sited", "strike")
	case intel.Exploits:
		said = f.words.Has("exploit", "use", "aim", "via")
	default:
	}
	if said {
		return BothEndsAndVerb
	}
	return BothEnds
}

// speaksOfLineage reports whether the sentence has any word for one piece of software's descent from another.
func (f *finder) speaksOfLineage() bool {
	return f.words.Has("variant", "ancestor") ||
		f.words.Says("based|built|code*|source|family|rewrit*|port|ported|clone*|cop*|renam*|replac*|inherit*|branch|strain|upgrade*|updated|rework*|reincarnat*|origin*|roots")
}
