"""Every string ships with its Russian, and each check of that can fail."""

import pytest

from geo.base.language import _, ngettext, speaking
from tests.support import translations as check
from web.ui.languages import LANGUAGES, TRANSLATIONS, catalogue

CARDS = 'msgid "{n} card"\nmsgid_plural "{n} cards"\n'


@pytest.fixture(params=sorted(LANGUAGES.keys() - {"en"}))
def shipped(request):
    return TRANSLATIONS / request.param


def test_every_string_is_translated(shipped):
    lacking = [f"{where}: {it[0]}" for it, where in check.missing(check.SOURCES, shipped).items()]
    assert not lacking, "`python -m tests.support.translations` prints the entries to add"


def test_every_entry_is_used(shipped):
    assert check.unused(check.SOURCES, shipped) == []


def test_a_string_has_one_translation(shipped):
    assert check.conflicting(shipped) == []


def test_translations_keep_their_placeholders(shipped):
    assert check.wrong_placeholders(shipped) == []


def test_plurals_have_every_form(shipped):
    assert check.lacking_plurals(shipped) == []


def test_no_word_bypasses_gettext():
    assert check.bypassing(check.SOURCES) == []


def test_the_loaded_catalogue_says_what_its_files_say():
    loaded = catalogue("ru")
    for _name, message, forms in check.entries(TRANSLATIONS / "ru"):
        if len(message) == 1:
            assert (loaded.gettext(*message),) == forms
        else:
            assert tuple(loaded.ngettext(*message, n) for n in (21, 3, 11)) == forms


def test_russian_is_spoken_only_while_it_is_asked_for():
    with speaking(catalogue("ru")):
        assert _("Row {number}", number=3) == "Строка 3"
        said = ngettext("And {n} more problem.", "And {n} more problems.", 22)
        assert said == "И ещё 22 ошибки."
    assert _("Row {number}", number=3) == "Row 3"


@pytest.fixture
def ru(tmp_path):
    (tmp_path / "ru").mkdir()
    return tmp_path / "ru"


def write(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.py", '_("Wand")', ("Wand",)),
        ("a.py", 'title = N_("Wa" "nd")', ("Wand",)),
        ("a.py", 'x: Annotated[int, label("Wand")]', ("Wand",)),
        ("a.py", """f"{_('Wand')}!" + _(TITLES["key"])""", ("Wand",)),
        ("a.py", 'ngettext("{n} card", "{n} cards", 2)', ("{n} card", "{n} cards")),
        ("a.html", '<p title="{{ _("Wand") }}">{{ _(title) }}', ("Wand",)),
        ("a.html", '{{ ngettext("{n} card", "{n} cards", 2) }}', ("{n} card", "{n} cards")),
    ],
)
def test_an_untranslated_string_is_found(tmp_path, ru, name, source, message):
    path = write(tmp_path / name, source)
    assert check.missing([tmp_path], ru) == {message: f"{path}:1"}
    blank = check.blank_entry(message, "ru")
    write(ru / "a.po", blank)
    assert list(check.missing([tmp_path], ru)) == [message]
    write(ru / "a.po", blank.replace('""', '"Жезл"'))
    assert check.missing([tmp_path], ru) == {}


def test_an_unused_entry_is_found(tmp_path, ru):
    write(tmp_path / "a.py", '_("Wand")')
    write(ru / "a.po", 'msgid "Wand"\nmsgstr "Жезл"\n\nmsgid "Grail"\nmsgstr "Грааль"\n')
    assert check.unused([tmp_path], ru) == ["a.po: Grail"]


@pytest.mark.parametrize("other", ["a.po", "b.po"])
@pytest.mark.parametrize(("second", "faults"), [("Жезл", 0), ("Палочка", 1)])
def test_two_translations_are_found(ru, other, second, faults):
    write(ru / "a.po", 'msgid "Wand"\nmsgstr "Жезл"\n')
    with (ru / other).open("a", encoding="utf-8") as file:
        file.write(f'\nmsgid "Wand"\nmsgstr "{second}"\n')
    assert len(check.conflicting(ru)) == faults


@pytest.mark.parametrize("russian", ["Пара", "Пара {пара}", "Пара {pair} {n}", "Пара {pair"])
def test_a_wrong_placeholder_is_found(ru, russian):
    write(ru / "a.po", f'msgid "Pair {{pair}}"\nmsgstr "{russian}"\n')
    assert check.wrong_placeholders(ru) == [f"a.po: {russian}"]


@pytest.mark.parametrize("third", ["", 'msgstr[2] ""\n'])
def test_a_missing_plural_form_is_found(ru, third):
    write(ru / "a.po", CARDS + 'msgstr[0] "{n} карта"\nmsgstr[1] "{n} карты"\n' + third)
    assert check.lacking_plurals(ru) == ["a.po: {n} card"]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.html", "<p>{{ n }} cards</p>", "cards"),
        ("a.html", "{% if won %}Победа{% endif %}", "Победа"),
        ("a.html", '<input placeholder="Name">', "Name"),
        ("a.html", '{{ form("void", button="Take it back") }}', "Take it back"),
        ("a.js", 'toast.textContent = "saved";', "saved"),
        ("a.js", "say(`Only ${n} left.`, `No connection`);", "No connection"),
        ("a.js", "say('Готово');", "Готово"),
    ],
)
def test_words_that_bypass_gettext_are_found(tmp_path, name, source, words):
    assert f"{name}: {words}" in check.bypassing([write(tmp_path / name, source)])


def test_code_is_not_taken_for_words(tmp_path):
    write(tmp_path / "a.html", '<p class="soft" title="{{ _("A b") }}"><code>serve</code> &amp; 3')
    write(tmp_path / "a.js", '// "Not this one"\nif (key === "Escape") ask("If-None-Match");')
    assert check.bypassing([tmp_path]) == []
