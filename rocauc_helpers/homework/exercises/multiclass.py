"""Homework 06: one class against the rest, and the ways to average."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, multiclass_auc, one_vs_rest, roc_auc, roc_curve
from ...text.languages import tr, tr_later
from ..fixed import FixedQuestions
from ..questions import Choice, Count, Exercise, Mistake, Share
from ..samples import all_differ, paper_case, some_rows, table

FIXED = FixedQuestions(__file__)
BY_SIZE = tr_later("That weights each class by its size. The macro average treats the classes alike.")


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
    one_row = tr("Use that animal's row of scores only. All the other animals are negatives, and a tie counts half.")
    plain = [Mistake("macro", tr("That is the plain mean. Give each class the weight of its number of photos."), macro)]

    def one_class(name: str, k: int, auc: float) -> Share:
        tied = np.mean(scores[animals == k, k][:, None] == scores[animals != k, k])
        mistakes = [
            Mistake("reversed", tr("That is the share of pairs ranked wrongly."), 1 - auc),
            Mistake("tie_as_wrong", tr("That counts a tie as wrong. It counts half."), auc - tied / 2),
            Mistake("tie_as_right", tr("That counts a tie as right. It counts half."), auc + tied / 2),
        ]
        return Share(name, auc, one_row, mistakes)

    names = np.array([tr("Dog"), tr("Cat"), tr("Gorilla")])
    headings = [tr("Dog score"), tr("Cat score"), tr("Gorilla score")]
    return Exercise(
        [
            one_class("dog_auc", 0, dog),
            one_class("cat_auc", 1, cat),
            Share(
                "photo_macro",
                macro,
                tr("Work out Gorilla's ROC-AUC too, then take the mean of three."),
                [Mistake("weighted", tr(BY_SIZE), weighted)],
            ),
            Share("photo_weighted", weighted, tr("Weight each of the three by its share of the photos."), plain),
        ],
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
    return FIXED.function("macro_auc", multiclass_auc, cases, mistakes, may_call=("roc_auc", "sweep_thresholds"))


def thin_a_curve(random: RandomState) -> Exercise:
    while True:
        is_dog, scores = paper_case(random, random.randint(11, 19), random.randint(4, 8))
        order = np.argsort(-scores)
        is_dog, scores = is_dog[order], scores[order]
        kept = roc_curve(is_dog, scores)[2]
        if is_dog[0] == is_dog[1] and roc_auc(is_dog, scores) < 1 and len(kept) < len(scores) + 1:
            break
    every = [
        Mistake("no_infinity", tr("One more threshold flags nobody."), len(scores)),
        Mistake(
            "below_lowest",
            tr("No threshold is needed below the lowest score, which already flags everything."),
            len(scores) + 2,
        ),
    ]
    thinned = [
        Mistake(
            "one_short",
            tr("You may have missed one that is always kept: inf, the top score or the lowest."),
            len(kept) - 1,
        ),
        Mistake("not_thinned", tr("That is all of them. A point between two equal steps is dropped."), len(scores) + 1),
    ]
    return Exercise(
        [
            Count("number_before", len(scores) + 1, tr("There is one for each distinct score, and one more."), every),
            Count("number_after", len(kept), tr("Sketch the curve, and mark where it turns."), thinned),
            FIXED.choice("thinned_area"),
        ],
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
    not_pooled = [
        Mistake(
            "macro", tr("That is the macro average. The micro average pools all the scores into one curve."), macro
        ),
        Mistake(
            "weighted",
            tr("That is the weighted average. The micro average pools all the scores into one curve."),
            weighted,
        ),
    ]
    return Exercise(
        [
            Choice("hardest_species", hardest.casefold(), tr("Its curve lies furthest from the top left."), which),
            Share(
                "penguin_macro",
                macro,
                tr("Take the plain mean of three areas."),
                [
                    Mistake("weighted", tr(BY_SIZE), weighted),
                    Mistake(
                        "micro", tr("That pools all the scores into one curve, which is the micro average."), micro
                    ),
                ],
            ),
            Share("penguin_micro", micro, tr("`rh.multiclass_auc` has an `average` option."), not_pooled),
            FIXED.choice("advice"),
        ],
        (species, scores, names),
    )


FLAWS = FIXED.claims("average", "winner", "chance", "sizes", "rest", ending="flaw")
CLAIMS = FIXED.claims("average", "winner", "chance", "sizes", "rest")
EXERCISES = [on_paper, in_numpy, thin_a_curve, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
