// Package schedule runs jobs from three queues of rising priority.
package schedule

type Op int

const (
	NewJob Op = iota
	Upgrade
	Block
	Unblock
	Expire
	Finish
	Flush
)

// A Command picks a job by Ratio, the share of the way along its queue.
type Command struct {
	Op       Op
	Priority int
	Ratio    float64
}

type job struct{ id, priority int }

// Run returns the jobs in the order in which they finish.
func Run(commands []Command) (finished []int) {
	var ready [4][]job
	var blocked []job
	last := 0
	for _, c := range commands {
		top := 3
		for top > 0 && len(ready[top]) == 0 {
			top--
		}
		switch c.Op {
		case NewJob:
			if c.Priority >= 1 && c.Priority <= 3 {
				last++
				ready[c.Priority] = append(ready[c.Priority], job{last, c.Priority})
			}
		case Upgrade:
			if c.Priority < 1 || c.Priority > 2 || c.Ratio < 0 || c.Ratio >= 1 || len(ready[c.Priority]) == 0 {
				continue
			}
			j := take(&ready[c.Priority], c.Ratio)
			j.priority++
			ready[j.priority] = append(ready[j.priority], j)
		case Block:
			if top > 0 {
				blocked = append(blocked, take(&ready[top], 0))
			}
		case Unblock:
			if len(blocked) > 0 && c.Ratio >= 0 && c.Ratio < 1 {
				j := take(&blocked, c.Ratio)
				if j.priority < top && len(blocked) == 0 {
					j.priority++
				}
				ready[j.priority] = append(ready[j.priority], j)
			}
		case Expire:
			if top > 0 && len(ready[top]) > 1 {
				j := take(&ready[top], 0)
				ready[top] = append(ready[top], j)
			}
		case Finish:
			if top > 0 {
				finished = append(finished, take(&ready[top], 0).id)
			}
		case Flush:
			for ; top > 0; top-- {
				for _, j := range ready[top] {
					finished = append(finished, j.id)
				}
				ready[top] = nil
			}
		}
	}
	return finished
}

func take(queue *[]job, ratio float64) job {
	i := int(ratio * float64(len(*queue)))
	j := (*queue)[i]
	*queue = append((*queue)[:i:i], (*queue)[i+1:]...)
	return j
}
