package main

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	quota "k8s.io/apiserver/pkg/quota/v1"

	"libquantity/tests/oracle/exact"
	"libquantity/tests/oracle/libqty"
)

// A listTriple is one resource list as each side holds it. The zero value is an absent list.
type listTriple struct {
	ours   *libqty.List
	right  exact.List
	theirs v1.ResourceList
}

var resourceNames = []string{"cpu", "memory", "ephemeral-storage", "hugepages-2Mi", "hugepages-1Gi",
	"nvidia.com/gpu", "pods", "cpu2", "hugepages",
	"example.com/a-long-name-1", "example.com/a-long-name-2"}

// amount repeats itself often, so that there are ties, and is now and then past an int64.
func (r *run) amount() string {
	switch r.IntN(12) {
	case 0:
		return pick(r, "0", "0Mi", "0e0", "1", "1000m", "1e0", "1Ki", "1024", "1.5Gi", "1536Mi")
	case 1:
		return r.digits(r.between(1, 18)) + pick(r, "n", "u", "k", "Ki", ".5")
	case 2:
		return "-" + strconv.Itoa(r.IntN(3)) + pick(r, "", "e3", "m", "u", "Mi")
	}
	return strconv.Itoa(r.IntN(pick(r, 4, 2000))) + pick(r, "", "m", "m", "Mi", "Mi", "Gi", "M", "e3")
}

func (r *run) list(label string) listTriple {
	l := listTriple{r.lib.NewList(), exact.List{}, v1.ResourceList{}}
	cancels := r.oneIn(12)
	for range r.IntN(pick(r, 3, 6, 12)) {
		name, text := pick(r, resourceNames[:pick(r, 2, 5, len(resourceNames))]...), r.amount()
		if cancels {
			text = pick(r, "1k", "-1k", "1e3", "-1e3")
		}
		l.ours.SetText(name, text)
		l.right[name], _, _ = exact.Parse(text)
		l.theirs[v1.ResourceName(name)] = resource.MustParse(text)
	}
	r.note(label, l.right)
	return l
}

func fromGoList(list v1.ResourceList) exact.List {
	converted := exact.List{}
	for name, amount := range list {
		converted[string(name)] = fromGo(amount)
	}
	return converted
}

func compareLists(r *run, operation string, ours *libqty.List, right exact.List,
	theirs v1.ResourceList) {
	compare(r, operation, ours.String(), right.String(), fromGoList(theirs).String())
}

func plus(a, b exact.Quantity) exact.Quantity {
	return must(a.Plus(b.Value, b.Format))
}

func negated(q exact.Quantity) exact.Quantity {
	return exact.Quantity{Value: exact.Neg(q.Value), Format: q.Format}
}

func difference(a, b exact.List) exact.List {
	return a.Merge(b.Map(negated), plus)
}

func withSign(sign int) func(string, exact.Quantity) bool {
	return func(_ string, q exact.Quantity) bool { return q.Value.Sign() == sign }
}

func isNotZero(_ string, q exact.Quantity) bool {
	return q.Value.Sign() != 0
}

func checkLists(r *run) {
	a, b, out := r.list("a"), r.list("b"), r.lib.NewList()
	checkListArithmetic(r, a, b, out)
	checkListExtremes(r, a, b, out)
	checkListFilters(r, a, b, out)
	checkListFit(r, a, b, out)
	checkListStored(r, a, b, out)
	checkName(r)
}

func checkListArithmetic(r *run, a, b listTriple, out *libqty.List) {
	compareLists(r, "quota.Add", out.Add(a.ours, b.ours), a.right.Merge(b.right, plus),
		quota.Add(a.theirs, b.theirs))
	remainder := difference(a.right, b.right)
	compareLists(r, "quota.Subtract", out.Sub(a.ours, b.ours), remainder,
		quota.Subtract(a.theirs, b.theirs))

	for name, amount := range remainder {
		if _, inA := a.right[name]; !inA || amount.Value.Sign() <= 0 {
			remainder[name] = exact.Quantity{Value: exact.Int(0)}
		}
	}
	compareLists(r, "quota.SubtractWithNonNegativeResult", out.SubClamped(a.ours, b.ours), remainder,
		quota.SubtractWithNonNegativeResult(a.theirs, b.theirs))

	factor := r.integer()
	r.note(factor)
	verify(r, "list_mul_int64", out.MulInt64(a.ours, factor).String(),
		a.right.Map(func(q exact.Quantity) exact.Quantity {
			return must(exact.New(exact.Mul(q.Value, exact.Int(factor)), q.Format))
		}).String())
}

func checkListExtremes(r *run, a, b listTriple, out *libqty.List) {
	// Of equal amounts, the second is kept.
	extreme := func(order int) exact.List {
		return a.right.Merge(b.right, func(x, y exact.Quantity) exact.Quantity {
			if x.Value.Cmp(y.Value) == order {
				return x
			}
			return y
		})
	}
	verify(r, "list_min", out.Min(a.ours, b.ours).String(), extreme(-1).String())
	compareLists(r, "quota.Max", out.Max(a.ours, b.ours), extreme(1), quota.Max(a.theirs, b.theirs))
}

