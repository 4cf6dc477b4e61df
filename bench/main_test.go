package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
)

func runBench(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(args, &out, &errs)
	return status, out.String(), errs.String()
}

func TestJSON(t *testing.T) {
	status, stdout, stderr := runBench("-json", "-n", "100", "-run", "^(iterate|spawn)$", "-time", "1ms")
	if status != 0 || stderr != "[1/2] iterate, 100 entities\n[2/2] spawn, 100 entities\n" {
		t.Fatalf("status %d, standard error %q", status, stderr)
	}
	var rows []map[string]any
	if err := json.Unmarshal([]byte(stdout), &rows); err != nil {
		t.Fatal(err)
	}
	impls := implementations()
	if len(rows) != 2*len(impls) {
		t.Fatalf("%d rows for 2 workloads and %d implementations", len(rows), len(impls))
	}
	for i, row := range rows {
		ns, _ := row["ns_per_entity"].(float64)
		_, counted := row["allocs"].(float64)
		if !slices.Equal(slices.Sorted(maps.Keys(row)), []string{"allocs", "impl", "n", "ns_per_entity", "workload"}) ||
			row["workload"] != []string{"iterate", "spawn"}[i/len(impls)] || row["impl"] != impls[i%len(impls)].name ||
			row["n"] != 100.0 || ns <= 0 || !counted {
			t.Errorf("row %d is %v", i, row)
		}
	}
}

func TestTableIsTheDefault(t *testing.T) {
	status, stdout, stderr := runBench("-n", "16", "-run", "random", "-time", "1ms")
	if status != 0 {
		t.Fatalf("status %d: %s", status, stderr)
	}
	for _, want := range []string{"random, 16 entities", "ns/entity", "colonnade", "  fastest peer\n", "Goals"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}
}

func TestDefaults(t *testing.T) {
	o, err := parseFlags(nil, t.Output())
	if err != nil || o.n != 16384 || o.json || len(o.workloads) != len(workloads()) {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestBadUsageIsOneLine(t *testing.T) {
	for args, want := range map[string]string{
		"-fast":       "not defined: -fast; -h lists the flags",
		"-n":          "needs an argument: -n",
		"-n 16,384":   `invalid value "16,384" for flag -n`,
		"-n 0":        "-n 0: must be from 1 to 2097152",
		"-n 2097153":  "-n 2097153: must be from 1 to 2097152",
		"-time 0":     "-time 0s: must be more than zero",
		"-run (":      `-run "(": error parsing regexp`,
		"-run walk":   `-run "walk": matches none of iterate, iterate-chunks,`,
		"-json spawn": `unexpected argument "spawn"; choose workloads with -run`,
	} {
		status, stdout, stderr := runBench(strings.Fields(args)...)
		if status != 2 || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, output %q, error %q; want 2, none, %q", args, status, stdout, stderr, want)
		}
	}
}

func TestHelpListsFlagsAndWorkloads(t *testing.T) {
	status, stdout, stderr := runBench("-h")
	if status != 0 || stderr != "" || !strings.Contains(stdout, "-run regexp") || !strings.Contains(stdout, "add-remove") {
		t.Errorf("status %d, output %q, error %q", status, stdout, stderr)
	}
}
