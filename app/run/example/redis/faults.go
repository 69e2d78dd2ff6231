package main

import (
	"slices"
	"strconv"
)

// A fault handles some inputs in the server's place, either inside a transaction or outside one.
type fault struct {
	name, on string
	queueing bool
	instead  func(a *adapter, command []string) reply
}

var ok = reply{'+', "OK"}

func (a *adapter) length() int { return a.send("llen", "list").number() }

func (a *adapter) count() int { return a.send("get", "count").number() }

// transaction returns the commands since the last multi.
func (a *adapter) transaction() [][]string {
	first := len(a.sent)
	for a.sent[first-1][0] != "multi" {
		first--
	}
	return slices.Clone(a.sent[first:])
}

// follows reports whether the last commands were these.
func (a *adapter) follows(names ...string) bool {
	last := a.sent[max(0, len(a.sent)-len(names)):]
	return slices.EqualFunc(last, names, func(command []string, name string) bool { return command[0] == name })
}

func argument(command []string) int { return reply{text: command[len(command)-1]}.number() }

// as sends another command with the same arguments.
func as(name string) func(*adapter, []string) reply {
	return func(a *adapter, command []string) reply { return a.send(append([]string{name}, command[1:]...)...) }
}

// then answers rightly, and does some damage afterwards.
func then(damage func(a *adapter, command []string)) func(*adapter, []string) reply {
	return func(a *adapter, command []string) reply {
		r := a.send(command...)
		damage(a, command)
		return r
	}
}

// losing answers a push as if it had been made, and leaves it out if lost says so.
func losing(lost func(a *adapter, command []string) bool) func(*adapter, []string) reply {
	return func(a *adapter, command []string) reply {
		if lost(a, command) {
			return number(a.length() + 1)
		}
		return a.send(command...)
	}
}

var faults = []fault{
	{"delete deletes nothing", "del", false, as("exists")},
	{"increment is not stored", "incrby", false, func(a *adapter, c []string) reply { return number(a.count() + argument(c)) }},
	{"set does not overwrite", "set", false, func(a *adapter, c []string) reply { as("setnx")(a, c); return ok }},
	{"pop from the wrong end", "lpop", false, as("rpop")},
	{"discard commits", "discard", true, func(a *adapter, _ []string) reply { a.send("exec"); return ok }},
	{"trim keeps one more", "ltrim", false, func(a *adapter, c []string) reply { return a.send("ltrim", "list", "0", strconv.Itoa(argument(c)+1)) }},
	{"last index is missing", "lindex", false, func(a *adapter, c []string) reply {
		if argument(c) == a.length()-1 {
			return reply{kind: none}
		}
		return a.send(c...)
	}},
	{"third push in a row is lost", "lpush rpush", false, losing(func(a *adapter, c []string) bool { return a.follows(c[0], c[0]) })},
	{"greatest item is lost", "lpush rpush", false, losing(func(_ *adapter, c []string) bool { return argument(c) == 999 })},
	{"list holds only 16", "lpush rpush", false, losing(func(a *adapter, _ []string) bool { return a.length() >= 16 })},
	{"repeated item is lost", "rpush", false, losing(func(a *adapter, c []string) bool { return a.send("lpos", "list", c[2]).kind != none })},
	{"append prepends", "append", false, func(a *adapter, c []string) reply {
		text := c[2] + a.send("get", "text").text
		a.send("set", "text", text)
		return number(len(text))
	}},
	{"text is cut at 10 characters", "append", false, then(func(a *adapter, _ []string) { a.send("set", "text", a.send("getrange", "text", "0", "9").text) })},
	{"counter has 8 bits", "incrby", false, then(func(a *adapter, _ []string) { a.send("set", "count", strconv.Itoa(int(int8(a.count())))) })},
	{"increment of 0 resets", "incrby", false, then(func(a *adapter, c []string) {
		if argument(c) == 0 {
			a.send("del", "count")
		}
	})},
	{"get deletes", "get", false, as("getdel")},
	{"delete takes the list too", "del", false, then(func(a *adapter, _ []string) { a.send("del", "list") })},
	{"set if absent overwrites", "setnx", false, then(func(a *adapter, c []string) { as("set")(a, c) })},
	{"pop of an empty list resets the counter", "rpop", false, func(a *adapter, c []string) reply {
		if a.length() == 0 {
			a.send("del", "count")
		}
		return a.send(c...)
	}},
	{"length is stale after a trim", "llen", false, func(a *adapter, c []string) reply {
		if a.follows("ltrim") && a.length() > 0 {
			return number(argument(a.sent[len(a.sent)-1]) + 1)
		}
		return a.send(c...)
	}},
	{"error clears the text", "unknown", false, then(func(a *adapter, _ []string) { a.send("del", "text") })},
	{"aborted transaction commits", "exec", true, func(a *adapter, c []string) reply {
		r := a.send(c...)
		if r.kind == '-' {
			for _, queued := range a.transaction() {
				a.send(queued...)
			}
		}
		return r
	}},
	{"transaction runs backwards", "exec", true, func(a *adapter, c []string) reply {
		a.send("discard")
		a.send("multi")
		for _, queued := range slices.Backward(a.transaction()) {
			a.send(queued...)
		}
		return a.send(c...)
	}},
	{"second transaction repeats the first", "multi", false, func(a *adapter, c []string) reply {
		if a.follows("rpush", "exec") && slices.ContainsFunc(a.sent, func(c []string) bool { return c[0] == "multi" }) {
			a.send(a.sent[len(a.sent)-2]...)
		}
		return a.send(c...)
	}},
}
