"""What is derived from the notebooks: students' copies, and pages for the web."""
