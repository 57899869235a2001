"""What each released version is, for a given game. It never changes, since games and reviews name it."""

from dataclasses import dataclass

from games.computers.master.files import WEIGHTS, network_in
from games.computers.master.network import Network
from games.computers.master.search import Search
from games.engine.house import is_extended
from games.engine.rules import Rules
from games.engine.state import State

_SECOND_SEARCH = Search(1, (0.012, 0.005, 0.003, 0.002), 1600)


@dataclass(frozen=True, slots=True)
class Master:
    """`search` chooses its moves. `check` compares two moves again before one of them is called a mistake.

    `error` is the largest loss that may be its own misjudgement, so that no smaller one is a mistake.
    """

    network: Network
    search: Search
    check: Search | None = None
    error: float = 0.01


def master_for(state: State, version: int) -> Master:
    return master_of(version, state.rules, len(state.tokens), len(state.tokens[0]))


def master_of(version: int, rules: Rules, seats: int, tokens: int) -> Master:
    """Raises ValueError if there is no such version, or if it is older than these rules."""
    specialist = f"{rules.kind}-{seats}x{tokens}.npz"

    def network(*files: str) -> Network:
        if found := [WEIGHTS / file for file in files if (WEIGHTS / file).is_file()]:
            return network_in(found[0], rules, seats, tokens)
        raise ValueError(f"Version {version} of the master has no weights for this game.")

    if version == 3:
        if (WEIGHTS / "2" / specialist).is_file():
            return Master(network(f"2/{specialist}"), _SECOND_SEARCH, Search(1, (1, 1), 3000))
        return _third(network(_thirds_general(rules, seats)), rules, seats * tokens)
    if is_extended(rules):
        raise ValueError(f"Version {version} of the master does not know these rules.")
    if version == 2:
        return Master(network(f"2/{specialist}", "2/general.npz"), _SECOND_SEARCH)
    return Master(network(f"{version}/{specialist}"), Search())


def _thirds_general(rules: Rules, seats: int) -> str:
    if seats == 2:
        return "3/general-two-seats.npz"
    # With more seats, version 2's network is the stronger one under the rules that it knows.
    return "3/general-more-seats.npz" if is_extended(rules) else "2/general.npz"


def _third(network: Network, rules: Rules, all_tokens: int) -> Master:
    # Rating a position takes about this long, where one with no tokens takes 1.
    cost = 1 + all_tokens / 8 + (all_tokens / 10) ** 2
    # Against exact solutions, it misjudges more under these rules.
    error = 0.02 if rules.dice == 2 or rules.captor == "goes-home" else 0.01
    if rules.dice == 1:
        search = Search(1, (0.012, 0.006, 0.004, 0.003, 0.002), int(9000 / cost), trims=True)
        return Master(network, search, Search(1, (1, 1, 1), int(12_000 / cost)), error)
    search = Search(0, (0.05, 0.01), int(20_000 / cost), trims=True)
    return Master(network, search, Search(0, (1, 1), int(30_000 / cost)), error)
