"""When a new version of a homework asks another written question, the old one moves here."""

from rocauc_helpers.text.languages import tr_later

# For a homework and version: the question, the model answer and the rubric, in Markdown.
EARLIER_QUESTIONS = {
    ("08_comparing_models", 1): (
        tr_later(
            "The bank's director has seen the figure in exercise 5 and writes: \"`with_duration` is far ahead, and "
            'I hear that its p-value is tiny. Why are we not using it to choose whom to call?" Reply in three to '
            "five sentences: say what is wrong, why the test did not notice, and how you would guard against it "
            "next time."
        ),
        tr_later(
            "**Model answer.** That model is told how long the call lasted, and we learn that only after we have "
            "chosen whom to call. Clients who are going to say yes stay on the line longer, so the duration gives "
            "away much of the outcome. The tiny p-value says only that the gap is not an accident of this "
            "sample; it cannot tell whether the comparison was fair. Next time I would ask of every input whether "
            "we know it at the moment of the decision, and be most suspicious when a result looks too good."
        ),
        tr_later(
            "**Rubric**, one point each:\n\n"
            "1. Says that the duration is not known when the decision is made.\n"
            "2. Says that a test or an interval measures sampling noise only, and cannot detect a leak.\n"
            "3. Proposes a guard, such as checking when each input becomes known, or a trial on new clients "
            "scored before they are called."
        ),
    ),
}
