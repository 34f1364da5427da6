"""Erasing a game, or one child from it, leaves nothing in any copy that can be reached."""

import shutil

import msgspec
import pytest
from click.testing import CliRunner

from engine.game import Game
from engine.storage import erasing
from engine.storage.backups import Backups, copy_game
from engine.storage.erasing import Erasure
from engine.storage.name_scrubber import NameScrubber
from engine.storage.store import folder_of
from engine.viewers import MASTER
from engine.views.master.roster import roster
from engine.views.story import story
from engine.views.summary import summary
from tests.support.dormitories import CALCULATOR, CASTER, OPPONENT, dormitories
from tests.support.every_verb import play_every_verb
from tests.support.table import END, FINAL, Table, grid
from tests.support.week import day
from web.cli import main


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GREATGAME_HOME", str(tmp_path_factory.mktemp("home")))


def erase(*arguments, answer=None):
    return CliRunner().invoke(main, ["erase", *map(str, arguments)], input=answer)


def everything_in(folder):
    return {it: it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def found_in(folder, *words):
    text = b"".join(everything_in(folder).values()).decode(errors="replace").casefold()
    return [it for it in words if it.casefold() in text]


def results(path):
    with Game.read(path) as game:
        return msgspec.json.encode(summary(game.look().state)).decode()


def with_copies(table, path):
    """Closed, with a backup beside it and on a stick, and a file that a restore has kept."""
    for folder in (folder_of(path), path.parent / "stick"):
        Backups(table.game, folder).tend(0)
    table.game.close()
    copy_game(next(folder_of(path).iterdir()), path, replace=True)
    return path


@pytest.fixture
def camp(tmp_path):
    table = Table(tmp_path / "camp.game").do("Heron", "write_to_masters", text="I am homesick")
    return with_copies(table, tmp_path / "camp.game")


@pytest.mark.slow
def test_no_byte_of_an_erased_child_is_left_and_the_results_are_the_same(tmp_path):
    path, her = tmp_path / "camp.game", "Михайлова-Тян Александра Игоревна"
    table = dormitories(path, daily_questions=3).do("master", "deal_story").at(day(2))
    table.do("master", "add_people", people=[{"name": CASTER, "nicknames": ["Шушара"]}])
    table.do(CASTER, "write_to_masters", text="Скучаю по маме")
    table.do("master", "write_to_player", name=CASTER, text="Позвоним ей вечером")
    table.do(CASTER, "note_person", name=OPPONENT, note="Странно чихает")
    table.do(OPPONENT, "note_person", name=CASTER, belief="sure", note="Плакала в столовой")
    table.do(OPPONENT, "note_person", name=CALCULATOR, note="Дружит с Александрой Михайловой!")
    asker = table.view(OPPONENT).partners[0].name
    table.do(asker, "give_sign").do(asker, "perform_ritual", question="plays", about="шушара")
    table.do(OPPONENT, "accuse", name="александра михайлова")
    table.do("master", "rename", name=CASTER, to=her)
    table.at(FINAL).do("master", "sentence", name=her, reason="Рассказала вожатой")
    with_copies(table.at(END).do("master", "reveal_game"), path)
    traces = [CASTER, her, "Михайлова Александра", "Александра Михайлова", "Александрой", "-Тян"]
    traces += ["Шушара", "по маме", "ей вечером", "чихает", "Плакала", "вожатой"]
    before = results(path)
    assert found_in(tmp_path, *traces) == traces

    assert erase(path, "--name", CASTER, "--yes").output.endswith("Erased.\n")
    assert found_in(tmp_path, *traces) == []
    assert results(path) == before.replace(her, "Person 1") != before
    with Game.read(path) as game:
        state = game.look().state
        assert state.home_of(state.named("Person 1")).room is None
        assert set(state.names.values()) ^ set(table.state.names.values()) == {her, "Person 1"}
    assert found_in(tmp_path, "Дружит с Person 1!")


@pytest.mark.slow
def test_anybody_can_be_erased_from_a_game_of_every_verb(tmp_path):
    path = tmp_path / "camp.game"
    table = play_every_verb(Table(path, lines=[]))
    table.game.close()
    before, names = results(path), list(table.state.names.values())
    for number, name in enumerate(names, 1):
        assert Erasure.of(path, name).carry_out() == []
        before = before.replace(f'"{name}"', f'"Person {number}"')
    assert results(path) == before
    assert found_in(tmp_path, *(f'"{it}"' for it in names)) == []
    with Game.read(path) as game:
        assert len(roster(game.look()).players) == len(table.state.players)
        assert story(game.look(), MASTER).decks == story(table.moment, MASTER).decks


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("ЩУКИН петр!", "X!"),
        ("видел Петра Щукина, и с Щукиным Петром Ильичом", "видел X, и с X"),
        ("Рыжего нет", "Рыжего нет"),
        ("спроси у Щуки", "спроси у X"),
        ("Щукин Пётр Олегович", "Щукин Пётр Олегович"),
        ("это Щукин Пётр Олегович.", "это Щукин Пётр Олегович."),
        ("Пётр и Щукина Анна", "Пётр и Щукина Анна"),
        ("петрушка", "петрушка"),
    ],
)
def test_his_name_is_found_in_free_text_and_a_namesakes_is_not(text, scrubbed):
    others = ["Щукин Пётр Олегович", "Щукина Анна"]
    assert NameScrubber(["Щукин Пётр Ильич", "Щука"], others, "X")(text) == scrubbed


