from games import origins
from games.engine.house import house_rules
from games.services.setups import Computer, Person, Setup
from games.services.starting import start
from tests.accounts.signing import signed_in


def test_a_profile_tells_a_partner_from_a_rival(owner, other):
    rules = house_rules("teams", seats=4)
    start(Setup(origins.CUSTOM, rules, [Person(owner), Person(other), Computer(), Computer()]))
    start(Setup(origins.CUSTOM, rules, [Person(owner), Computer(), Person(other), Computer()]))
    lines = signed_in(owner).get(owner.get_absolute_url()).context["lines"]
    assert [line.rivals for line in lines] == [[f"With {other.username}"], [other.username]]
