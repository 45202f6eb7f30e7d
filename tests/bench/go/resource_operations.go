package main

// These are apart from main.go, so that it and quantities.go build alone, and quickly.
func init() {
	operations["pod_requests"] = podRequests
	operations["pod_statuses"] = podStatuses
	operations["list_add"] = listAdd
	operations["list_accumulate"] = listAccumulate
}
