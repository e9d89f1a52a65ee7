"""Regenerate the student copies in notebooks/homework/ from notebooks/solutions/."""

from pathlib import Path

import nbformat
from student_copy import student_copy

from rocauc_helpers.files.course import COURSE
from rocauc_helpers.files.writing import write_file


def hand_out(solution: Path) -> None:
    folder = solution.parent.with_name("homework")
    folder.mkdir(exist_ok=True)
    write_file(folder / solution.name, f"{nbformat.writes(student_copy(solution))}\n".encode(), protect=False)


if __name__ == "__main__":
    for solution in sorted((COURSE / "solutions").glob("*.ipynb")):
        hand_out(solution)
        print(f"Wrote homework/{solution.name}")
