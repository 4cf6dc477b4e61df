package main

import (
	"encoding/json"
	"maps"
	"regexp"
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
	status, stdout, stderr := runBench("-json", "-n", "100", "-run", "^(iterate|spawn-new)$", "-time", "1ms")
	if status != 0 || !regexp.MustCompile(`^\[1/2, \w+\] iterate, 100 entities\n\[2/2, \w+\] spawn-new, 100 entities\n$`).MatchString(stderr) {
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
			row["workload"] != []string{"iterate", "spawn-new"}[i/len(impls)] || row["impl"] != impls[i%len(impls)].name ||
			row["n"] != 100.0 || ns <= 0 || !counted {
			t.Errorf("row %d is %v", i, row)
		}
	}
}

func TestABaselineRunsBesideColonnadeAndAbsentPeersDoNot(t *testing.T) {
	status, stdout, stderr := runBench("-json", "-n", "100", "-run", "^sort$", "-impl", "colonnade|slices|arche", "-time", "1ms")
	var rows []result
	if err := json.Unmarshal([]byte(stdout), &rows); status != 0 || err != nil {
		t.Fatalf("status %d, %v: %s%s", status, err, stdout, stderr)
	}
	var got []string
	for _, row := range rows {
		got = append(got, row.Impl)
	}
	if want := []string{colonnadeName, slicesName, baselineName}; !slices.Equal(got, want) {
		t.Errorf("got rows for %q, want %q", got, want)
	}
}

func TestBytesAreAddedOnRequest(t *testing.T) {
	status, stdout, stderr := runBench("-json", "-bytes", "-n", "16384", "-run", "^spawn(-new)?$", "-impl", "slices", "-time", "1ms")
	var rows []map[string]any
	if err := json.Unmarshal([]byte(stdout), &rows); status != 0 || err != nil || len(rows) != 2 {
		t.Fatalf("status %d, %v: %s%s", status, err, stdout, stderr)
	}
	if _, ok := rows[0]["bytes_per_entity"]; ok {
		t.Errorf("got %v", rows[0])
	}
	// Two components, two 4-byte indexes and a 2-byte set of flags.
	if bytes, _ := rows[1]["bytes_per_entity"].(float64); bytes < 41 || bytes > 43 {
		t.Errorf("got %v, want 42 bytes", rows[1])
	}
}

func TestAnyImplementationRunsAlone(t *testing.T) {
	for _, impl := range implementations() {
		status, stdout, stderr := runBench("-n", "3", "-run", "^iterate$", "-impl", "^"+impl.name+"$", "-time", "1ms")
		if status != 0 || !strings.Contains(squeeze(stdout), "Workload "+impl.name+" iterate ") || strings.Contains(stdout, "speed against") {
			t.Errorf("%s: status %d: %s%s", impl.name, status, stdout, stderr)
		}
	}
}

func TestTableIsTheDefault(t *testing.T) {
	status, stdout, stderr := runBench("-n", "16", "-run", "random$", "-time", "1ms")
	if status != 0 {
		t.Fatalf("status %d: %s", status, stderr)
	}
	for _, want := range []string{"at 16 entities", "colonnade", "against the fastest peer", "against sparse sets", "Targets"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}
}

func TestDefaults(t *testing.T) {
	o, err := parseFlags(nil, t.Output())
	if err != nil || !slices.Equal(o.sizes, []int{16, 1024, 16384, 1048576}) || o.json || o.docs != "" || !o.full() {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestBadUsageIsOneLine(t *testing.T) {
	for args, want := range map[string]string{
		"-fast":                "not defined: -fast; -h lists the flags",
		"-n":                   "needs an argument: -n",
		"-n 16,384":            `invalid value "16,384" for flag -n`,
		"-n 0":                 "-n 0: must be from 1 to 2097152",
		"-n 2097153":           "-n 2097153: must be from 1 to 2097152",
		"-time 0":              "-time 0s: must be more than zero",
		"-page a.md":           "-page: needs -docs",
		"-run (":               `-run "(": error parsing regexp`,
		"-run walk":            `-run "walk": matches none of iterate, iterate-chunks,`,
		"-impl (":              `-impl "(": error parsing regexp`,
		"-impl entt":           `-impl "entt": matches none of colonnade, sparse, slices, objects,`,
		"-run sort -impl volt": `-impl "volt": none of those can run a workload that matches -run "sort"`,
		"-json spawn":          `unexpected argument "spawn"; choose workloads with -run`,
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
