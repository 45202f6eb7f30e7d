"""Prints running pods of two containers each, as `kubectl get pods -o json` does."""

import itertools
import random
import sys

from corpus import indented_json, make_live_pod

draw = random.Random(1)
pods = (make_live_pod(index, draw) for index in itertools.count())
with_two = (pod for pod in pods if len(pod["spec"]["containers"]) == 2)
sys.stdout.writelines(indented_json(itertools.islice(with_two, 3000)))
