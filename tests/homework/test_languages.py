"""A student gets the same data and marks in every language, and reads nothing left in English."""

import re
import warnings

import pytest
from homework.course import NAMES, NOTEBOOKS, exercise
from promises.homework_digest import as_bytes, facts, first_version
from student_copy import student_copy

from rocauc_helpers.homework import Homework
from rocauc_helpers.homework.cells import ANSWER_TAG, QUESTION_TAG, tags, written_answer
from rocauc_helpers.homework.drawing import draw_exercise, exercise_numbers
from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_helpers.homework.functions import Function
from rocauc_helpers.homework.options import OPTION_OF, WORDS
from rocauc_helpers.homework.questions import Choice, Matching, Number, plain_text
from rocauc_helpers.text.languages import ENGLISH, LANGUAGES, speaking

JAPANESE = re.compile("[ぁ-ヶ一-龠]")
ENGLISH_WORDS = re.compile(r"\b[A-Za-z][a-z]+ [a-z]+\b")


def drawn(name, version, student, language):
    """The exercises that are new in this version."""
    numbers = [number for number in exercise_numbers(name, version) if first_version(name, version, number) == version]
    with speaking(language):
        return [draw_exercise(name, version, student, number) for number in numbers]


def shows_a_table(each):
    return each.exhibit and not isinstance(each.questions[0], Matching)


def marks(each, language):
    """What the right answer and each known mistake earn."""
    for question in each.questions:
        if isinstance(question, Number):
            answers = [question.right, *(mistake.gives for mistake in question.mistakes)]
        elif isinstance(question, Choice):
            answers = [question.right, *question.hints]
        else:
            answers = [] if isinstance(question, Function) else [question.right, question.right[::-1]]
        with speaking(language):
            yield [
                (each.points(each.judge({question.name: answer})), question.judge(answer).mistake) for answer in answers
            ]


@pytest.mark.parametrize(("name", "version"), HOMEWORKS)
def test_data_answers_and_points_are_the_same_in_both_languages(name, version):
    for student in ["", "s1", "山田 太郎"]:
        for ours, theirs in zip(drawn(name, version, student, "en"), drawn(name, version, student, "ja"), strict=True):
            if shows_a_table(ours):
                numbers = [re.findall(r"[\d.]+", str(each.exhibit().to_numpy().tolist())) for each in (ours, theirs)]
                assert sorted(numbers[0]) == sorted(numbers[1]) and ours.exhibit().shape == theirs.exhibit().shape
            ours.exhibit = theirs.exhibit = None  # The digest would include a table's words.
            if not (student and isinstance(ours.questions[0], Function)):  # These are slow, and the same for all.
                assert as_bytes(list(facts(ours))) == as_bytes(list(facts(theirs)))
            assert list(marks(ours, "en")) == list(marks(theirs, "ja"))


@pytest.mark.parametrize(("name", "version"), HOMEWORKS)
def test_no_japanese_hint_or_heading_is_left_in_english(name, version):
    texts = []
    for each in drawn(name, version, "s1", "ja"):
        for question in each.questions:
            texts += [getattr(question, field) for field in ("hint", "reason", "ties_hint") if hasattr(question, field)]
            texts += [mistake.hint for mistake in getattr(question, "mistakes", [])]
            texts += getattr(question, "hints", {}).values()
        if shows_a_table(each):
            texts += [label for label in [*each.exhibit().index, *each.exhibit().columns] if not label.isupper()]
    assert [text for text in texts if ENGLISH_WORDS.search(text) or not JAPANESE.search(text)] == []


def test_a_check_speaks_the_language_of_the_moment(capsys):
    variables = {"homework": Homework("01_cap_curve", "s1", version=1), "cutoff_flaw": "ｃ", "testing_flaw": "e"}
    with speaking("ja"):
        exec("homework.check(4)", variables)
    assert capsys.readouterr().out.splitlines() == [
        "cutoff_flaw: 正解です。スコアが見込み客の順位を決め、対応可能件数が閾値を決めます。",
        "yardstick_flaw: 未解答です。",
        'testing_flaw: まだ正解ではありません。"a", "b", "c", "d" のいずれかを、引用符で囲んで答えてください。',
        "doubling_flaw: 未解答です。",
        "問題 4：4 点中 1 点です。",
    ]
    exec("homework.check(4)", variables)
    assert not JAPANESE.search(capsys.readouterr().out)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("option", "typed"),
    [
        *(("a", typed) for typed in ["ａ", "Ａ", "（ａ）", "a．", "ａ。", "「ａ」", "ⓐ", "\u3000ａ", "あ"]),
        *(("texture", typed) for typed in ["ｔｅｘｔｕｒｅ", "テクスチャ", "ﾃｸｽﾁｬ", "「テクスチャー」"]),
        ("no model", "モデル\u3000なし"),
        ("half", "０．５ で区切る"),
    ],
)
def test_an_option_may_be_typed_in_japanese_whatever_the_language(option, typed, language):
    with speaking(language):
        assert Choice("choice", option, "", {"other": ""}).judge(typed).right
        assert Choice("choice", "other", "", {option: ""}).judge(typed).mistake == option


def test_every_option_that_is_a_word_has_words_of_its_own_in_every_language():
    questions = [question for key in HOMEWORKS for each in drawn(*key, "s1", "en") for question in each.questions]
    options = {option for each in questions if isinstance(each, Choice) for option in [each.right, *each.hints]}
    for language in set(LANGUAGES) - {ENGLISH}:
        assert {option for option in options if len(option) > 1} <= set(WORDS[language]) <= options
        for option, words in WORDS[language].items():
            assert {OPTION_OF.get(plain_text(word).casefold()) for word in words} == {option}


@pytest.mark.parametrize("typed", ["－０．５", "ー０。５", "−0.5", "ー１／２", "-1\u3000/\u30002"])
def test_a_number_may_be_text_from_a_japanese_keyboard(typed):
    assert Number("gain", -0.5, "").judge(typed).right


def test_a_matching_may_be_text_from_a_japanese_keyboard():
    assert Matching("curves", [2, 1], {"first": "", "second": ""}).judge("２、１").right


@pytest.mark.parametrize("name", ["01_cap_curve", "04_class_imbalance", "08_comparing_models"])
def test_each_kind_of_figure_has_all_its_japanese_letters(name):
    with speaking("ja"), warnings.catch_warnings(action="error"):
        assert JAPANESE.search(exercise(name, 3).exhibit().metadata["alt"])


@pytest.mark.parametrize("name", NAMES)
def test_a_japanese_copy_is_empty_until_the_student_writes(name):
    notebook = student_copy(NOTEBOOKS / "ja" / "solutions" / f"{name}.ipynb")
    question, answer = (next(c for c in notebook.cells if tag in tags(c)) for tag in (QUESTION_TAG, ANSWER_TAG))
    assert JAPANESE.search(answer.source) and written_answer(notebook) == ""
    question.source += f"\n\n{answer.source}"  # As when the two cells are merged.
    notebook.cells.remove(answer)
    assert written_answer(notebook) == ""
    question.source += "正例比率が違うからです。"
    assert written_answer(notebook) == "正例比率が違うからです。"
