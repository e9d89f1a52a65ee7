# The course for conda, Binder and JupyterHub. A test keeps this list in step with pyproject.toml.
name: rocauc
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - babel>=2.14
  - ipywidgets>=7.7.1
  - jinja2>=3.0
  - jupyter_core>=5.7
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - mistune>=3.0
  - nbclient>=0.10
  - nbconvert-core>=7.16
  - nbformat>=5.10
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10.1
  - python-calamine>=0.5.1
  - scikit-learn>=1.6
  - tqdm>=4.66
  - pip
  - pip:
      - jupyterlab-language-pack-ja-jp>=4.2
      - matplotlib-fontja>=1.1
      - .
