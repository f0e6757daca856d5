package oracle

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"opreduce/reduce"
)

// A message is one line of JSON between the pool and a worker. Lines suit Slurm,
// which holds back a partial one.
//
// The worker starts with Hello and the pool answers with Seat. Then each Run gets
// one Done or Failed, sooner if Cancel follows it. The worker exits at end of input.
type message struct {
	Hello  *string        `json:",omitempty"` // the worker's version
	Seat   *int           `json:",omitempty"` // its number, by which it chooses among several GPUs
	Run    *request       `json:",omitempty"`
	With   *wireCandidate `json:",omitempty"`
	Cancel bool           `json:",omitempty"`
	Done   *observation   `json:",omitempty"`
	Failed *string        `json:",omitempty"`
}

// wireCandidate holds the text as bytes, since JSON would mend invalid UTF-8.
type wireCandidate struct {
	Text         []byte
	Files        map[string][]byte
	Command, Env []string
}

func toWire(c reduce.Candidate) *wireCandidate {
	return &wireCandidate{[]byte(c.Text.String()), c.Files, c.Command, c.Env}
}

func (w *wireCandidate) candidate() reduce.Candidate {
	return reduce.Candidate{Text: reduce.Text{string(w.Text)}, Files: w.Files, Command: w.Command, Env: w.Env}
}

// messagePrefix sets messages apart from what a launcher or a login script prints.
const messagePrefix = "opreduce:"

type connection struct {
	in  *bufio.Reader
	mu  sync.Mutex
	out io.Writer
}

func newConnection(in io.Reader, out io.Writer) *connection {
	return &connection{in: bufio.NewReader(in), out: out}
}

func (c *connection) send(m message) error {
	line, err := json.Marshal(m)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err = c.out.Write(append(append([]byte(messagePrefix), line...), '\n'))
	return err
}

func (c *connection) receive() (message, error) {
	for {
		line, err := c.in.ReadBytes('\n')
		if err != nil {
			return message{}, err
		}
		if _, body, ok := bytes.Cut(line, []byte(messagePrefix+"{")); ok {
			var m message
			return m, json.Unmarshal(append([]byte("{"), body...), &m)
		}
	}
}
