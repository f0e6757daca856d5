package main

import (
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"opreduce/cmd/internal/triage"
	"opreduce/internal/testenv"
	"opreduce/job"
)

var release = flag.Bool("release", false, "add today's flags and JSON fields to testdata/released.list")

func flagNames() (names []string) {
	for _, command := range args("reduce", "check", "bisect", "triage", "doctor") {
		for _, f := range flagsFor(command) {
			for _, name := range f.Names() {
				names = append(names, "flag "+command+" "+name)
			}
		}
	}
	return names
}

func jsonFields(path string, t reflect.Type) (names []string) {
	if t.Kind() == reflect.Slice {
		return jsonFields(path, t.Elem())
	}
	if t.Kind() != reflect.Struct {
		return []string{"json " + path + " " + t.Kind().String()}
	}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
			names = append(names, jsonFields(strings.TrimSuffix(path+"."+name, "."), field.Type)...)
		}
	}
	return names
}

func TestReleasedFlagsAndFieldsAreKept(t *testing.T) {
	const list = "testdata/released.list"
	now := slices.Concat(flagNames(), jsonFields("reduce", reflect.TypeFor[job.Result]()), jsonFields("triage", reflect.TypeFor[triage.Index]()))
	released := strings.FieldsFunc(testenv.Read(t, list), func(r rune) bool { return r == '\n' })
	for _, name := range released {
		if !slices.Contains(now, name) {
			t.Errorf("%s was released, and is gone", name)
		}
	}
	for _, name := range now {
		if !*release && !slices.Contains(released, name) {
			t.Errorf("%s is new; if it is to be a promise, run this test with -release", name)
		}
	}
	if *release {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(released, now))))
		if err := os.WriteFile(list, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
