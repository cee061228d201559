import pytest

from tickfolk import TickfolkError
from tickfolk.formats.xml import read_xml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_xml_is_read_as_editors_save_it(tmp_path, encoding):
    path = tmp_path / "a.xml"
    text = (
        '<?xml version="1.0" encoding="UTF-8"?>\r\n<!DOCTYPE a SYSTEM "a.dtd">\r\n<a name="é &amp; &#65;"/>'
    )
    path.write_bytes(text.encode(encoding))
    assert read_xml(path).attrib == {"name": "é & A"}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "not XML"),
        ("<a>\n<b>\n</a>", 3, "mismatched tag"),
        ('<!DOCTYPE a [\n<!ENTITY e "word">\n]>\n<a>&e;</a>', 2, "declares an entity"),
        ('<!DOCTYPE a [\n\n<!ENTITY e SYSTEM "other.txt">]>\n<a>&e;</a>', 3, "declares an entity"),
        ('<!DOCTYPE a SYSTEM "a.dtd">\n<a>&e;</a>', 2, "undefined entity"),
    ],
)
def test_bad_xml_and_entities_are_refused_with_the_line(tmp_path, text, line, words):
    (tmp_path / "other.txt").write_text("word")
    (tmp_path / "a.dtd").write_text('<!ENTITY e "word">')
    (tmp_path / "a.xml").write_text(text)
    with pytest.raises(TickfolkError, match=words) as caught:
        read_xml(tmp_path / "a.xml")
    assert (caught.value.file, caught.value.line) == (str(tmp_path / "a.xml"), line)
