"""Reads XML, in which entities expand nothing."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.files import read_text

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def read_xml(path: Path) -> Element:
    return parse_xml(read_text(path), path)


def parse_xml(text: str, path: Path) -> Element:
    """A file's root element. A DOCTYPE is allowed and never fetched, but one that declares an entity is refused."""
    from xml.etree.ElementTree import ParseError, TreeBuilder
    from xml.parsers.expat import ErrorString

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    parser = DefusedXMLParser(target=TreeBuilder())
    expat = parser.parser
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException:
        raise TickfolkError(
            "The XML declares an entity, which is never expanded. Write its text out, and remove the <!ENTITY>.",
            path,
            expat.ErrorLineNumber,
        ) from None
    except ParseError as error:
        raise TickfolkError(
            f"This is not XML, or is cut off: {ErrorString(error.code)}. Mend it, or save it again.",
            path,
            error.position[0],
        ) from None
    return root
