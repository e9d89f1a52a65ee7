"""What a teacher needs: finding submissions, running them, and writing the marks."""
