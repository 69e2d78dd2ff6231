package cli

import (
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

const (
	// quietFor keeps quick work free of flicker.
	quietFor    = 400 * time.Millisecond
	redrawEvery = 100 * time.Millisecond
)

// A progressBar shows long work on a terminal, and does nothing elsewhere. It redraws on a timer, so that a stage
// that cannot count its steps still shows life.
type progressBar struct {
	terminal io.Writer

	mu    sync.Mutex
	timer *time.Timer
	// now is what the work last reported, and shown what bar was made for.
	now, shown stage
	done       int
	bar        *progressbar.ProgressBar
}

type stage struct {
	name  string
	total int
}

func newProgressBar(w io.Writer) *progressBar {
	if !isTerminal(w) {
		return &progressBar{}
	}
	return &progressBar{terminal: w}
}

// progress is an [task.Progress].
func (p *progressBar) progress(name string, done, total int) {
	if p.terminal == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.now, p.done = stage{name, total}, done
	if p.timer == nil {
		p.timer = time.AfterFunc(quietFor, p.draw)
	}
}

func (p *progressBar) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	if p.bar == nil || p.shown != p.now {
		p.erase()
		total := p.now.total
		if total == 0 {
			total = -1
		}
		p.shown, p.bar = p.now, progressbar.NewOptions(total, progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(p.now.name), progressbar.OptionClearOnFinish(),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSpinnerType(14))
	}
	// A bar that cannot be drawn is no reason to stop the work.
	if p.now.total == 0 {
		_ = p.bar.Add(1)
	} else {
		_ = p.bar.Set(min(p.done, p.now.total))
	}
	p.timer.Reset(redrawEvery)
}

// clear takes the bar away until there is more progress, so that something else can be written.
func (p *progressBar) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
	p.erase()
}

func (p *progressBar) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
