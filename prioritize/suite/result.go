package suite

// Status is how a test ended.
type Status string

// A test that disagrees with the model has Failed. One that could not be judged is an Error.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Error   Status = "error"
	Skipped Status = "skipped"
)

// A Result is the outcome of one test, run by an adapter or by hand.
type Result struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Step is where the test went wrong, counted from 1; it is 0 when there is no such step.
	Step     int    `json:"step,omitempty"`
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	Message  string `json:"message,omitempty"`
}
