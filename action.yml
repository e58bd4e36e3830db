name: retrofx
description: Renders the jobs of a retrofx manifest whose inputs have changed.

inputs:
  manifest:
    description: The manifest, relative to the workspace.
    required: true
  root:
    description: The folder that the manifest and its presets may read and write in. The default is the workspace.
  shard:
    description: The share of the jobs to render, as I/N, counted from 1.
  jobs:
    description: How many to render at once. The default fits the cores.
  check:
    description: If true, renders nothing, and fails if anything is stale.
    default: "false"
  force:
    description: If true, renders what is up to date too.
    default: "false"
  reports:
    description: The reports to write, one on each line. Each ends in .json, .xml (JUnit) or .html.

runs:
  using: composite
  steps:
    - id: package
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" key'

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/retrofx.deb
        key: ${{ steps.package.outputs.key }}

    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" build'

    # Saved now, so that a render that fails does not cost another build.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/retrofx.deb
        key: ${{ steps.package.outputs.key }}

    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" install'

    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" batch'
      env:
        INPUT_MANIFEST: ${{ inputs.manifest }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_JOBS: ${{ inputs.jobs }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_FORCE: ${{ inputs.force }}
        INPUT_REPORTS: ${{ inputs.reports }}
