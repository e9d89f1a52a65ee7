"""The brief and the answer, in Markdown. Every brief of a trade has the same words, and only its figures differ."""

from ..text.languages import sentences, tr, tr_later
from ..text.numbers import area_text, percent_text
from .checks import Recount
from .simulation import Simulation
from .world import clears

VERDICTS = (tr_later("buy"), tr_later("do not buy"), tr_later("ask first"))
MEASURES = {"recall": tr_later("recall"), "precision": tr_later("precision"), "fpr": tr_later("FPR")}
RULES = {
    "costs": tr_later(
        "A miss costs as much as {cost} false alarms. So the buyer's system, which takes scores for probabilities, "
        "will flag every case that scores {threshold} or more, at all sites alike."
    ),
    "capacity": tr_later(
        "Each site has the capacity for {capacity} of its own cases, and will flag those with its highest scores. "
        "No site can lend capacity to another."
    ),
    "threshold": tr_later("All sites will flag every case that scores {threshold} or more, as the vendor advises."),
}
COLUMNS = {
    "record": tr_later("the case's ID"),
    "unit": tr_later("the ID of whom or what the case is about"),
    "month": tr_later("when it arose, from 1 to 12; the buyer would start just after month 12"),
    "site": tr_later("where it arose"),
    "group": tr_later("its group"),
    "kind": tr_later("its kind"),
    "checked": tr_later(
        "whether anyone found out the truth: `routine`; a `spot check`, drawn at random from the other cases; or `no`"
    ),
    "outcome": tr_later("1 if it was found to be positive, and otherwise 0"),
    "score": tr_later("the model's score, which is higher for likelier positives"),
}


def brief(case: Simulation) -> str:
    buyer, trade = case.buyer, case.buyer.trade
    facts = [
        tr(
            "The model will meet only cases of the kinds `{first}` and `{second}`, and {share} of those are positive.",
            first=trade.kinds[0],
            second=trade.kinds[1],
            share=percent_text(buyer.prevalence),
        ),
        tr("The vendor's data come from other buyers, with sites like these. Every unit here is new to the model."),
        tr(RULES[trade.rule], cost=buyer.miss_cost, threshold=buyer.threshold, capacity=percent_text(buyer.capacity)),
        tr(
            "**The bar.** Next year the recall must be {recall}, overall and in each group ({groups}). The overall "
            "{measure} must be {limit}. A model that clears this bar is worth its price.",
            recall=_bar(case, "recall"),
            groups=", ".join(f"`{group}`" for group in trade.groups),
            measure=tr(MEASURES[trade.alarms]),
            limit=_bar(case, trade.alarms),
        ),
    ]
    return _paragraphs(
        f"## {tr(trade.title)}",
        tr("This case is simulated: the buyer, the vendor and the data are all made up."),
        "### " + tr("The buyer"),
        tr(trade.story),
        _bullets(facts),
        "### " + tr("What the vendor says"),
        f"> {_claim(case)}",
        "### " + tr("The files"),
        tr("`test.csv` is the vendor's test. `training.csv` lists every case that the model learned from."),
        _bullets([f"`{name}`: {tr(meaning)}" for name, meaning in COLUMNS.items()]),
        "### " + tr("Your task"),
        tr(
            "Will the model clear the bar next year? Write the buyer one page, with your evidence and a verdict: "
            "**buy**, **do not buy**, or **ask first**, saying for what. Some vendors are right."
        ),
    )


def answer(case: Simulation) -> str:
    """What the next year brought, and how the files foretold it."""
    rows = [[tr("measure"), tr("the bar"), tr("claimed"), tr("next year")], ["---"] * 4]
    for (measure, group), value in case.next_year.items():
        name = tr("recall in `{group}`", group=group) if group else tr(MEASURES[measure])
        result = percent_text(value)
        if not clears(measure, value, case.bar):
            result = tr("**{result}**, which fails", result=result)
        rows.append([name, _bar(case, measure), "" if group else percent_text(case.claim[measure]), result])
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if not case.faults:
        checks = [_recount(recount) for recount in case.recounts.values()]
        return _paragraphs(table, tr("**The claim was sound.** Every check clears the bar."), _bullets(checks))
    explained = [
        sentences(tr(fault.meaning), _recount(case.recounts[fault.id]), tr("Reread `{lesson}`.", lesson=fault.lesson))
        for fault in case.faults
    ]
    if len(explained) > 1:
        explained.append(tr("Each check undoes only its own fault. Next year feels both at once."))
    return _paragraphs(table, *explained)


def _claim(case: Simulation) -> str:
    trade = case.buyer.trade
    if trade.rule == "threshold":
        how = tr(
            "We flagged scores of {threshold} or more, a threshold fixed in advance.", threshold=case.buyer.threshold
        )
    else:
        how = tr(
            "We flagged the top {share} of the file, a share fixed in advance.", share=percent_text(case.claim["share"])
        )
    return sentences(
        tr(
            "Our model is ready. Over twelve months of testing, its AUC was **{auc}**.",
            auc=area_text(case.claim["auc"]),
        ),
        how,
        tr(
            "The recall was **{recall}** and the {measure} was **{value}**, both comfortably past your bar.",
            recall=percent_text(case.claim["recall"]),
            measure=tr(MEASURES[trade.alarms]),
            value=percent_text(case.claim[trade.alarms]),
        ),
        tr("The scores are probabilities, so they go straight into your cost rule.") if trade.rule == "costs" else "",
        tr("We counted every row of the enclosed test, and you are welcome to check."),
    )


def _recount(recount: Recount) -> str:
    result = tr(
        "The {measure} is then {value} (95% interval {low} to {high}).",
        measure=tr(MEASURES[recount.measure]),
        value=percent_text(recount.result.estimate),
        low=percent_text(recount.result.low),
        high=percent_text(recount.result.high),
    )
    return sentences(str(recount.how), result)


def _bar(case: Simulation, measure: str) -> str:
    share = percent_text(case.bar[measure])
    return tr("at most {share}", share=share) if measure == "fpr" else tr("at least {share}", share=share)


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)
