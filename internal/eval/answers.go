package eval

// answers is the type that first answers are scored as.
const answers = "answers"

// CompareAnswer marks the first answer to a question. Its confidence is 0 if none was given.
func CompareAnswer(question string, answerable bool, confidence float64, right bool) Sheet {
	marks := []Mark{}
	switch given := confidence > 0; {
	case given && right:
		return Sheet{ID: question, marks: map[string][]Mark{answers: {{question, Right, confidence}}}}
	case given:
		marks = append(marks, Mark{question, Extra, confidence})
	}
	if answerable {
		marks = append(marks, Mark{Name: question, Verdict: Missed})
	}
	return Sheet{ID: question, marks: map[string][]Mark{answers: marks}}
}
