package dot

import (
	"regexp"
	"slices"
	"strings"

	"eventour/xmachine"
)

// These match the parts of a label that [functionLabels] writes.
var (
	updateLine   = regexp.MustCompile(`(?m)^\s*([\pL_][\pL\pN_]*)\s*:=`)
	guardedInput = regexp.MustCompile(`(?s)^(.*?)\s*\[(.*)\]$`)
	withBrackets = regexp.MustCompile(`(?s)^(.*?)\((.*)\)$`)
)

// A relabeller reads the transitions that were added or relabelled by hand in a written file.
type relabeller struct {
	*mealyBuilder
	// extended is set for a machine with more than a Mealy machine has. In any other, brackets are part of a name.
	extended bool
	labels   map[string]string // as written, by function
	byName   map[string]int
	byLabel  map[string]string
	// inUse holds the functions that some transition still shows unchanged.
	inUse map[string]bool
}

func newRelabeller(m *xmachine.Machine, edges []edge, labels map[string]string, inUse map[string]bool) *relabeller {
	r := &relabeller{mealyBuilder: newMealyBuilder(m, edges), labels: labels,
		byName: map[string]int{}, byLabel: map[string]string{}, inUse: inUse}
	r.extended = m.Memory != nil || slices.ContainsFunc(m.Inputs, func(input xmachine.Input) bool { return input.Params != nil })
	for i, f := range slices.Backward(m.Functions) {
		r.extended = r.extended || !isMealy(f)
		r.byName[f.Name], r.byLabel[drawable(labels[f.Name])] = i, f.Name
	}
	return r
}

// relabel adds the transition t with the function that the edge's label shows. What the label does not show comes
// from t's old function, which is changed itself unless another transition still shows it.
func (r *relabeller) relabel(e edge, t xmachine.Transition) {
	m, label := r.machine, e.label()
	if name, ok := r.byLabel[label]; ok {
		t.Function, r.inUse[name] = name, true
		m.Transitions = append(m.Transitions, t)
		return
	}
	var old xmachine.Function
	i, hadFunction := r.byName[t.Function]
	if hadFunction {
		old = m.Functions[i]
	}
	f, ok := r.parseFunction(e, old)
	if !ok || !hadFunction && isMealy(f) && !r.extended {
		r.add(e, t)
		return
	}
	r.declareInput(f.Input)
	if hadFunction && !r.inUse[f.Name] {
		delete(r.functions, [2]string{old.Input, old.Output})
		delete(r.byLabel, drawable(r.labels[old.Name]))
		r.inUse[f.Name] = true
		if f.Name == old.Input+"/"+old.Output && f.Name != f.Input+"/"+f.Output {
			f.Name = r.taken.Unique(f.Input+"/"+f.Output, " ")
		}
		m.Functions[i] = f
	} else {
		f.Name = r.taken.Unique(f.Input+"/"+f.Output, " ")
		m.Functions = append(m.Functions, f)
	}
	t.Function, r.inUse[f.Name], r.byLabel[label] = f.Name, true, f.Name
	m.Transitions = append(m.Transitions, t)
}

// parseFunction returns f with the input, guard, output, result and updates of the label.
// It reports false for a label that is not one input with an output.
func (r *relabeller) parseFunction(e edge, f xmachine.Function) (xmachine.Function, bool) {
	if !r.extended {
		moves := e.moves(r.known)
		f.Input, f.Output = moves[0].input, moves[0].output
		return f, len(moves) == 1 && f.Input != "" && f.Output != ""
	}
	label := e.label()
	f.Guard, f.Returns, f.Update = "", "", nil
	for _, at := range slices.Backward(updateLine.FindAllStringSubmatchIndex(label, -1)) {
		if f.Update == nil {
			f.Update = map[string]string{}
		}
		f.Update[label[at[2]:at[3]]], label = strings.TrimSpace(label[at[1]:]), label[:at[0]]
	}
	move, _ := splitMove(label)
	if parts := guardedInput.FindStringSubmatch(move.input); parts != nil && !r.inputs[move.input] {
		move.input, f.Guard = parts[1], parts[2]
	}
	if parts := withBrackets.FindStringSubmatch(move.input); parts != nil && !r.inputs[move.input] && r.inputs[parts[1]] {
		move.input = parts[1]
	}
	if parts := withBrackets.FindStringSubmatch(move.output); parts != nil && move.output != f.Output {
		move.output, f.Returns = parts[1], parts[2]
	}
	f.Input, f.Output = move.input, move.output
	return f, f.Input != "" && f.Output != ""
}
