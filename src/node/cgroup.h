/* The kernel's bounds on a cgroup's part of the cpu. */
#ifndef NODE_CGROUP_H
#define NODE_CGROUP_H

enum { MIN_SHARES = 2, MAX_SHARES = 262144, MIN_WEIGHT = 1, MAX_WEIGHT = 10000 };

#endif
