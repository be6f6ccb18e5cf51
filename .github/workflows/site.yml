# Publishes the course on GitHub Pages. actionlint passes it, but it has not been tried on GitHub.
# It builds course/course.toml if the repository has one, and otherwise the built-in course.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: pip install .
      - run: gdviz site _site
        env:
          GDVIZ_COURSE: ${{ hashFiles('course/course.toml') && 'course/course.toml' || '' }}
      - uses: actions/upload-pages-artifact@v3
      - id: deployment
        uses: actions/deploy-pages@v4
