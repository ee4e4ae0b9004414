import pytest

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.text import decoded
from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.tables import FormatError, read_table

WESTERN = ["a,b\n1,©", "£1\n£2\n€3", "Hélène,Peña,Søren", "a\n½ ±5 µg ² ™\n", "a¬b\n" * 900]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_the_documented_encodings_are_guessed(text, encoding):
    assert decoded(text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["名前,給与\n田中,100\n", "имя;город\n-;Москва\n", "a\n1"])
def test_so_is_unicode_in_any_script(text, encoding):
    assert decoded(text.encode(encoding)).text == text


def test_another_is_declared_and_the_one_used_is_named():
    data = "city\nŁódź".encode("cp1250")
    assert "Windows-1252), which is a guess" in read_table(data).notes[0]
    table = read_table(data, encoding="cp1250")
    assert (table.frame["city"][0], "Windows-1250" in table.notes[0]) == ("Łódź", True)
    saved = files.to_file(Scenario(name="Łódź")).decode().encode("cp1250")
    assert files.from_file(saved, "windows-1250").name == "Łódź"


def test_a_wrong_declaration_is_refused():
    with pytest.raises(FormatError, match="not text in UTF-8"):
        read_table("city\nŁódź".encode("cp1250"), encoding="utf-8")
    for name in ("klingon", "hex", "idna"):
        with pytest.raises(InputError, match="no encoding called"):
            read_table(b"a\n1", encoding=name)
