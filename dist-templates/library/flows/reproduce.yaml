description: Shows a bug with a test that fails for the reported reason. Needs `vars.test`.
inputs:
  task: { type: string, description: The bug report. }
  guidance: { type: string, default: "", description: Advice on how to go about it. }
  context: { type: string, default: "", description: What earlier work reported. }
steps:
  # Tests that already fail are reported but do not stop the flow: they may be the bug.
  - id: before
    run: ${{ vars.test }}
    timeout: ${{ vars.verify_timeout }}
    reuse: true
    severity: suggestion

  - id: write
    agent: tester
    tags: [test]
    prompt: |
      Reproduce the bug below with the smallest test that fails because of it and will pass once it is fixed. The
      command `${{ vars.test }}` must run that test. If such a test exists, name it and add nothing. Do not fix the
      bug. If you cannot make it happen, say that you are blocked, and what you tried.

      Bug: ${{ inputs.task }}

      ${{ inputs.guidance }}

      ${{ inputs.context }}
    output:
      test: { type: string, min: 1, description: The test's file and name. }
      failure: { type: string, min: 1, description: What it prints when it fails. }

  - id: red
    gate:
      checks:
        - id: tests-fail
          run: |
            set +e
            (
            ${{ vars.test }}
            )
            case $? in
              0) echo "The tests pass, so none of them shows the bug."; exit 1 ;;
              126 | 127) echo "The tests could not be started."; exit 127 ;;
            esac
          timeout: ${{ vars.verify_timeout }}
        - id: reason
          review: validator
          prompt: |
            The claim: the test ${{ steps.write.output.test }} fails because of the bug below, and not because of a
            mistake in the test or its set-up. The bug is not meant to be fixed yet.

            Bug: ${{ inputs.task }}
    warnings: defer
    on:
      fail: { goto: write, max: 2 }
result: |
  The bug is reproduced by ${{ steps.write.output.test }}, which fails with: ${{ steps.write.output.failure }}
