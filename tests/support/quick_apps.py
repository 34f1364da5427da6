"""What the tests' many Flask applications share, since compiling is most of making one."""

from copy import copy
from threading import Lock

from jinja2 import BytecodeCache
from werkzeug.routing import Map

_MAPS = {}
# A server's first requests come together, and Python 3.11's `ast` fails in two threads at once.
_COMPILING = Lock()


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self.compiled = {}

    def load_bytecode(self, bucket):
        bucket.code = self.compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.compiled[bucket.key, bucket.checksum] = bucket.code


class SharedRoutes:
    """A `url_map_class` by which applications with the same routes use one `Map`."""

    def __init__(self, **options):
        self._options, self._rules, self._map = options, [], None

    def add(self, rule):
        self._rules.append(rule)
        self._map = None

    def __getattr__(self, name):
        if self._map is None:
            routes = [(it.rule, it.endpoint, sorted(it.methods), it.defaults) for it in self._rules]
            key = repr((self._options, routes))
            with _COMPILING:
                if key not in _MAPS:
                    _MAPS[key] = Map(map(copy, self._rules), **self._options)
            self._map = _MAPS[key]
        return getattr(self._map, name)
