"""A note that two people changed at once."""


def merged_note(was: str, mine: str, stored: str) -> str:
    """The stored note with my changes to `was`, line by line. What either of us wrote stays."""
    old, ours, theirs = (text.splitlines() for text in (was, mine, stored))
    if theirs == old:
        return mine
    merged = [line for line in theirs if line in ours or line not in old]
    only_theirs = [line for line in merged if line not in ours]
    for line in ours:
        if line in old or line in theirs:
            continue
        extended = (it for it in old if it not in ours and _continues(line, it))
        stem = max(extended, key=len, default="")
        for other in only_theirs:
            if joined := _joined(other, line, stem):
                merged[merged.index(other)] = joined
                only_theirs.remove(other)
                break
        else:
            merged.append(line)
    return "\n".join(merged).strip()


def _joined(theirs: str, mine: str, stem: str) -> str | None:
    """One line that says what both do, if they begin alike. `stem` is the line that I extended."""
    if _continues(mine, theirs):
        return mine
    if not _continues(theirs, stem):
        return None
    ending = mine.removeprefix(stem)
    if _continues(theirs, mine) or theirs.endswith(ending):
        return theirs
    return f"{theirs} {ending}" if ending[0].isalnum() else theirs + ending


def _continues(longer: str, line: str) -> bool:
    """Whether it has the whole line, and then further words."""
    if not (line and longer.startswith(line) and longer != line):
        return False
    return not (line[-1].isalnum() and longer[len(line)].isalnum())