def test_one_whom_only_a_notebook_knows_can_be_erased(tmp_path):
    table = Table(tmp_path / "camp.game")
    table.do("Fox", "note_person", name="Aunt Zina", note="Limps", home=grid(9, 9)).game.close()
    assert erase(tmp_path / "camp.game", "--name", "aunt zina", "--yes").exit_code == 0
    assert found_in(tmp_path, "Zina", "Limps") == []


@pytest.mark.slow
def test_nothing_is_touched_without_a_yes_a_known_name_a_game_or_a_stopped_server(camp):
    (camp.parent / "list.csv").write_text("Name\nOwl")
    before = everything_in(camp.parent)
    asked = erase(camp, answer="n\n")
    assert all(
        str(it) in asked.output for it in before if ".game" in it.name and it.suffix != ".elsewhere"
    )
    assert "Give the full name: Heron." in erase(camp, "--name", "Herom", "--yes").output
    assert erase(camp, "--name", "", "--yes").exit_code == 2
    assert "not a Great Game file" in erase(camp.parent / "list.csv", "--yes").output
    assert everything_in(camp.parent) == before
    with Game.open(camp):
        assert "Stop it first" in erase(camp, "--yes").output
    assert everything_in(camp.parent).keys() == before.keys()


@pytest.mark.slow
def test_a_whole_game_goes_with_its_copies_and_another_games_stay(camp, tmp_path):
    other = tmp_path / "stick" / "00001_2003-06-22_12-00_ffffff.game"
    other.write_bytes(b"another")
    assert erase(camp, "--keep", tmp_path / "next.game", answer="y\n").exit_code == 0
    assert everything_in(tmp_path).keys() == {other, tmp_path / "next.game"}
    assert found_in(tmp_path, "Heron", "House 1") == ["House 1"]


@pytest.mark.slow
def test_a_stick_that_is_out_and_a_damaged_copy_are_named_and_can_be_done_later(camp, tmp_path):
    stick, damaged = tmp_path / "stick", folder_of(camp) / "broken.game"
    stick.rename(tmp_path / "pocket")
    damaged.write_bytes(b"?")
    missed = erase(camp, "--name", "Heron", "--yes").output.partition("except for:")[2]
    assert (str(stick) in missed, str(damaged) in missed) == (True, True)
    (tmp_path / "pocket").rename(stick)
    assert found_in(tmp_path, "Heron") == ["Heron"]
    erase(camp, "--name", "Heron", "--yes")
    assert found_in(tmp_path, "Heron", "homesick", "Person 2") == []


def test_what_a_crash_left_in_the_log_alone_is_kept_and_erased(tmp_path):
    live, path = tmp_path / "live.game", tmp_path / "crashed" / "camp.game"
    table = Table(live)
    table.game.store._fold_in_log = lambda: None
    table.do("master", "announce", text="Heron has lost a sock")
    path.parent.mkdir()
    for suffix in ("", "-wal"):
        shutil.copy(f"{live}{suffix}", f"{path}{suffix}")
    table.game.close()
    assert Erasure.of(path, "Heron").carry_out() == []
    assert list(path.parent.iterdir()) == [path]
    assert found_in(path.parent, "Heron", "Person 1 has lost") == ["Person 1 has lost"]


@pytest.mark.slow
@pytest.mark.parametrize("written", range(4))
def test_a_kill_in_the_middle_leaves_whole_games_and_a_second_run_finishes(
    camp, monkeypatch, written
):
    before, turns, replace = results(camp), iter(range(written)), erasing._replace

    def until_killed(path, data):
        if next(turns, None) is None:
            raise KeyboardInterrupt
        replace(path, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(erasing, "_replace", until_killed)
        Erasure.of(camp, "Heron").carry_out()
    assert {results(it) for it in Erasure.of(camp).files} == {before}
    assert Erasure.of(camp, "Heron").carry_out() == []
    assert found_in(camp.parent, "Heron", "homesick") == []
