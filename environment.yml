# Python, Pango, fonts and sheetgen, on any system and with no administrator. In this folder, run:
#   conda env create -f environment.yml
name: sheetgen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pango  # it brings fontconfig and HarfBuzz, with HarfBuzz-Subset
  - glib  # for the unnumbered name of libgobject, which WeasyPrint seeks first on macOS
  - font-ttf-noto
  - font-ttf-noto-emoji
  - font-ttf-noto-cjk
  - pip
  - pip:  # WeasyPrint too comes from pip, since conda-forge's is older than we need
      - .
