package client

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

// ErrCutOff says that an answer did not fit in its allowance, twice.
var ErrCutOff = errors.New("the model's answer was cut off")

var (
	errNotJSON = errors.New("the model's answer is not the JSON that was asked for")
	errNotAPI  = errors.New("the endpoint's answer is not that of an OpenAI-compatible API; its address should end in /v1")
	errRefused = errors.New("the model, or its provider's filter, refused to answer")
)

// A completion is what was paid for: a text, or the failure to give a whole one.
type completion struct {
	text    string
	failure error
	usage   tokens
}

func (c *Client) completionIn(body []byte) (completion, error) {
	var response struct {
		Choices []struct {
			Message struct {
				Content content
				Refusal string
			}
			Finish string `json:"finish_reason"`
		}
		Usage tokens
		// A gateway that has sent its status before the model failed can only tell of that in the body.
		Error any
	}
	if err := json.Unmarshal(body, &response); response.Error != nil {
		return completion{}, c.refusal(http.StatusOK, body)
	} else if err != nil || len(response.Choices) == 0 {
		return completion{}, errNotAPI
	}
	reply := completion{usage: response.Usage}
	switch choice := response.Choices[0]; {
	case choice.Finish == "length":
		reply.failure = ErrCutOff
	case choice.Finish == "content_filter" || choice.Message.Refusal != "":
		reply.failure = errRefused
	default:
		reply.text = c.withoutKey(string(choice.Message.Content))
	}
	return reply, nil
}

// content is a message's text. Some providers give a list of parts, with the model's thinking in one that is no text.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct{ Type, Text string }
	err := json.Unmarshal(data, &parts)
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			text.WriteString(part.Text)
		}
	}
	*c = content(text.String())
	return err
}

// decode passes over the reasoning and the fences that some models put around their JSON.
func decode[T any](text string, err error) (answer T, _ error) {
	if err != nil {
		return answer, err
	}
	if _, after, ok := strings.Cut(text, "</think>"); ok {
		text = after
	}
	if start := strings.IndexByte(text, '{'); start < 0 || json.NewDecoder(strings.NewReader(text[start:])).Decode(&answer) != nil {
		return *new(T), errNotJSON
	}
	return answer, nil
}
