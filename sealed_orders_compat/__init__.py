"""The names that earlier releases offered, kept working. Nothing in Sealed Orders uses them.

`moves` says where each went, and `hook` makes imports follow it. The other modules hold whatever changed
shape or is no longer needed, and are loaded only when a program asks for something in them.
"""

import sys

from sealed_orders_compat.hook import Finder

sys.meta_path.insert(0, Finder())
