name: retrofx
description: Renders the jobs of a retrofx manifest whose inputs have changed.

inputs:
  manifest:
    description: The manifest, relative to the workspace.
    required: true
  root:
    description: The folder that the manifest and its presets may read and write in. The default is the workspace.
  shard:
    description: The shard of the jobs to render, as I/N, where I counts from 1.
  jobs:
    description: The number of jobs to render in parallel. The default depends on the number of cores.
  check:
    description: If true, renders nothing, and fails if any output is out of date.
    default: "false"
  force:
    description: If true, also renders the jobs that are up to date.
    default: "false"
  reports:
    description: The reports to write, one path per line. The extension sets the format, and is .json, .xml (JUnit) or .html.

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

    # The package is cached before rendering, so that a failed render does not force a rebuild.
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
