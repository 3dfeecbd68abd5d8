name: affine-lsp check
description: Checks MLIR files, and annotates their mistakes in the pull request.
inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  warnings-as-errors:
    description: Whether a warning fails the step.
    default: "false"
  verify-diagnostics:
    description: Whether an unmet expectation of a lit test fails the step.
    default: "false"
  hints:
    description: Whether hints are annotated and written to the SARIF report too.
    default: "false"
  sarif-file:
    description: Where to write a SARIF report as well.
    default: ""
  binary:
    description: An affine-lsp to use. By default it is that of the action's release, or else is built and cached.
    default: ""
runs:
  using: composite
  steps:
    # It gives a digest of the source only if the binary has to be built.
    - id: release
      if: inputs.binary == ''
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
      run: |
        bash packaging/get-binary download "$RUNNER_TEMP/affine-lsp"
        if [[ ! -e $RUNNER_TEMP/affine-lsp ]]; then
          digest=$(find CMakeLists.txt cmake analysis packaging protocol server tablegen docs/diagnostics.md -type f -print0 |
            sort -z | xargs -0 sha256sum | sha256sum)
          echo "digest=${digest%% *}" >>"$GITHUB_OUTPUT"
        fi
    - id: cache
      if: steps.release.outputs.digest != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/affine-lsp
        key: affine-lsp-${{ runner.arch }}-${{ steps.release.outputs.digest }}
    - if: steps.release.outputs.digest != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/get-binary" build "$RUNNER_TEMP/affine-lsp"
    # Saved now, as a failing check would skip a save at the end of the job.
    - if: steps.release.outputs.digest != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/affine-lsp
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/github-action"
      env:
        BINARY: ${{ inputs.binary || format('{0}/affine-lsp', runner.temp) }}
        PATHS: ${{ inputs.paths }}
        WARNINGS_AS_ERRORS: ${{ inputs.warnings-as-errors }}
        VERIFY_DIAGNOSTICS: ${{ inputs.verify-diagnostics }}
        HINTS: ${{ inputs.hints }}
        SARIF_FILE: ${{ inputs.sarif-file }}
