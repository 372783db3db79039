project:
  output-dir: _docs

website:
  title: "varstar_imb"
  site-url: "/"
  description: "Classify periodic variable stars, including the rare kinds"
  repo-branch: main
  repo-url: ""

format-links:
  - html
  - format: commonmark
    text: Markdown
