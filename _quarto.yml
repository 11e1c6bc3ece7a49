# `make docs` turns the notebooks into Markdown in _proc/, and renders that with this file.
project:
  type: website

website:
  title: objdeblur
  page-navigation: true
  bread-crumbs: false
  search: true
  favicon: pipeline.svg
  sidebar:
    style: docked
    collapse-level: 1
    contents:
      - text: Start here
        href: index.md
      - section: How to
        contents: [how-to/restore.md, how-to/boxes.md, how-to/train.md, how-to/gpus.md]
      - section: Toolbox
        contents: 0_core/*
      - section: 1. Blur synthesis
        contents: 1_synthesis/*
      - section: 2. RPN attention
        contents: 2_objects/2*
      - section: 3. Masked patching
        contents: 2_objects/3*
      - section: 4. U-Net
        contents: 4_networks/4*
      - section: 5. Self-attention
        contents: 4_networks/5*
      - section: 6. The basis-kernel forward model
        contents: 6_blur/6*
      - section: 7. RL deconvolution
        contents: 6_blur/7*
      - section: 8. Patch kernels
        contents: 8_patches/*
      - section: The whole pipeline
        contents: 9_together/*
      - section: Reference
        contents:
          - reference/api.md
          - reference/commands.md
          - reference/settings.md
          - reference/formats.md
          - reference/models.md
          - reference/benchmarks.md
          - reference/limits.md
          - reference/papers.md
          - reference/contributing.md

format:
  html:
    from: markdown+gfm_auto_identifiers
    theme: default
    css: site.css
    toc: true
    html-math-method: mathml
    code-copy: hover
    grid:
      body-width: 860px
