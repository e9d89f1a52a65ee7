"""Grading in four steps, each of which returns values. `folder.py` takes them in turn.

run: `running`, with `kernel`, `in_kernel` and `confinement`
mark: `marking`
match: `matching` and `written_marks`, which `results` joins
write: `marks_file`, `upload` and `pages`
"""
