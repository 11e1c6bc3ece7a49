project:
  type: website
  output-dir: _docs

website:
  title: objdeblur
  sidebar:
    style: docked
    contents:
      - index.ipynb
      - section: Toolbox
        contents: 0_core/*
      - section: Blur synthesis
        contents: 1_synthesis/*
      - section: RPN attention and masked patching
        contents: 2_objects/*
      - section: U-Net and self-attention
        contents: 4_networks/*
      - section: Blur fields and deconvolution
        contents: 6_blur/*
      - section: Patch kernels
        contents: 8_patches/*
      - section: Putting it together
        contents: 9_together/*
      - section: Reference
        contents: reference/*

format:
  html:
    theme: default
    toc: true
    html-math-method: mathml
