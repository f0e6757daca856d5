// Package run makes one run of one candidate: a Request goes in, and an Outcome comes
// out. It knows nothing of particular tools, nor of what counts as a bug.
package run

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"opreduce/internal/shell"
	"opreduce/oracle/internal/gpu"
	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/scratch"
	"opreduce/reduce"
)

// A Runner makes runs. It returns an error only if the context ended or if opreduce
// itself could not go on. Whatever the tool did is in the outcome.
type Runner interface {
	Run(ctx context.Context, req Request) (*Outcome, error)
}

// A Request holds all that one run needs, so that it can be sent to another machine.
type Request struct {
	Candidate reduce.Candidate `json:"-"`
	Name      string           // the candidate's file name
	Input     string           // the user's file, for which the candidate stands
	Dir       string           // where the user would run the command
	Python    string           // the interpreter of helpers

	Reads   scratch.Reads // the user's files that the run may read
	Folders []string      // to be made in the run's folder

	// Requirements must succeed, in order, before Command starts.
	Requirements []Requirement
	Command      Command
	// ImportEnv takes effect when libraries are imported, so a warm parent gets it too.
	// Env is for this run alone.
	ImportEnv, Env []string

	// SharesToolchain and SharesKernels say which of scratch.Builds the run is lent.
	SharesToolchain, SharesKernels bool

	Limits proc.Limits
	// Budget, if not nil, has the run's costs measured, and ends it when one passes its entry.
	Budget Costs
	// StartUp is added to the time limit of a process that is not forked.
	StartUp time.Duration

	GPUs   int  // how many it needs
	Pinned bool // it sees only those
	Alone  bool // no other run may be live
	// Placement is filled in by the pool.
	Placement Placement `json:"-"`
}

// A Requirement is a shell script, or a command line that is run without a shell.
type Requirement struct {
	Label  string // as the user wrote it
	Script string
	Args   []string // in the place of Script
}

// A Command is the process that a run is about.
type Command struct {
	// Helper names one of opreduce's Python scripts, which gets Args. Without a helper,
	// Args is a whole command line, whose program is looked up where the run is made.
	Helper string
	Args   []string
	// Warm forks the helper from a parent that has already imported Imports.
	Warm    bool
	Imports []string
	// Libraries are further imports of that parent. It leaves out those that would stop it from forking.
	Libraries []string

	InUserFolder bool   // a bare program name may mean a file in the user's folder
	IfMissing    string // what to do if the program is not found
	// GetsCandidate appends the candidate's absolute path, and makes it the standard input.
	GetsCandidate bool
	// KeepsOutput saves all of standard output as the file OutputFile. Logs are cut short.
	KeepsOutput bool
}

// OutputFile is the key in Outcome.Files of a command that keeps its output.
const OutputFile = "out"

// A Placement holds the GPUs that a run can see, and those that it should use.
type Placement struct {
	gpu.Set
	Own []gpu.Device
	// Narrowed says that the set is only some of the machine's GPUs, so that even a run
	// that is not pinned must be kept from the rest.
	Narrowed bool
}

// path returns the candidate's name in a form that no tool takes for a flag.
func (r Request) path() string { return shell.Path(r.Name) }

// DataDir returns the folder that holds the data files of a program.
func DataDir(program string) string {
	return strings.TrimSuffix(program, filepath.Ext(program)) + ".inputs"
}
