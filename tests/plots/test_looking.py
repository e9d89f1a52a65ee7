import matplotlib.pyplot as plt
from plots.looking import label_faults


def test_the_check_of_labels_finds_overlaps_and_clipping():
    figure, ax = plt.subplots()
    ax.set_xticks([0.5, 0.51], ["first", "second"])
    figure.text(0.97, 0.5, "outside")
    figure.canvas.draw()
    assert label_faults(figure) == ["'outside' is clipped", "'first' overlaps 'second'"]
