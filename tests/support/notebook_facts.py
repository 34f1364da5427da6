"""Facts for a pair's notebook, got as players get them."""


def divine(table, question, about=None, caster="Owl"):
    """The caster is given a charge and asks, and a master approves."""
    pair = table.state.pair_of(table.viewer(caster).id).name
    table.do("master", "grant_artifact", pair=pair, artifact="Pendulum", answers=[question])
    asked = {"question": question} | ({"about": about} if about else {})
    table.do(caster, "perform_ritual", artifact="Pendulum", account="Swung it", **asked)
    return table.do("master", "approve", action=table.last)
