"""What is published from the notebooks: the site, the slides, the copies for Colab, and a notebook's report."""
