description: A package is looked up before it is installed. One that does not exist, or is under 30 days old, is refused.
rules:
  - id: vet-packages
    packages: { days: 30 }
    action: deny
    reason: >-
      Installing a package runs its code, and harmful ones are published under likely names.
      Use an established package, or ask the user to install this one.
    examples:
      match: [npm install left-pad, pnpm add -D vitest, yarn, npx cowsay hi, python -m pip install requests, uv sync]
      ignore: [npm test, npm uninstall left-pad, pip list, npx --no-install tsc]

  # The look-ups follow these settings, from outside the agent's sandbox.
  - id: ask-registry-settings
    write: ["**/{.npmrc,.yarnrc,.yarnrc.yml,pip.conf,uv.toml}", ~/.npmrc, ~/.config/pip, ~/.pip]
    action: ask
    reason: These files say where packages come from, and where credentials are sent.
    examples:
      match: [.npmrc, echo registry=https://example.com >> ~/.npmrc]
      ignore: [cat .npmrc, package.json]
