"""The figures and explorers that only one lesson uses, a module per lesson.

Learners' copies of the notebooks call these, so each call keeps working in later releases; its picture may change.
"""
