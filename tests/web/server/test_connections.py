"""Which connection is dropped at the limit."""

from time import monotonic

from web.server.connections import Connections


class Socket:
    def __init__(self, among, phone, idle_s=0, is_asking=False, is_served=False):
        self.among, self.peer = among, (phone, id(self))
        self.active_at, self.is_asking, self.is_served = monotonic() - idle_s, is_asking, is_served
        among.add(self)

    def drop(self):
        self.among.remove(self)


def held_by(connections):
    return sorted(phone for phone, _port in connections.by_peer)


def test_spare_ones_go_before_held_requests_and_those_before_a_loading_phones():
    connections = Connections(8, None)
    Socket(connections, "served", 50, is_asking=True, is_served=True)
    for number in range(3):
        Socket(connections, f"held {number}", 20 - number, is_asking=True)
    for number in range(4):
        Socket(connections, f"spare {number}", 10)
    for _each in range(4):
        Socket(connections, "loading")
    assert held_by(connections) == ["held 0", "held 1", "held 2", *["loading"] * 4, "served"]
    for _each in range(2):
        Socket(connections, "loading")
    assert held_by(connections) == ["held 2", *["loading"] * 6, "served"]


def test_one_who_opens_more_than_a_browser_loses_his_own():
    connections = Connections(10, None)
    Socket(connections, "held", 20, is_asking=True)
    Socket(connections, "spare", 10)
    for _each in range(50):
        Socket(connections, "flood")
    assert held_by(connections) == [*["flood"] * 8, "held", "spare"]
