"""The teacher's tools: grading and the site. No learner's notebook imports them."""

from pathlib import Path

from rocauc_helpers.text.languages import add_translations

add_translations(Path(__file__).with_name("translations"))
