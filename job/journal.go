package job

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"opreduce/formats"
	"opreduce/input"
	"opreduce/reduce"
)

// journalVersion is the format of the state file: a line "opreduce-state VERSION JOB",
// then a line "KEY yes" or "KEY no" for each candidate judged. A later line "KEY unknown"
// takes a verdict back. Other lines are skipped by a release that does not know them, as savedRuns' are.
const journalVersion = 1

// A journal keeps verdicts. The search is deterministic, so replaying them resumes it.
type journal struct {
	mu       sync.Mutex
	file     *os.File // nil if the output is a stream
	header   string
	verdicts map[string]reduce.Verdict
	// unproven holds the time of each "no" that was given since the tool last showed
	// the bug. The tool may have been out of order for those.
	unproven map[string]time.Time
	// runs are the saved runs that the file held when it was read.
	runs  map[string]string
	saved *savedRuns // nil if the output is a stream
}

// CommandKey is a hash of the settings that decide a verdict. Saved verdicts hold only
// while it stays the same. It does not cover the candidate or the tool's build.
func (c Config) CommandKey() string {
	s := c.withDefaults().Spec
	// A marshalled list of plain values cannot fail, and does not change when Spec grows.
	list, _ := json.Marshal([]any{
		s.Kind, s.Args, s.Require, s.Invert, s.Python, s.Device, s.Compare, s.Rtol, s.Atol, s.Timeout, s.MemoryLimit,
		c.Oracle.Expect, fmt.Sprint(c.Oracle.Match), os.Getenv("XLA_FLAGS"),
	})
	hash := sha256.New()
	hash.Write(list)
	hash.Write([]byte(s.Target))                  // adds nothing to the key of a job that has none
	if s.NaN || s.IsSlow() || s.Baseline != nil { // nor does this
		fmt.Fprintf(hash, "%v %v %v %q", s.NaN, s.SlowerThan, s.SlowerBy, s.Baseline)
	}
	// The user may edit a script between two runs, so its content counts too.
	for i, arg := range slices.Concat(s.Args, s.Baseline) {
		isScript := i == 0 || i == len(s.Args) || strings.HasSuffix(arg, ".sh") || strings.HasSuffix(arg, ".py")
		if info, err := os.Stat(arg); isScript && err == nil && info.Size() < 1<<20 {
			script, _ := os.ReadFile(arg)
			hash.Write(script)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (j *job) newJournal() *journal {
	return &journal{
		file: j.output.state, verdicts: map[string]reduce.Verdict{}, unproven: map[string]time.Time{}, runs: map[string]string{},
	}
}

// openJournal reports whether the state file was that of this job. If not, it starts the file anew.
func (j *job) openJournal() (resumed bool, err error) {
	identity := sha256.Sum256([]byte(j.CommandKey() + j.original().Key() + j.result.Signature))
	jn := j.newJournal()
	j.journal, jn.header, jn.saved = jn, fmt.Sprintf("opreduce-state %d %x", journalVersion, identity), j.runs
	if j.Fresh || jn.read() != jn.header {
		return false, jn.reset()
	}
	if err := jn.append(""); err != nil { // ends a line that a crash cut short
		return true, err
	}
	if j.runs != nil && j.runs.stale {
		for key := range jn.runs {
			delete(jn.runs, key)
			if err := jn.append(key + " unknown"); err != nil {
				return true, err
			}
		}
	}
	return true, j.runs.writeTo(jn)
}

// resume takes over the verdicts of an unfinished run of the same job, if its best
// result still fails.
func (j *job) resume(ctx context.Context) error {
	if resumed, err := j.openJournal(); !resumed || err != nil {
		return err
	}
	j.output.earlier = j.earlierBest(j.journal)
	// The input has just been seen to fail, so it needs no second run.
	if best := j.output.earlier; best != nil && best.Key() != j.original().Key() {
		ctx, cancel := j.withinLimit(ctx, 0)
		defer cancel()
		verdict, err := j.oracle.Judge(ctx, *best)
		if err != nil {
			return err
		}
		if verdict != reduce.Yes {
			j.Progress.Say("the best result of the last run no longer fails, so its verdicts are dropped")
			j.output.earlier = nil
			return j.journal.reset()
		}
	}
	j.Progress.Say("resuming with %d saved verdicts (--fresh starts again)", len(j.journal.verdicts))
	return nil
}

// earlierBest returns what is at the output's path, if the run that kept the journal put it there.
func (j *job) earlierBest(jn *journal) *reduce.Candidate {
	best, err := input.Read(j.output.path, formats.Text)
	if err != nil {
		return nil
	}
	if candidate := candidateOf(best); jn.verdicts[candidate.Key()] == reduce.Yes || best.Text == j.input.Text {
		return &candidate
	}
	return nil
}

// read loads the file, whichever job wrote it, and returns its header.
func (jn *journal) read() (header string) {
	if jn.file == nil {
		return ""
	}
	lines := bufio.NewScanner(io.NewSectionReader(jn.file, 0, math.MaxInt64))
	lines.Buffer(nil, 2*largestSavedRun)
	if lines.Scan() {
		header = lines.Text()
	}
	for lines.Scan() {
		key, rest, _ := strings.Cut(lines.Text(), " ")
		switch word, data, _ := strings.Cut(rest, " "); word {
		case "yes":
			jn.verdicts[key] = reduce.Yes
		case "no":
			jn.verdicts[key] = reduce.No
		case "run":
			jn.runs[key] = data
		case "unknown":
			delete(jn.verdicts, key)
			delete(jn.runs, key)
		}
	}
	return header
}

// reset drops the verdicts. The runs of the input stay, as no wrong verdict has led to them.
func (jn *journal) reset() error {
	clear(jn.verdicts)
	clear(jn.unproven)
	clear(jn.runs)
	if jn.file == nil {
		return nil
	}
	if err := jn.file.Truncate(0); err != nil {
		return err
	}
	if err := jn.append(jn.header); err != nil {
		return err
	}
	return jn.saved.writeTo(jn)
}

func (jn *journal) lookup(key string) (reduce.Verdict, bool) {
	jn.mu.Lock()
	defer jn.mu.Unlock()
	verdict, ok := jn.verdicts[key]
	return verdict, ok
}

// record saves the verdict of a judgement that began at the given time.
func (jn *journal) record(key string, verdict reduce.Verdict, began time.Time) error {
	jn.mu.Lock()
	defer jn.mu.Unlock()
	jn.verdicts[key] = verdict
	if verdict == reduce.Yes {
		maps.DeleteFunc(jn.unproven, func(_ string, given time.Time) bool { return given.Before(began) })
		return jn.append(key + " yes")
	}
	jn.unproven[key] = time.Now()
	return jn.append(key + " no")
}

// dropUnproven takes back the unproven verdicts.
func (jn *journal) dropUnproven() error {
	for key := range jn.unproven {
		delete(jn.verdicts, key)
		delete(jn.unproven, key)
		if err := jn.append(key + " unknown"); err != nil {
			return err
		}
	}
	return nil
}

func (jn *journal) append(line string) error {
	if jn.file == nil {
		return nil
	}
	if _, err := jn.file.WriteString(line + "\n"); err != nil {
		return fmt.Errorf("cannot save progress: %w\nmake room, and run the same command again to go on", err)
	}
	return nil
}
