package reduce

import (
	"cmp"
	"math"
	"slices"
)

// A risk is the expected number of needed edits in a group. These constants were fitted to
// simulated bugs, and change the number of calls but not what is found.
const (
	evenRisk  = 0.7 // at which a group fails half of the time
	heavyPool = 1.5 // how many times heavier than the blocked groups the pool may get

	// Before any needed edit is found, the sieve acts as if priorRate of them had been
	// scattered over priorSpan of the weight, and priorCrowd had been in priorSpans spans.
	priorRate, priorSpan   = 0.45, 0.3
	priorCrowd, priorSpans = 0.5, 4

	// Of so few edits, most are needed if any is, so they are tried singly once they have failed together.
	handful = 5

	laneSteps = 2 // more would keep large programs for longer
	laneBits  = 6 // with less left to learn, lanes do not pay for the proof of their union
	mostLanes = 12
)

// A sieve holds what is known of the edits of one level, and chooses what to try next. It is
// a value, whose slices are never written. An edit is needed if it loses the bug.
//
// A group that has failed is blocked: it holds a needed edit. If half of it succeeds, the other
// half is blocked without a call. If the half fails, nothing is known of the other half any
// more, so that goes back to the pool, to be tried with others in one call. Every call thus
// has about even odds, which is the most that it can tell.
type sieve struct {
	scales
	blocked []group
	pool    group
	// singly says that each edit of the pool is tried by itself, in order.
	singly bool
	// inOrder says that the pool waits until nothing is blocked, and is then tried once, whole.
	inOrder bool
	// serial says that edits which succeeded apart have failed together, so each waits for the last.
	serial bool

	// What has succeeded so far.
	clearedWeight, clearedSpans int
	// The needed edits found after the first, by how they are best explained: as lying
	// anywhere, or as lying next to another needed edit, where the small spans are.
	scattered, clustered float64
}

func newSieve(weights []int, singly, blocked bool) sieve {
	sv, all := sieve{scales: newScales(weights), singly: singly}, group{{0, len(weights)}}
	if blocked && !singly && all.len() > 1 {
		sv.blocked = []group{all}
	} else {
		sv.pool = all
	}
	return sv
}

func (sv *sieve) isDone() bool { return len(sv.blocked)+len(sv.pool) == 0 }

// risks estimates how many needed edits the spans hold, in its two parts.
func (sv *sieve) risks(spans ...span) (scattered, clustered float64) {
	seen := float64(sv.clearedWeight) + priorSpan*float64(sv.scales[len(sv.scales)-1])/(1+sv.scattered)
	return float64(sv.of(spans...)) * (sv.scattered + priorRate) / seen,
		float64(len(spans)) * (sv.clustered + priorCrowd) / (float64(sv.clearedSpans) + sv.clustered + priorSpans)
}

func (sv *sieve) risk(spans ...span) float64 {
	scattered, clustered := sv.risks(spans...)
	return scattered + clustered
}

// halve splits a group of several edits into two parts of about equal risk, the heavier first.
func (sv *sieve) halve(g group) (first, second group) {
	if sv.inOrder {
		left, right := sv.cut(g[0], 0.5)
		return group{left}, group{right}
	}
	half, at := sv.risk(g...)/2, 0
	for sv.risk(g[:at+1]...) < half {
		at++
	}
	before, middle := sv.risk(g[:at]...), sv.risk(g[at])
	if share := (half - before) / middle; g[at].hi-g[at].lo > 1 && (len(g) == 1 || middle > 1.4*half) {
		left, right := sv.cut(g[at], share)
		first, second = slices.Concat(g[:at], group{left}), slices.Concat(group{right}, g[at+1:])
	} else {
		if share > 0.5 {
			at++
		}
		at = min(max(at, 1), len(g)-1)
		first, second = g[:at:at], g[at:]
	}
	if 2*sv.of(second...) > 3*sv.of(first...) {
		return second, first
	}
	return first, second
}

// draw takes from the pool a group that has about even odds, from the heaviest spans.
func (sv *sieve) draw() (drawn group) {
	pool := slices.Clone(sv.pool)
	slices.SortStableFunc(pool, func(a, b span) int { return cmp.Compare(sv.of(b), sv.of(a)) })
	if risk, n := sv.risk(pool[0]), pool[:1].len(); risk > 1.5*evenRisk && 1 < n && n < len(sv.scales)-1 {
		part, rest := sv.cut(pool[0], 1/math.Round(risk/evenRisk))
		pool[0] = rest
		sv.pool = pool
		return group{part}
	}
	n := 1
	for n < len(pool) && sv.risk(pool[:n]...)+sv.risk(pool[n])/2 < evenRisk {
		n++
	}
	sv.pool = pool[n:]
	return pool[:n:n]
}

