package main

import "k8s.io/apimachinery/pkg/api/resource"

const checkedEvery = 101

func parse(lines []string) (func() uint64, int) {
	return func() (failures uint64) {
		for _, line := range lines {
			if _, err := resource.ParseQuantity(line); err != nil {
				failures++
			}
		}
		return failures
	}, len(lines)
}

func parsed(lines []string) []resource.Quantity {
	all := make([]resource.Quantity, len(lines))
	for i, line := range lines {
		all[i] = resource.MustParse(line)
	}
	return all
}

func format(lines []string) (func() uint64, int) {
	all := parsed(lines)
	buffer := make([]byte, 0, 64)
	return func() (bytes uint64) {
		for i := range all {
			number, suffix := all[i].CanonicalizeBytes(buffer[:0])
			bytes += uint64(len(append(number, suffix...)))
		}
		return bytes
	}, len(all)
}

// Add changes its receiver, and a plain copy would share the digits of a big value.
func add(lines []string) (func() uint64, int) {
	all := parsed(lines)
	return func() uint64 {
		var sum resource.Quantity
		for i := 0; i+1 < len(all); i += 2 {
			sum = all[i].DeepCopy()
			sum.Add(all[i+1])
		}
		return uint64(sum.Sign())
	}, len(all) / 2
}

func compare(lines []string) (func() uint64, int) {
	all := parsed(lines)
	return func() (orders uint64) {
		for i := 0; i+1 < len(all); i += 2 {
			orders += uint64(all[i].Cmp(all[i+1]))
		}
		return orders
	}, len(all) / 2
}

// The usual shortcut. It rounds to milli-units twice, and overflows past about 100Ti.
func percent(lines []string) (func() uint64, int) {
	all := parsed(lines)
	return func() (sum uint64) {
		for i := range all {
			scaled := resource.NewMilliQuantity(all[i].MilliValue()*80/100, all[i].Format)
			sum += uint64(scaled.MilliValue())
		}
		return sum
	}, len(all)
}

func batchParse(lines []string) (func() uint64, int) {
	values := make([]int64, len(lines))
	return func() (sum uint64) {
		for i, line := range lines {
			if q, err := resource.ParseQuantity(line); err == nil {
				values[i] = q.MilliValue()
			}
		}
		for i := 0; i < len(values); i += checkedEvery {
			sum += uint64(values[i])
		}
		return sum
	}, len(lines)
}
