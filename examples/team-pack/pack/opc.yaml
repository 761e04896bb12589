version: 1
description: Design rules that a team shares between its projects.
vars:
  # Commands run at the project root, so a project that keeps the pack elsewhere sets this.
  design_pack: pack