// plan takes the groups for the next round out of the sieve. With several blocked groups,
// and enough left to learn of them, each gets a lane of its own.
func (sv *sieve) plan() []task {
	if len(sv.blocked) > 0 && len(sv.scales)-1 <= handful && !sv.inOrder {
		sv.singly, sv.pool, sv.blocked = true, sv.blocked[0], nil
	}
	if sv.singly {
		next := sv.pool[0]
		if sv.pool = nil; next.hi-next.lo > 1 {
			sv.pool = group{{next.lo + 1, next.hi}}
		}
		return []task{{group: group{{next.lo, next.lo + 1}}, steps: 1}}
	}
	if sv.inOrder {
		return []task{sv.nextInOrder()}
	}
	blocked := slices.Clone(sv.blocked)
	slices.SortStableFunc(blocked, func(a, b group) int { return cmp.Compare(sv.of(b...), sv.of(a...)) })
	// What is likely to go should not weigh on the runs of other candidates for long.
	isPoolDue := len(sv.pool) > 0 && float64(sv.of(sv.pool...)) >= heavyPool*float64(sv.of(slices.Concat(blocked...)...))
	isPoolRisky := func() bool { return len(sv.pool) > 0 && sv.risk(sv.pool...) >= evenRisk }

	bits := 0.0
	for _, g := range blocked {
		bits += math.Log2(float64(g.len()))
	}
	if len(blocked) < 2 || bits < laneBits || sv.serial {
		if isPoolDue || isPoolRisky() {
			return []task{{group: sv.draw(), steps: 1}}
		}
		sv.blocked = blocked[1:]
		return []task{{group: blocked[0], blocked: true, steps: 1}}
	}
	var tasks []task
	for ; len(tasks) < mostLanes && (isPoolDue || isPoolRisky()); isPoolDue = false {
		tasks = append(tasks, task{group: sv.draw(), steps: laneSteps})
	}
	for ; len(tasks) < mostLanes && len(blocked) > 0; blocked = blocked[1:] {
		tasks = append(tasks, task{group: blocked[0], blocked: true, steps: laneSteps})
	}
	sv.blocked = blocked
	return tasks
}

// nextInOrder relies on there being one blocked span at most, and on the pool being the edits after it.
func (sv *sieve) nextInOrder() task {
	if len(sv.blocked) > 0 {
		t := task{group: sv.blocked[0], blocked: true, steps: 1}
		sv.blocked = nil
		return t
	}
	first := slices.MinFunc(sv.pool, func(a, b span) int { return a.lo - b.lo }).lo
	sv.pool = nil
	return task{group: group{{first, len(sv.scales) - 1}}, steps: 1}
}

// A task is the work of one lane: to narrow a group down for some steps.
type task struct {
	group   group
	blocked bool
	steps   int

	cleared group // has succeeded
	spare   group // goes back to the pool
	failed  group // is the group as it was drawn, if that has failed
}

func (t task) isDone() bool {
	return t.steps == 0 || len(t.group) == 0 || t.blocked && t.group.len() == 1
}

// next returns what to try for a task, and the rest of its group.
func (sv *sieve) next(t task) (tried, rest group) {
	if t.blocked {
		return sv.halve(t.group)
	}
	return t.group, nil
}

func (t task) afterSuccess(tried, rest group) task {
	t.group, t.cleared, t.steps = rest, slices.Concat(t.cleared, tried), t.steps-1
	return t
}

func (t task) afterFailure(tried, rest group) task {
	if !t.blocked {
		t.failed = tried
	}
	t.group, t.blocked, t.spare, t.steps = tried, true, slices.Concat(t.spare, rest), t.steps-1
	return t
}

// learn takes back the groups of a task that is done.
func (sv *sieve) learn(t task) {
	if t.failed != nil && t.failed.len() < len(sv.scales)-1 {
		scattered, clustered := sv.risks(t.failed...)
		sv.scattered += scattered / (scattered + clustered)
		sv.clustered += clustered / (scattered + clustered)
	}
	sv.clearedWeight += sv.of(t.cleared...)
	sv.clearedSpans += len(t.cleared)
	sv.pool = slices.Concat(sv.pool, t.spare)
	if !t.blocked {
		sv.pool = slices.Concat(sv.pool, t.group)
	} else if t.group.len() > 1 && (!sv.inOrder || t.failed == nil) {
		sv.blocked = append(slices.Clip(sv.blocked), t.group)
	}
}
