"""The words of a document, as a reader would see them."""

import io
import zipfile

from lxml import etree, html

from epsilon_desk.scenarios.answers import Answers
from tests.scenarios.making import answering

MARKUP = '"></text><img src=//a.test onerror=f()>{{ 7*7 }}&amp;'
WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}


def word_tree(content, part="word/document.xml"):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read(part))


def word_text(content):
    paragraphs = word_tree(content).xpath("//w:p", namespaces=WORD)
    return "\n".join("".join(each.itertext()) for each in paragraphs)


def html_tree(content):
    return html.fromstring(content.decode())


def words(element):
    return " ".join(element.text_content().split())


def with_markup():
    """Every text that a user can set holds markup, and a letter that XML forbids."""
    texts = ("name", "notes", "scaling.groups.0.name", "claim.vendor", "defenses.layers.0.name")
    changes = dict.fromkeys((*texts, *(f"answers.{each}" for each in Answers.fields())), MARKUP)
    spend = {"name": f"{MARKUP}\uffff", "epsilon": 1}
    group = {
        "scaling.groups.1.name": "\ufffe",
        "defenses.layers.1.name": "a" + "😀" * 59,
        "scaling.unit": "<b>\uffff",
        "timeline.scheduled": [spend],
    }
    return answering(changes=changes | group)
