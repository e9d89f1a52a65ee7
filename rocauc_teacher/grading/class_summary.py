"""What a class found hardest. It names nobody, so it can go on the projector."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rocauc_helpers.homework.drawing import draw_exercise
from rocauc_helpers.text import current_language

from .marking import Grade

MOST_MISTAKES = 8


def weakest_first(grades: Sequence[Grade]) -> list[dict[str, float]]:
    rows = []
    for number, possible in grades[0].out_of.items():
        points = [grade.points[number] for grade in grades]
        blank = sum(not grade.exercises[number]["attempted"] for grade in grades)
        mean, full = sum(points) / len(points), points.count(possible)
        rows.append({"number": number, "mean": mean, "possible": possible, "full_marks": full, "not_attempted": blank})
    return sorted(rows, key=lambda row: row["mean"] / row["possible"])


def commonest_mistakes(grades: Sequence[Grade]) -> list[dict[str, Any]]:
    """A mistake is known by its ID, so it counts alike in every language."""
    messages = defaultdict(list)
    for grade in grades:
        for number, checked in grade.exercises.items():
            for answer in checked["answers"]:
                if answer["mistake"]:
                    messages[number, answer["name"], answer["mistake"]].append(answer["hints"][current_language()])
    common = []
    for (number, name, mistake), said in sorted(messages.items(), key=lambda item: -len(item[1]))[:MOST_MISTAKES]:
        # A matching's message has one student's letter in it, and a function's goes on to their own result.
        questions = draw_exercise(grades[0].homework, grades[0].version, "", number).questions
        hints = next((getattr(question, "hints", {}) for question in questions if question.name == name), {})
        hint = hints.get(mistake) or said[0].partition("\n")[0]
        common.append({"number": number, "name": name, "mistake": mistake, "hint": hint, "students": len(said)})
    return common
