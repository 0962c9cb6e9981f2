"""Reading and writing the XML of VOC and CVAT."""

import re
from xml.etree.ElementTree import Element, ParseError
from xml.sax.saxutils import escape

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from annotation.formats.files import File
from fissura.errors import InputError

_NOT_IN_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def parse_xml(file: File) -> Element:
    try:
        root: Element = fromstring(file.path.read_bytes().lstrip())
    except DefusedXmlException as error:
        raise InputError("It defines XML entities, which no label format needs.") from error
    except ParseError as error:
        advice = " If that is an accent, save it as UTF-8." if "invalid token" in str(error) else ""
        raise InputError(f"It is not well-formed XML: {error}.{advice}") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return root


def text_of(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def escaped(value: object) -> str:
    """Safe as an element's text and inside double quotes."""
    return escape(_NOT_IN_XML.sub(" ", str(value)), {'"': "&quot;"})