func checkListFilters(r *run, a, b listTriple, out *libqty.List) {
	inB := func(name string, _ exact.Quantity) bool { return b.right[name].Value != nil }
	compareLists(r, "quota.Mask", out.Mask(a.ours, b.ours), a.right.Where(inB),
		quota.Mask(a.theirs, quota.ResourceNames(b.theirs)))
	compareLists(r, "quota.RemoveZeros", out.RemoveZeros(a.ours), a.right.Where(isNotZero),
		quota.RemoveZeros(a.theirs))
	compare(r, "quota.IsZero", a.ours.IsZero(), len(a.right.Where(isNotZero)) == 0,
		quota.IsZero(a.theirs))

	negatives, theirNames := a.right.Where(withSign(-1)), quota.IsNegative(a.theirs)
	compareLists(r, "quota.IsNegative", out.Negatives(a.ours), negatives,
		quota.Mask(a.theirs, theirNames))
	compare(r, "list_has_negative", a.ours.HasNegative(), len(negatives) > 0, len(theirNames) > 0)

	sameNames := len(a.right) == len(b.right) && len(a.right.Where(inB)) == len(a.right)
	compare(r, "quota.Equals", a.ours.Equal(b.ours),
		sameNames && len(difference(a.right, b.right).Where(isNotZero)) == 0,
		quota.Equals(a.theirs, b.theirs))
}

func listFitCount(each, capacity exact.List, absent int32) integer {
	count := integer{Value: math.MaxInt64}
	if len(each.Where(withSign(-1))) > 0 {
		return integer{Err: exact.Argument}
	}
	for name, amount := range each.Where(isNotZero) {
		if room, ok := capacity[name]; ok {
			count.Value = min(count.Value, fitCount(amount.Value, room.Value).Value)
		} else if absent == libqty.AbsentZero {
			count.Value = 0
		}
	}
	return count
}

func checkListFit(r *run, a, b listTriple, out *libqty.List) {
	for _, absent := range []int32{libqty.AbsentUnlimited, libqty.AbsentZero} {
		right := difference(a.right, b.right).Where(func(name string, over exact.Quantity) bool {
			isCapped := b.right[name].Value != nil || absent == libqty.AbsentZero
			return a.right[name].Value != nil && isCapped && over.Value.Sign() > 0
		})
		excess, fits := out.Fits(a.ours, b.ours, absent)
		verify(r, "list_fits", fits, len(right) == 0)
		verify(r, "the excess from list_fits", excess.Exact().Values(), right.Values())
		verify(r, "list_fit_count", saturating(a.ours.FitCount(b.ours, absent)),
			listFitCount(a.right, b.right, absent))
		if absent == libqty.AbsentUnlimited {
			_, names := quota.LessThanOrEqual(a.theirs, b.theirs)
			slices.Sort(names)
			compare(r, "quota.LessThanOrEqual", fmt.Sprint(excess.Exact().Names()),
				fmt.Sprint(right.Names()), fmt.Sprint(names))
		}
	}
}

func asStored(q exact.Quantity) exact.Quantity {
	return must(exact.ToStep(q.Value, exact.Pow10(-3), exact.Up, q.Format))
}

func checkListStored(r *run, a, b listTriple, out *libqty.List) {
	theirs := v1.ResourceList{}
	for name, amount := range a.theirs.DeepCopy() {
		amount.RoundUp(resource.Milli)
		theirs[name] = amount
	}
	from, to := a.right.Map(asStored), b.right.Map(asStored)
	compareLists(r, "RoundUp to milli-units", out.RoundAsStored(a.ours), from, theirs)
	verify(r, "list_diff", out.Diff(a.ours, b.ours).Exact().Values(),
		difference(to, from).Where(func(name string, change exact.Quantity) bool {
			return change.Value.Sign() != 0 || from[name].Value == nil || to[name].Value == nil
		}).Values())

	var decoded v1.ResourceList
	err := json.Unmarshal([]byte(a.ours.JSON()), &decoded)
	verify(r, "reading our JSON in Go", err == nil && quota.Equals(decoded, a.theirs), true)
}

func checkName(r *run) {
	word := func(length int) string { return r.textOf(pick(r, "ab1", "ab1ab1-.", "aZ9-_."), length) }
	name := word(pick(r, r.IntN(5), r.between(62, 64)))
	if r.oneIn(2) {
		name = pick(r, word(r.IntN(6)), strings.Repeat("abcd.", 50)+word(r.between(2, 4))) + "/" + name
	}
	if r.oneIn(5) {
		name = r.damage(name)
	}
	r.note(quoted(name))
	verify(r, "IsQualifiedName", libqty.ValidName(name), len(validation.IsQualifiedName(name)) == 0)
}
