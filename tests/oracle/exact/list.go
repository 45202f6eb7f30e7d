package exact

import (
	"maps"
	"slices"
	"strings"
)

// List is a resource list.
type List map[string]Quantity

// Names gives the names in byte order.
func (l List) Names() []string {
	return slices.Sorted(maps.Keys(l))
}

// Where gives the entries that pass a test.
func (l List) Where(keep func(name string, amount Quantity) bool) List {
	kept := List{}
	for name, amount := range l {
		if keep(name, amount) {
			kept[name] = amount
		}
	}
	return kept
}

// Map gives the list with each amount changed.
func (l List) Map(change func(Quantity) Quantity) List {
	changed := List{}
	for name, amount := range l {
		changed[name] = change(amount)
	}
	return changed
}

// Merge gives the entries of both lists, combining those that have the same name.
func (l List) Merge(other List, combine func(a, b Quantity) Quantity) List {
	merged := List{}
	maps.Copy(merged, l)
	for name, amount := range other {
		if first, ok := l[name]; ok {
			amount = combine(first, amount)
		}
		merged[name] = amount
	}
	return merged
}

// String tells apart any two lists that differ in a name, a value or a format.
func (l List) String() string {
	var entries []string
	for _, name := range l.Names() {
		entries = append(entries, name+"="+l[name].String())
	}
	return strings.Join(entries, ", ")
}

// Values is String without the formats.
func (l List) Values() string {
	return l.Map(func(q Quantity) Quantity { return Quantity{Value: q.Value} }).String()
}
