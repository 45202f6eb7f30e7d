"""Adds up its arguments: python3 total.py 1.5Gi 512Mi"""

import sys

from quantity import Quantity, QuantityError

try:
    print(sum(map(Quantity, sys.argv[1:]), Quantity()))
except QuantityError as error:
    sys.exit(f"total: {error}")
