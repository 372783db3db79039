project:
  type: website
  # A post-render script also keeps nbdev to one Quarto process; two would race for its cache.
  post-render: python ../.ci/links.py

format:
  html:
    theme: cosmo
    css: styles.css
    toc: true
    html-math-method: katex
    code-overflow: scroll
    grid: { sidebar-width: 250px, body-width: 900px, margin-width: 190px }

website:
  navbar:
    background: primary
    search: true
    left:
      - { text: Guides, href: guides/classify.ipynb }
      - { text: Chapters, href: 10_curves.ipynb }
      - { text: Results, href: results.ipynb }
      - { text: Reference, href: reference/api.ipynb }
  page-navigation: true
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - { text: Overview, href: index.ipynb }
      - section: Guides
        contents:
          - guides/classify.ipynb
          - guides/own_survey.ipynb
          - guides/rare_class.ipynb
          - guides/strategy.ipynb
          - guides/survey_scale.ipynb
          - guides/field_guide.ipynb
      - results.ipynb
      - departures.ipynb
      - { section: Ground, contents: "0*.ipynb" }
      - { section: Light curves, contents: "1*.ipynb" }
      - { section: Features and periods, contents: "2*.ipynb" }
      - { section: Augmentation, contents: "3*.ipynb" }
      - { section: Scoring, contents: "4*.ipynb" }
      - { section: Learners, contents: "5*.ipynb" }
      - { section: The hierarchy, contents: "6*.ipynb" }
      - { section: Tuning and imbalance, contents: "7*.ipynb" }
      - { section: Evaluation, contents: "8*.ipynb" }
      - { section: Using it, contents: "9*.ipynb" }
      - section: Reference
        contents:
          - reference/api.ipynb
          - reference/commands.ipynb
          - reference/inputs.ipynb
          - reference/model_card.ipynb
          - reference/model_format.ipynb
          - reference/credits.ipynb

metadata-files: [nbdev.yml]
