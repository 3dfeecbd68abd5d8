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
    description: An affine-lsp to use. By default one is built from the action's source, and cached.
    default: ""
runs:
  using: composite
  steps:
    - id: source
      if: inputs.binary == ''
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        digest=$(find CMakeLists.txt cmake analysis protocol server docs/diagnostics.md -type f -print0 |
          sort -z | xargs -0 sha256sum /etc/os-release | sha256sum)
        echo "digest=${digest%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      if: inputs.binary == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/affine-lsp
        key: affine-lsp-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      # Without CI, a newer compiler's warnings are no errors.
      run: |
        env -u CI bash "$GITHUB_ACTION_PATH/dev" build
        cp "$GITHUB_ACTION_PATH/build/affine-lsp" "$RUNNER_TEMP/affine-lsp"
    # Saved now, as a failing check would skip a save at the end of the job.
    - if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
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
