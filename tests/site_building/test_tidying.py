import numpy as np
import pandas as pd
from homework.course import NOTEBOOKS

from rocauc_teacher.site.contents import read_editions
from rocauc_teacher.site.tidying import tidied


def test_each_card_of_a_grouped_table_names_its_groups_and_its_columns():
    groups = pd.MultiIndex.from_product([["east", "west"], ["web", "shop"], [1, 2]], names=["region", "way", "month"])
    measures = pd.MultiIndex.from_product([["boosted", "logistic"], ["recall", "precision"]])
    html = pd.DataFrame(np.arange(32).reshape(8, 4), groups, measures).to_html()
    table = tidied(html, read_editions(NOTEBOOKS)[0], "01_cap_curve.ipynb", {}).table
    assert table.has_attr("data-wide")
    cards = [{cell["data-column"]: cell.text for cell in row.select("th, td")} for row in table.select("tbody tr")]
    assert [(card["region"], card["way"], int(card["month"])) for card in cards] == list(groups)
    assert [cards[7][f"{model} {measure}"] for model, measure in measures] == ["28", "29", "30", "31"]
