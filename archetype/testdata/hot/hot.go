// Package hot has the code that must compile to plain loops, as a game would write it.
package hot

import "github.com/colonnade-engine/colonnade/archetype"

type (
	a struct{ X, Y float32 }
	b struct{ X, Y float32 }
	c struct{ X, Y float64 }
	d struct{ X int }
	e struct{ X int8 }
	f struct{ Name string }
	g struct{ X [5]int }
	h struct{ X *int }
)

func hotAll1(q *archetype.Query1[a]) {
	for p := range q.All() {
		p.X++
	}
}

func hotAll2(q *archetype.Query2[a, b]) {
	for p, v := range q.All() {
		p.X += v.X
		p.Y += v.Y
	}
}

func hotRows3(q *archetype.Query3[a, b, c]) (last archetype.Entity) {
	for row := range q.Rows() {
		p, v, k := row.Get()
		p.X += v.X * float32(k.X)
		last = row.Entity()
	}
	return last
}

func hotRows8(q *archetype.Query8[a, b, c, d, e, f, g, h]) (last archetype.Entity) {
	for row := range q.Rows() {
		p, v, k, l, m, n, o, r := row.Get()
		p.X += v.X + float32(k.X) + float32(l.X+int(m.X)+len(n.Name)+o.X[0]+*r.X)
		last = row.Entity()
	}
	return last
}

func hotChunks(q *archetype.Query2[a, b]) {
	for chunk := range q.Chunks() {
		ps, vs := chunk.Columns()
		for i := range ps {
			ps[i].X += vs[i].X
		}
	}
}

func hotValue(handle archetype.Handle[a], other archetype.ReadHandle[f], entity archetype.Entity) (float32, string, bool) {
	p, _ := handle.Value(entity)
	n, _ := other.Value(entity)
	return p.X, n.Name, handle.Has(entity) && other.Has(entity)
}

func hotValues(handle archetype.Handle[a], other archetype.ReadHandle[c], entities []archetype.Entity) (sum float32) {
	for _, p := range handle.Values(entities) {
		sum += p.X
	}
	for _, k := range other.Values(entities) {
		sum += float32(k.X)
	}
	return sum
}

func hotGetMany(handle archetype.Handle[a], entities []archetype.Entity) {
	for i, p := range handle.GetMany(entities) {
		p.X += float32(i)
	}
}

func hotGet(handle archetype.Handle[a], entity archetype.Entity) { handle.Get(entity).X++ }
