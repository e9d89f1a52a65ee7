"""Homework 06: one class against the rest, and the ways to average."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, multiclass_auc, one_vs_rest, roc_auc, roc_curve
from ...text import tr
from ..asking import QuestionFile
from ..questions import Choice, Exercise, Number
from ..samples import all_differ, paper_case, some_rows, table

ASK = QuestionFile(__file__)


def _each_class(y_true: NDArray, y_score: NDArray) -> list[float]:
    return [sweep.roc_auc for sweep in one_vs_rest(y_true, y_score).values()]


def on_paper(random: RandomState) -> Exercise:
    while True:
        animals = random.permutation([0, 0, 0, 0, 1, 1, 2])
        scores = np.array([random.multinomial(10, np.where(np.arange(3) == k, 0.44, 0.28)) for k in animals]) / 10
        if min(len(np.unique(column)) for column in scores.T) < 3:
            continue
        dog, cat, gorilla = _each_class(animals, scores)
        macro, weighted = multiclass_auc(animals, scores), multiclass_auc(animals, scores, average="weighted")
        if min(dog, cat, gorilla) > 0.5 and all_differ(dog, cat, gorilla) and all_differ(macro, weighted):
            break

    def one_class(name: str, k: int, auc: float) -> Number:
        tied = np.mean(scores[animals == k, k][:, None] == scores[animals != k, k])
        mistakes = {"reversed": 1 - auc, "tie_as_wrong": auc - tied / 2, "tie_as_right": auc + tied / 2}
        return ASK.share(name, auc, mistakes, hints="one_class")

    names = np.array([tr("Dog"), tr("Cat"), tr("Gorilla")])
    headings = [tr("Dog score"), tr("Cat score"), tr("Gorilla score")]
    questions = [
        one_class("dog_auc", 0, dog),
        one_class("cat_auc", 1, cat),
        ASK.share("photo_macro", macro, {"weighted": weighted}),
        ASK.share("photo_weighted", weighted, {"macro": macro}),
    ]
    return Exercise(
        questions,
        (animals, scores),
        table({tr("really a"): names[animals], **dict(zip(headings, scores.T, strict=True))}),
    )


def in_numpy(_: RandomState) -> Exercise:
    random = RandomState(0)
    cases = [
        {
            "y_true": random.permutation(np.append(np.arange(classes), random.randint(classes, size=size - classes))),
            "y_score": random.multinomial(10, [1 / classes] * classes, size) / 10,
        }
        for size, classes in [(3, 3), (4, 3), (4, 4), (5, 3), (6, 4), (12, 3), (30, 5)]
        for _ in range(6)
    ]
    mistakes = {
        "weighted": lambda y, s: multiclass_auc(y, s, average="weighted"),
        "micro": lambda y, s: multiclass_auc(y, s, average="micro"),
        "hand_till": lambda y, s: multiclass_auc(y, s, average="hand_till"),
        "winners_only": lambda y, s: multiclass_auc(y, np.eye(s.shape[1])[s.argmax(axis=1)]),
        "no_mean": _each_class,
        "sum": lambda y, s: sum(_each_class(y, s)),
        "three_classes": lambda y, s: np.mean(_each_class(y, s)[:3]),
        "reversed": lambda y, s: 1 - multiclass_auc(y, s),
    }
    return ASK.function("macro_auc", multiclass_auc, cases, mistakes, may_call=("roc_auc", "sweep_thresholds"))


def thin_a_curve(random: RandomState) -> Exercise:
    while True:
        is_dog, scores = paper_case(random, random.randint(11, 19), random.randint(4, 8))
        order = np.argsort(-scores)
        is_dog, scores = is_dog[order], scores[order]
        kept = roc_curve(is_dog, scores)[2]
        if is_dog[0] == is_dog[1] and roc_auc(is_dog, scores) < 1 and len(kept) < len(scores) + 1:
            break
    questions = [
        ASK.count("number_before", len(scores) + 1, {"no_infinity": len(scores), "below_lowest": len(scores) + 2}),
        ASK.count("number_after", len(kept), {"one_short": len(kept) - 1, "not_thinned": len(scores) + 1}),
        ASK.choice("thinned_area"),
    ]
    return Exercise(
        questions,
        (is_dog, scores),
        table({tr("Dog score"): scores, tr("a dog?"): np.where(is_dog, tr("yes"), tr("no"))}),
    )


def on_real_data(random: RandomState) -> Exercise:
    penguins = datasets.penguins()
    names = list(penguins[1].columns)
    while True:
        species, scores = some_rows(random, penguins, 150)
        aucs = {name: sweep.roc_auc for name, sweep in one_vs_rest(species, scores, classes=names).items()}
        macro, weighted, micro = (
            multiclass_auc(species, scores, classes=names, average=average)
            for average in ("macro", "weighted", "micro")
        )
        hardest, middle, easiest = sorted(aucs, key=aucs.__getitem__)
        if aucs[hardest] < aucs[middle] - 0.02 and all_differ(macro, weighted, micro):
            break
    which = {
        middle.casefold(): tr("One species has a lower ROC-AUC still. Compare all three."),
        easiest.casefold(): tr("That species has the highest ROC-AUC, so it is the easiest to tell apart."),
    }
    questions = [
        Choice("hardest_species", hardest.casefold(), tr("Its curve lies furthest from the top left."), which),
        ASK.share("penguin_macro", macro, {"weighted": weighted, "micro": micro}),
        ASK.share("penguin_micro", micro, {"macro": macro, "weighted": weighted}),
        ASK.choice("advice"),
    ]
    return Exercise(questions, (species, scores, names))


FLAWS = ASK.claims("average", "winner", "chance", "sizes", "rest", ending="flaw")
CLAIMS = ASK.claims("average", "winner", "chance", "sizes", "rest")
EXERCISES = [on_paper, in_numpy, thin_a_curve, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
