name: launchlint
description: Check CUDA and HIP launch configurations, and annotate the findings.
inputs:
  paths:
    description: The files and folders to lint. Quote one that holds a space.
    default: .
  args:
    description: Further options, such as --fail-on=error.
    default: ""
  since:
    description: Report only what is new against this revision. Empty to report everything.
    default: ${{ github.event.pull_request.base.sha }}
  archive:
    description: The path or URL of launchlint's .tar.gz, in place of this version's release.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_ARCHIVE: ${{ inputs.archive }}
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
