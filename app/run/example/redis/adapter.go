// Redis is an adapter between redis.eventour.json and a redis-server of its own. It can put a fault into the server's
// behaviour, by changing the commands on their way:
//
//	eventour run redis.eventour.json -- go run . -fault "discard commits"
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"eventour/app/model"
	"eventour/app/run"
)

func main() {
	if err := serve(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	name := flag.String("fault", "", "the fault to put in")
	flag.Parse()
	a := &adapter{}
	if i := slices.IndexFunc(faults, func(f fault) bool { return f.name == *name }); i >= 0 {
		a.fault = &faults[i]
	} else if *name != "" {
		return fmt.Errorf("there is no fault %q", *name)
	}
	var err error
	if a.server, err = startServer(); err != nil {
		return err
	}
	defer a.stop()
	return run.Serve(context.Background(), os.Stdin, os.Stdout, a)
}

// keys has the key that each input works on, if any.
var keys = map[string]string{"set": "text", "setnx": "text", "append": "text", "get": "text", "del": "text", "incrby": "count",
	"lpush": "list", "rpush": "list", "lpop": "list", "rpop": "list", "llen": "list", "lindex": "list", "ltrim": "list"}

type adapter struct {
	*server
	fault *fault
	// sent holds the commands of the test so far, and queueing says whether a transaction is open.
	sent     [][]string
	queueing bool
}

func (a *adapter) Reset() {
	a.sent, a.queueing = nil, false
	a.send("discard")
	a.send("flushall")
}

func (a *adapter) Do(r model.Request) (model.Answer, error) {
	command := []string{r.Input}
	if key, ok := keys[r.Input]; ok {
		command = append(command, key)
	}
	if r.Input == "ltrim" {
		command = append(command, "0")
	}
	for _, value := range r.Args {
		command = append(command, strings.Trim(string(value), `"`))
	}
	var answer reply
	if a.fault != nil && slices.Contains(strings.Fields(a.fault.on), r.Input) && a.queueing == a.fault.queueing {
		answer = a.fault.instead(a, command)
	} else {
		answer = a.send(command...)
	}
	a.sent, a.queueing = append(a.sent, command), r.Input == "multi" || a.queueing && r.Input != "exec" && r.Input != "discard"
	return answerOf(answer), a.err
}

func answerOf(r reply) model.Answer {
	switch r.kind {
	case ':':
		return model.Answer{Output: "Number", Returns: json.RawMessage(r.text)}
	case '*':
		return model.Answer{Output: "Replies", Returns: json.RawMessage(r.text)}
	case '$':
		return model.Answer{Output: "Text", Returns: json.RawMessage(strconv.Quote(r.text))}
	case none:
		return model.Answer{Output: "Nil"}
	}
	word, _, _ := strings.Cut(r.text, " ")
	return model.Answer{Output: word}
}
