"""Every lesson is run as a reader would: with its exercises solved, and then on a file of their own."""

import copy
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from notebooks.reading import (
    LESSONS_AND_LECTURE,
    NOTEBOOKS,
    WITH_HOMEWORK,
    outputs,
    parameters_index,
    pictures,
    printed,
    read,
    tagged,
)
from sklearn.metrics import roc_auc_score

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def probability(z):
    return 1 / (1 + np.exp(2 - z))


# The number of rows, the number of positives, and what is done to normal scores.
KINDS = {
    "20 rows": (20, 7, probability),
    "heavy ties": (600, 150, lambda z: z.round().clip(-1, 2) + 2),
    "logits": (600, 150, lambda z: 4 * z - 9),
    "1% positives": (3000, 30, probability),
}
SETTINGS_OF_09 = 'file, label, pos_label, score = "my_file.csv", "outcome", "won", ["probability", "old"]'


# What each lesson's "at work" cell computed, and the package's word for the same.
AT_WORK = {
    "01": "top['positive'].sum(), sweep.top(calls).tp",
    "02": "confusion_matrix(y_true, y_score >= cut.threshold, labels=[True, False])[1, 0], cut.fp",
    "03": "auc(fpr, tpr), sweep.roc_auc",
    "04": "precisions[recalls >= 0.8][-1], cut.precision",
    "05": "average_precision_score(y_true, y_score), sweep.average_precision",
    "06": "auc(*roc_curve(y_true == name, y_score[name])[:2]), rh.one_vs_rest(y_true, y_score)[name].roc_auc",
    "07": "thresholds[np.argmin(total.round(6))], chosen.threshold",
    "08": "round(np.std(gaps) / rh.compare_aucs(y_true, score_a, score_b).standard_error * 3), 3",
    "10": "roc_auc_score(y_test, test_scores), final.roc_auc",
    "11": "brier_score_loss(subscribed, plain), rh.brier_score(subscribed, plain)",
    "12": "by_year['recall'][2009], sweeps_by('year')[2009].at(threshold).recall",
    "13": "roc_auc_score(y, known['old'], sample_weight=weights), rh.roc_auc(y, known['old'], sample_weight=weights)",
}


def own_table(kind):
    """One table that has the columns named by every lesson's commented line."""
    rows, positives, rescale = KINDS[kind]
    random = np.random.RandomState(0)
    won = random.permutation(rows) < positives
    species = np.where(won, SPECIES[0], np.resize(SPECIES[1:], rows))
    members = {"probability": won, "new": won, "old": won} | {name: species == name for name in SPECIES}
    scores = {column: rescale(random.normal(1.2 * member)) for column, member in members.items()}
    region = np.resize(["north", "north", "south"], rows)
    return pd.DataFrame(
        {
            "outcome": np.where(won, np.resize(["won", "Won "], rows), "lost"),
            "species": species,
            "region": region,
            **scores,
        }
    )


def switched_to_own_file(source):
    if source.startswith("file = "):
        return f"{source}\n{SETTINGS_OF_09}"
    return re.sub(r"^# ", "", source, flags=re.MULTILINE)


def solved(exercise, fold):
    """The "your turn" cell with the lines of its folded solution in place of the blanks."""
    *given, checking = (line for line in exercise.source.splitlines() if not line.endswith("= ..."))
    return "\n".join([*given, re.search("```python\n(.*?)```", fold.source, re.DOTALL)[1], checking])


@pytest.fixture(scope="module", params=LESSONS_AND_LECTURE)
def lesson(request, tmp_path_factory):
    """A lesson that has run as far as its `parameters` cell, and a function that runs the rest on a table."""
    folder = tmp_path_factory.mktemp("lesson")
    shutil.copy(NOTEBOOKS / "example_scores.csv", folder)
    notebook = read(request.param)
    start = parameters_index(notebook)
    saved = copy.deepcopy(notebook.cells[start:])
    client = NotebookClient(notebook, kernel_name="python3", timeout=120, resources={"metadata": {"path": folder}})

    def run_rest(table, last_line):
        table.to_csv(folder / "my_file.csv", index=False)
        cells = [new_code_cell(switched_to_own_file(saved[0].source)), *copy.deepcopy(saved[1:])]
        notebook.cells[start:] = [*cells, new_code_cell(last_line)]
        for index in range(start, len(notebook.cells)):
            client.execute_cell(notebook.cells[index], index)
        return notebook.cells[start:]

    with client.setup_kernel():
        for index in range(start):
            if (cell := notebook.cells[index]) in tagged(notebook, "your-turn"):
                cell.source = solved(cell, notebook.cells[index + 1])
            client.execute_cell(cell, index)
        yield request.param, saved, run_rest, tagged(notebook, "your-turn")


def test_the_folded_solutions_pass_their_checks_and_the_plain_calls_agree_with_the_package(lesson):
    name, _, run_rest, exercises = lesson
    assert [printed([cell])[0] for cell in exercises] == ["✓"] * (name in WITH_HOMEWORK)
    if name in WITH_HOMEWORK:
        *_, last = run_rest(own_table("1% positives"), f"print({AT_WORK[name[:2]]})")
        theirs, ours = map(float, printed([last]).split())
        assert theirs == pytest.approx(ours)


@pytest.mark.parametrize("kind", KINDS)
def test_a_lesson_shows_the_readers_own_data(lesson, kind):
    name, saved, run_rest, _ = lesson
    table = own_table(kind)
    column, area = {
        "06": ("Adelie", "by_class['Adelie'].roc_auc"),
        "07": ("probability", "rh.roc_auc(y_true, y_score)"),
        "08": ("new", "models['A'].roc_auc"),
        "09": ("probability", "result.areas['roc_auc'][0]"),
        "10": ("probability", "rh.roc_auc(y_true, table['probability'])"),
        "12": ("probability", "result.areas['roc_auc'][0]"),
    }.get(name[:2], ("probability", "sweep.roc_auc"))

    *cells, last = run_rest(table, f"print({area})")

    assert float(printed([last])) == pytest.approx(roc_auc_score(table["outcome"] != "lost", table[column]))
    no_probabilities = name.startswith("11") and not table["probability"].between(0, 1).all()
    assert len(pictures(cells)) == len(pictures(saved)) - no_probabilities
    assert ("not probabilities" in printed(cells)) == no_probabilities
    assert (pictures(cells), printed(cells)) != (pictures(saved), printed(saved))
    assert not re.search(r"\bnan\b", printed(cells))
    warned = "".join(output.text for output in outputs(cells) if output.get("name") == "stderr")
    assert set(re.findall(r"\w+Warning", warned)) <= {"EvaluationWarning"}
