package libqty

// #include <quantity/pod.h>
import "C"

// Kinds of container, fields, and flags for totals.
const (
	App     = C.QTY_CONTAINER_APP
	Init    = C.QTY_CONTAINER_INIT
	Sidecar = C.QTY_CONTAINER_SIDECAR

	Requests         = C.QTY_FIELD_REQUESTS
	Limits           = C.QTY_FIELD_LIMITS
	Allocated        = C.QTY_FIELD_ALLOCATED
	ActuatedRequests = C.QTY_FIELD_ACTUATED_REQUESTS
	ActuatedLimits   = C.QTY_FIELD_ACTUATED_LIMITS
	Overhead         = C.QTY_FIELD_OVERHEAD

	ExcludeOverhead   = C.QTY_POD_EXCLUDE_OVERHEAD
	SkipPodLevel      = C.QTY_POD_SKIP_POD_LEVEL
	SkipContainers    = C.QTY_POD_SKIP_CONTAINERS
	UseStatus         = C.QTY_POD_USE_STATUS
	UsePodStatus      = C.QTY_POD_USE_POD_STATUS
	SchedulerDefaults = C.QTY_POD_SCHEDULER_DEFAULTS
)

// Pod is a qty_pod. Each method is the C function of that name; a nil list is an absent one.
type Pod struct {
	c *C.qty_pod
}

func (s *Scope) NewPod() *Pod {
	var c *C.qty_pod
	must(C.qty_pod_new(&c))
	s.onRelease(func() { C.qty_pod_free(c) })
	return &Pod{c}
}

// SetRelease takes the minor version.
func (p *Pod) SetRelease(minor int32) {
	must(C.qty_pod_set_release(p.c, C.qty_release(minor)))
}

func (p *Pod) AddContainer(kind int32, requests, limits *List) (index int) {
	must(C.qty_pod_add_container(p.c, C.qty_container_kind(kind), requests.orNull(), limits.orNull()))
	return int(C.qty_pod_container_count(p.c)) - 1
}

func (p *Pod) SetContainerList(index int, field int32, list *List) {
	must(C.qty_pod_set_container_list(p.c, C.size_t(index), C.qty_pod_field(field), list.orNull()))
}

func (p *Pod) SetList(field int32, list *List) {
	must(C.qty_pod_set_list(p.c, C.qty_pod_field(field), list.orNull()))
}

func (p *Pod) SetResizeInfeasible() {
	C.qty_pod_set_resize_infeasible(p.c, 1)
}

func (p *Pod) Requests(out, missing *List, flags uint32) *List {
	return out.after(C.qty_pod_requests(out.c, p.c, missing.orNull(), C.uint32_t(flags)))
}

func (p *Pod) Limits(out *List, flags uint32) *List {
	return out.after(C.qty_pod_limits(out.c, p.c, C.uint32_t(flags)))
}
