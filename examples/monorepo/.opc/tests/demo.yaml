description: The codemod leaves a call in mail that it cannot translate, and an agent rewrites it.
flow: migrate
inputs:
  package: mail
answers:
  # Only `opc test` uses this answer. A real run runs the real check.
  check/no-substr:
    - { code: 1, stdout: "packages/mail/index.mjs still calls substr()" }
    - { code: 0 }
  check/fix:
    summary: substr() takes a length and slice() an end, so the end is now worked out.
    resolutions:
      - { finding: 1, status: fixed, note: Rewritten by hand. }
    write:
      packages/mail/index.mjs: |
        /** A few characters of a message, for a list of search results. */
        export function preview(text, from, length) {
          return text.slice(from, from + length);
        }
expect:
  status: done
  path: [codemod, check]
  calls: { check/fix: 1 }
