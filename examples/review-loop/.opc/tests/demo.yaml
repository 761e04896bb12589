description: The first attempt forgets accents. A test catches that, one fix fixes it, and the reviewers pass it.
flow: ship
inputs:
  task: Make slug() drop punctuation and accents
answers:
  build:
    summary: slug() now keeps only letters and digits.
    write:
      slug.mjs: |
        /** Turns a title into the last part of a URL. */
        export function slug(title) {
          const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? [];
          return words.join("-");
        }
  # Only `opc test` uses this answer. `opc run --scenario` runs the real tests.
  check/verify/tests:
    - { code: 1, stdout: "keeps the letter under an accent: got 'cr-me-br-l-e'" }
    - { code: 0 }
  check/fix:
    summary: Accents are now taken off their letters before the words are found.
    resolutions:
      - { finding: 1, status: fixed, note: An accented letter was being treated as punctuation. }
    write:
      slug.mjs: |
        /** Turns a title into the last part of a URL. */
        export function slug(title) {
          const plain = title.normalize("NFD").replace(/\p{Mark}/gu, "");
          const words = plain.toLowerCase().match(/[\p{Letter}\p{Number}]+/gu) ?? [];
          return words.join("-");
        }
  check/review/backend:
    summary: Correct for empty titles, runs of punctuation and other scripts.
    findings: []
  check/review/skeptic-owner:
    summary: Punctuation and accents are both dropped, as asked.
    findings: []
expect:
  status: done
  path: [build, check]
  calls: { check/fix: 1 }
  prompts: { check/fix: keeps the letter under an accent }
