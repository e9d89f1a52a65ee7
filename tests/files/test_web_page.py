from rocauc_helpers.files.web_page import render_page
from rocauc_helpers.text.languages import speaking


def test_a_page_has_its_language_both_styles_and_its_values_as_text(tmp_path):
    (tmp_path / "own.css").write_text("p > b { color: red; }")
    (tmp_path / "own.jinja").write_text(
        '{% extends "page.jinja" %}{% block style %}{% include "own.css" %}{% endblock %}'
        "{% block body %}{{ name }}{% endblock %}"
    )
    with speaking("ja"):
        page = render_page(tmp_path / "own.jinja", name="<b>")
    assert '<html lang="ja">' in page and "&lt;b&gt;" in page
    assert page.index("box-sizing") < page.index("p > b")
